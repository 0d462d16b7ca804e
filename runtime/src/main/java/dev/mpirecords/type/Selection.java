package dev.mpirecords.type;

import dev.mpirecords.internal.codec.FieldSelection;
import java.util.List;

/**
 * Some fields of a fixed-size type, as {@link MpiType#select} chose them. Like a type, a selection
 * is immutable and needs no running MPI.
 *
 * @param <T> the Java type that has the fields
 */
public sealed interface Selection<T> permits FieldSelection {
  /** {@return the fields, in the order in which they travel} */
  List<String> fields();

  /**
   * Sees only these fields of every element. A send reads no other field, and a receive leaves the
   * others as they were. The other side may use a selection too, or a record of just these fields.
   *
   * @param buffer elements of the type that made this selection
   * @return the same memory, to send from or receive into
   */
  MpiData over(MpiBuffer<T> buffer);
}
