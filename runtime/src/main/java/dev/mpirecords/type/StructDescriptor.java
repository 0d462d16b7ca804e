package dev.mpirecords.type;

import dev.mpirecords.internal.codec.Descriptor;
import java.util.List;

/**
 * The layout of a fixed-size struct, as {@code MPI_Type_create_struct} takes it: one block for each
 * field, in layout order. Each call returns a new array.
 */
public sealed interface StructDescriptor permits Descriptor {
  /** {@return the number of elements in each block: 1, or the product of the field's lengths} */
  int[] blockLengths();

  /** {@return the offset of each block in bytes: C's {@code offsetof}} */
  long[] displacements();

  /** {@return the name of each field} */
  List<String> memberNames();

  /** {@return the type of one element of each block; for a string, one byte of {@code MPI_CHAR}} */
  List<MpiType<?>> memberTypes();

  /** {@return the bytes from one struct to the next: C's {@code sizeof}} */
  long extent();

  /** {@return the bytes of data, without padding} */
  long size();

  /** {@return the alignment in bytes: C's {@code alignof}} */
  int alignment();
}
