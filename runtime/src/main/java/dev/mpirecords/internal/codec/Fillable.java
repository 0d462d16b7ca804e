package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Decoder;

/** The codec of a collection or map, which can also read into one of another class. */
interface Fillable<C> {
  /** The type of the elements or keys. */
  Codec<?> keys();

  /** Reads a count, and adds that many members. */
  void readInto(C empty, Decoder decoder);

  /** Describes the type with another word for the collection itself. */
  void describeAs(String kind, String path, Schema schema);
}
