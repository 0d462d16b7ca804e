package dev.mpirecords.internal.datatype;

import dev.mpirecords.internal.datatype.model.Blueprint;

/** One of MPI's named datatypes. */
final class PredefinedType extends NativeType {
  private final long handle;

  PredefinedType(long handle) {
    this.handle = handle;
  }

  @Override
  long commitOwn() {
    return handle;
  }

  @Override
  Blueprint describe() {
    return DatatypeDecoder.predefined(handle);
  }

  @Override
  public String toString() {
    return blueprint().tree().toString();
  }
}
