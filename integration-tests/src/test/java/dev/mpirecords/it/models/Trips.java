package dev.mpirecords.it.models;

import dev.mpirecords.type.MpiType;

final class Trips {
  private Trips() {}

  /** What another rank would receive. */
  @SuppressWarnings("unchecked")
  static <T> T copy(T value) {
    return copy((MpiType<T>) MpiType.of(value.getClass()), value);
  }

  static <T> T copy(MpiType<T> type, T value) {
    return type.decode(type.encode(value));
  }
}
