package dev.mpirecords.type;

import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Containers;
import dev.mpirecords.internal.codec.PrimitiveCodecs;
import dev.mpirecords.internal.codec.Registry;
import dev.mpirecords.internal.codec.StringCodec;
import dev.mpirecords.internal.codec.TextSequence;
import dev.mpirecords.internal.codec.ThrowableCodec;
import dev.mpirecords.internal.codec.TwoPartCodec;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How values of one Java type travel. Types are immutable and thread-safe, and need no running MPI.
 *
 * @param <T> the Java type
 */
@SuppressWarnings("exports")
public sealed interface MpiType<T extends @Nullable Object> permits Codec {
  /** {@code boolean} as {@code MPI_C_BOOL}. */
  MpiType<Boolean> BOOLEAN = PrimitiveCodecs.BOOLEAN;

  /** {@code byte} as {@code MPI_INT8_T}. */
  MpiType<Byte> BYTE = PrimitiveCodecs.BYTE;

  /** {@code short} as {@code MPI_INT16_T}. */
  MpiType<Short> SHORT = PrimitiveCodecs.SHORT;

  /** {@code char} as {@code MPI_UINT16_T}. */
  MpiType<Character> CHAR = PrimitiveCodecs.CHAR;

  /** {@code int} as {@code MPI_INT32_T}. */
  MpiType<Integer> INT = PrimitiveCodecs.INT;

  /** {@code long} as {@code MPI_INT64_T}. */
  MpiType<Long> LONG = PrimitiveCodecs.LONG;

  /** {@code float} as {@code MPI_FLOAT}. */
  MpiType<Float> FLOAT = PrimitiveCodecs.FLOAT;

  /** {@code double} as {@code MPI_DOUBLE}. */
  MpiType<Double> DOUBLE = PrimitiveCodecs.DOUBLE;

  /** The bits of a {@code byte} as {@code MPI_UINT8_T}. */
  MpiType<Byte> UNSIGNED_BYTE = PrimitiveCodecs.UNSIGNED_BYTE;

  /** The bits of a {@code short} as {@code MPI_UINT16_T}. */
  MpiType<Short> UNSIGNED_SHORT = PrimitiveCodecs.UNSIGNED_SHORT;

  /** The bits of an {@code int} as {@code MPI_UINT32_T}. */
  MpiType<Integer> UNSIGNED_INT = PrimitiveCodecs.UNSIGNED_INT;

  /** The bits of a {@code long} as {@code MPI_UINT64_T}. */
  MpiType<Long> UNSIGNED_LONG = PrimitiveCodecs.UNSIGNED_LONG;

  /** A complex number as {@code MPI_C_FLOAT_COMPLEX}. */
  MpiType<FloatComplex> FLOAT_COMPLEX = TwoPartCodec.FLOAT_COMPLEX;

  /** A complex number as {@code MPI_C_DOUBLE_COMPLEX}. */
  MpiType<DoubleComplex> DOUBLE_COMPLEX = TwoPartCodec.DOUBLE_COMPLEX;

  /** A struct of two {@code uint64_t}, the most significant first. */
  MpiType<UUID> UUID = TwoPartCodec.ID;

  /** A struct of {@code int64_t} seconds since 1970 and {@code int32_t} nanoseconds. */
  MpiType<Instant> INSTANT = TwoPartCodec.INSTANT;

  /**
   * A struct of {@code int64_t} seconds and {@code int32_t} nanoseconds, which are never negative.
   */
  MpiType<Duration> DURATION = TwoPartCodec.DURATION;

  /** Any string, between Java ranks. It is variable-size; for a C rank use {@link #cString}. */
  MpiType<String> STRING = StringCodec.INSTANCE;

  /**
   * Any exception, with its causes and suppressed exceptions. Each arrives as a {@link
   * dev.mpirecords.error.RemoteFailure}.
   */
  MpiType<Throwable> THROWABLE = ThrowableCodec.INSTANCE;

  /**
   * Gives the type of a class.
   *
   * @param <T> the Java type
   * @param javaClass an annotated class, a primitive, a box, an enum, a class that has a constant
   *     here, a value class of the JDK such as {@code BigDecimal} or {@code LocalDate}, or an array
   *     of any of these
   * @return for an annotated class, the same object as the generated {@code TYPE}
   * @throws dev.mpirecords.error.MpiUsageException if the class has no type
   * @throws dev.mpirecords.error.MpiSetupException if it is annotated but the processor has not run
   */
  static <T> MpiType<T> of(Class<T> javaClass) {
    return Registry.typeOf(javaClass);
  }

  /**
   * Looks for the type of a class.
   *
   * @param <T> the Java type
   * @param javaClass any class
   * @return what {@link #of} would give, or nothing if the class has no type
   */
  static <T> Optional<MpiType<T>> find(Class<T> javaClass) {
    return Optional.ofNullable(Registry.find(javaClass));
  }

  /**
   * Gives the type of text for C ranks: UTF-8 as {@code MPI_CHAR}, sent with a closing NUL.
   * Received text ends at its first NUL, or with the message.
   *
   * @return the type
   */
  static MpiType<String> cString() {
    return TextSequence.C_STRING;
  }

  /**
   * Gives the type of maps, which is variable-size. A received map is mutable and keeps the order
   * in which it was sent.
   *
   * @param <K> the Java type of a key
   * @param <V> the Java type of a value
   * @param keys the type of a key
   * @param values the type of a value
   * @return the same object for the same arguments
   */
  static <K, V> MpiType<Map<K, V>> mapOf(MpiType<K> keys, MpiType<V> values) {
    return Containers.map(Codec.of(keys), Codec.of(values));
  }

  /**
   * Gives the type that a field has if it is declared with this class of map, as in {@code
   * MpiType<SortedMap<String, Long>> type = mapOf(SortedMap.class, STRING, LONG)}.
   *
   * @param <K> the Java type of a key
   * @param <V> the Java type of a value
   * @param <M> the Java type of the map
   * @param javaClass the class of {@code M} itself, such as {@code TreeMap} or {@code EnumMap}
   * @param keys the type of a key
   * @param values the type of a value
   * @return the same object for the same arguments
   * @throws dev.mpirecords.error.MpiUsageException if no map of that class can arrive
   */
  static <K, V, M extends Map<K, V>> MpiType<M> mapOf(
      Class<? super M> javaClass, MpiType<K> keys, MpiType<V> values) {
    return Containers.declaredAs(Codec.of(mapOf(keys, values)), javaClass);
  }

  /**
   * Gives the type that a field has if it is declared with this class of collection, as in {@code
   * MpiType<Deque<String>> type = collectionOf(Deque.class, STRING)}.
   *
   * @param <E> the Java type of an element
   * @param <C> the Java type of the collection
   * @param javaClass the class of {@code C} itself, such as {@code TreeSet} or {@code EnumSet}
   * @param elements the type of an element
   * @return the same object for the same arguments
   * @throws dev.mpirecords.error.MpiUsageException if no collection of that class can arrive
   */
  static <E, C extends Collection<E>> MpiType<C> collectionOf(
      Class<? super C> javaClass, MpiType<E> elements) {
    return Containers.collectionOf(javaClass, Codec.of(elements));
  }

  /**
   * Gives the type of lists of this type. If this type is fixed-size, a list travels as that many
   * elements, which a C rank can receive. A received list is mutable.
   *
   * @return the same object each time
   */
  MpiType<List<T>> list();

  /**
   * Gives the type of arrays of this type, which travel as lists do. For an array of primitives,
   * use {@code MpiType.of(double[].class)}.
   *
   * @return the same object each time
   */
  MpiType<T[]> array();

  /**
   * Gives the type of sets of this type, which is variable-size. A received set is mutable and
   * keeps the order in which it was sent.
   *
   * @return the same object each time
   */
  MpiType<Set<T>> set();

  /**
   * Gives the type whose values are those of this type and null. It is variable-size, and a receive
   * from {@link dev.mpirecords.Communicator#PROC_NULL} gives null. Sender and receiver must both
   * use it.
   *
   * @return the same object each time, which is this type if it is nullable already
   */
  MpiType<@Nullable T> nullable();

  /**
   * Makes a type for another class, which travels exactly as this one. Keep the result in a
   * constant. To call {@link #array} on it, use the form that takes a class.
   *
   * @param <R> the other class
   * @param to turns a received value into the other class
   * @param from turns the other class into a value to send
   * @return a new type
   */
  <R> MpiType<R> map(Function<? super T, ? extends R> to, Function<? super R, ? extends T> from);

  /**
   * Makes a type for another class, which travels exactly as this one. Keep the result in a
   * constant.
   *
   * @param <R> the other class
   * @param javaClass the other class
   * @param to turns a received value into the other class
   * @param from turns the other class into a value to send
   * @return a new type
   */
  <R> MpiType<R> map(
      Class<R> javaClass,
      Function<? super T, ? extends R> to,
      Function<? super R, ? extends T> from);

  /** {@return whether all values have one layout, so that this type can have buffers} */
  boolean isFixedSize();

  /**
   * Measures a fixed-size type.
   *
   * @return the bytes from one element of a buffer to the next: C's {@code sizeof}
   * @throws dev.mpirecords.error.MpiUsageException if this type is variable-size
   */
  long extent();

  /**
   * Describes the layout of a fixed-size struct.
   *
   * @return the descriptor
   * @throws dev.mpirecords.error.MpiUsageException if this type is variable-size or a single number
   */
  StructDescriptor descriptor();

  /**
   * Turns a value into bytes, with no MPI. They start with the format version and a fingerprint of
   * this type's schema.
   *
   * @param value what to encode
   * @return a new array
   * @throws dev.mpirecords.error.MpiValueException if the value does not fit this type
   */
  byte[] encode(T value);

  /**
   * Turns the result of {@link #encode} back into a value.
   *
   * @param bytes exactly one encoded value
   * @return a new object
   * @throws dev.mpirecords.error.MpiMismatchException if another type encoded the bytes
   * @throws dev.mpirecords.error.MpiValueException if the bytes make no valid value
   */
  T decode(byte[] bytes);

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

  /** {@return an empty buffer off the heap that grows as needed, and that the caller must close} */
  GrowableBuffer<T> growable();

  /**
   * Sees existing memory as elements of this type. The caller must keep the segment's arena open
   * while MPI uses the buffer.
   *
   * @param segment a whole number of elements
   * @return a buffer that owns nothing
   */
  MpiBuffer<T> wrap(MemorySegment segment);
}
