package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiUsageException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses the codec of a type that holds others, by whether those are fixed-size. */
public final class Containers {
  public static final int ANY_LENGTH = -1;

  private Containers() {}

  public static <E> Codec<List<E>> list(Codec<E> element, int length) {
    return Codec.intern(
        List.of("list", length),
        () ->
            element instanceof FixedCodec<E> fixed && countable(fixed, length)
                ? ofSequence(new ListSequence<>(fixed), length)
                : new CollectionCodec.OfList<>(element, length),
        element);
  }

  public static <E> Codec<E[]> array(Codec<E> element, int length) {
    Class<?> component = element.javaClass();
    if (component == null) {
      throw new MpiUsageException(
          "An array of a mapped "
              + element
              + " needs the class of its elements."
              + " Use map(javaClass, to, from), or list().");
    }
    return Codec.intern(
        List.of("array", length),
        () ->
            element instanceof FixedCodec<E> fixed && countable(fixed, length)
                ? ofSequence(new ArraySequence<>(fixed, component), length)
                : new CollectionCodec.OfArray<>(element, component, length),
        element);
  }

  public static Codec<?> primitiveArray(ScalarCodec<?> element, int length) {
    return Codec.intern(
        List.of("primitives", length),
        () ->
            length == ANY_LENGTH
                ? new PrimitiveArrayCodec(element)
                : new BlockCodec<>(new PrimitiveSequence(element), length),
        element);
  }

  /** A message of elements that have no bytes would not tell how many there are. */
  private static boolean countable(FixedCodec<?> element, int length) {
    return length != ANY_LENGTH || element.stride(true) > 0;
  }

  private static <C> Codec<C> ofSequence(ElementSequence<C> sequence, int length) {
    return length == ANY_LENGTH
        ? new SequenceCodec<>(sequence)
        : new BlockCodec<>(sequence, length);
  }

  public static <K, V> Codec<Map<K, V>> map(Codec<K> keys, Codec<V> values) {
    return Codec.intern("map", () -> new MapCodec<>(keys, values), keys, values);
  }

  public static <S, T> Codec<T> mapped(
      Codec<S> standIn,
      @Nullable Class<?> javaClass,
      Function<? super S, ? extends T> to,
      Function<? super T, ? extends S> from) {
    Conversion<S, T> conversion =
        new Conversion<>(
            javaClass, Objects.requireNonNull(to, "to"), Objects.requireNonNull(from, "from"));
    return standIn instanceof FixedCodec<S> fixed
        ? new MappedFixedCodec<>(fixed, conversion)
        : new MappedCodec<>(standIn, conversion);
  }
}
