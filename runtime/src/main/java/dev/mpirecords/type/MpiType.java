package dev.mpirecords.type;

import dev.mpirecords.type.codec.Codec;
import dev.mpirecords.type.codec.PrimitiveCodecs;
import dev.mpirecords.type.codec.Registry;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * How values of one Java type travel. Types are immutable and thread-safe, and need no running MPI.
 *
 * @param <T> the Java type
 */
public sealed interface MpiType<T> permits Codec {
  /** {@code int} as {@code MPI_INT32_T}. */
  MpiType<Integer> INT = PrimitiveCodecs.INT;

  /** {@code long} as {@code MPI_INT64_T}. */
  MpiType<Long> LONG = PrimitiveCodecs.LONG;

  /** {@code double} as {@code MPI_DOUBLE}. */
  MpiType<Double> DOUBLE = PrimitiveCodecs.DOUBLE;

  /**
   * Finds the type of a class.
   *
   * @param <T> the Java type
   * @param javaClass an annotated class
   * @return the same object as the generated {@code TYPE}
   */
  static <T> MpiType<T> of(Class<T> javaClass) {
    return Registry.typeOf(javaClass);
  }

  /** {@return the type of lists of this type} */
  MpiType<List<T>> list();

  /**
   * Chooses fields of this fixed-size type, so that only those of a buffer's elements travel.
   *
   * @param fields names, or paths such as {@code position.x}, in the order in which they travel
   * @return a selection to lay over buffers of this type
   */
  Selection<T> select(String... fields);

  /**
   * Allocates zeroed elements off the heap.
   *
   * @param count the number of elements
   * @return a buffer that the caller must close
   */
  MpiBuffer<T> allocate(long count);

  /**
   * Sees existing memory as elements of this type. The caller must keep the segment's arena open
   * while MPI uses the buffer.
   *
   * @param segment a whole number of elements
   * @return a buffer that owns nothing
   */
  MpiBuffer<T> wrap(MemorySegment segment);
}
