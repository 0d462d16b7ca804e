package dev.mpirecords.type.spi;

import dev.mpirecords.internal.codec.BoundedStringCodec;
import dev.mpirecords.internal.codec.BrokenCodec;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Containers;
import dev.mpirecords.internal.codec.EnumCodec;
import dev.mpirecords.internal.codec.NullTolerantCodec;
import dev.mpirecords.internal.codec.OptionalCodec;
import dev.mpirecords.internal.codec.Registry;
import dev.mpirecords.internal.codec.ScalarCodec;
import dev.mpirecords.internal.codec.StringCodec;
import dev.mpirecords.type.MpiType;
import java.lang.invoke.MethodHandles;
import java.util.Objects;
import java.util.function.Function;

/** Makes the types of fields. A length of -1 means any length. */
public final class Types {
  private Types() {}

  /** Makes a type the one that {@link MpiType#of} gives for its class. */
  public static <T> MpiType<T> register(MpiType<T> type) {
    Codec<T> codec = Codec.of(type);
    return Registry.register(Objects.requireNonNull(codec.javaClass()), codec);
  }

  /** {@return the type of an enum, whose private members the caller's lookup can read} */
  public static <E> MpiType<E> enumeration(Class<E> javaClass, MethodHandles.Lookup lookup) {
    return Registry.register(javaClass, EnumCodec.of(javaClass, lookup));
  }

  /** {@return the type of a string of at most this many bytes in UTF-8} */
  public static MpiType<?> string(int length) {
    return Codec.intern(length, () -> new BoundedStringCodec(length), StringCodec.INSTANCE);
  }

  /** {@return the type of an array of primitives} */
  public static MpiType<?> primitiveArray(MpiType<?> element, int length) {
    return Containers.primitiveArray((ScalarCodec<?>) element, length);
  }

  /** {@return the type of an array of objects} */
  public static MpiType<?> array(MpiType<?> element, int length) {
    return Containers.array(Codec.of(element), length);
  }

  /** {@return the type of a list} */
  public static MpiType<?> list(MpiType<?> element, int length) {
    return Containers.list(Codec.of(element), length);
  }

  /** {@return the type of any collection, which arrives as a list} */
  public static MpiType<?> collection(MpiType<?> element) {
    return Containers.collection(Codec.of(element));
  }

  /** {@return the type of a set} */
  public static MpiType<?> set(MpiType<?> element) {
    return element.set();
  }

  /** {@return the type of a map} */
  public static MpiType<?> map(MpiType<?> keys, MpiType<?> values) {
    return MpiType.mapOf(keys, values);
  }

  /** {@return the type, with the Java type that the processor knows it to have} */
  @SuppressWarnings("unchecked")
  public static <T> MpiType<T> cast(MpiType<?> type) {
    return (MpiType<T>) type;
  }

  /** {@return the argument for a type parameter of which no value travels} */
  public static MpiType<?> unused() {
    return Codec.intern(
        "unused",
        () ->
            new BrokenCodec<>(
                Object.class,
                "A generic class now sends values of a type parameter that it did not send before. Recompile the types that have fields of that class.",
                null),
        StringCodec.INSTANCE);
  }

  /** {@return the type of an optional} */
  public static MpiType<?> optional(MpiType<?> content) {
    return Codec.intern("optional", () -> new OptionalCodec<>(Codec.of(content), true), content);
  }

  /** {@return the type of a value that may be null} */
  public static MpiType<?> nullable(MpiType<?> content) {
    return Containers.nullable(Codec.of(content));
  }

  /** {@return the type of a container that travels as the second type only if it holds null} */
  public static <T> MpiType<?> nullTolerant(MpiType<T> plain, MpiType<?> ofNullables) {
    return Codec.intern(
        "null tolerant",
        () -> new NullTolerantCodec<>(Codec.of(plain), Codec.of(Types.<T>cast(ofNullables))),
        plain,
        ofNullables);
  }

  /**
   * {@return the type of a collection or map that is declared with a class such as {@code Deque}}
   */
  public static <T> MpiType<?> declaredAs(MpiType<T> type, Class<?> javaClass) {
    return Containers.declaredAs(Codec.of(type), javaClass);
  }

  /** {@return the type of a class that travels as a stand-in} */
  public static <S, T> MpiType<?> via(
      MpiType<S> standIn, Class<?> javaClass, Function<S, T> to, Function<T, S> from) {
    return Codec.intern(
        javaClass, () -> Containers.mapped(Codec.of(standIn), javaClass, to, from), standIn);
  }
}
