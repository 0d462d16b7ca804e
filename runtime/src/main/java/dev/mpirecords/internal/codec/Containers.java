package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiUsageException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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

  /** Any collection, which arrives as a list. */
  public static <E> Codec<Collection<E>> collection(Codec<E> element) {
    return Codec.intern(
        "collection", () -> new CollectionCodec.OfList<>(element, ANY_LENGTH), element);
  }

  public static <E> Codec<Set<E>> set(Codec<E> element) {
    return Codec.intern("set", () -> new CollectionCodec.OfSet<>(element), element);
  }

  public static <E> Codec<E> nullable(Codec<E> content) {
    return Codec.intern("nullable", () -> new OptionalCodec<>(content, false), content);
  }

  /** The type that a field has if it is declared with this class of collection. */
  public static <C> Codec<C> collectionOf(Class<?> declared, Codec<?> element) {
    Codec<?> plain =
        Set.class.isAssignableFrom(declared)
            ? set(element)
            : List.class.isAssignableFrom(declared) && declared.isAssignableFrom(ArrayList.class)
                ? list(element, ANY_LENGTH)
                : collection(element);
    return declaredAs(plain, declared);
  }

  /** The type of a collection or map that must arrive as this class. */
  public static <S, T> Codec<T> declaredAs(Codec<S> plain, Class<?> declared) {
    return Codec.intern(
        declared,
        () -> {
          if (declared == plain.javaClass()) {
            return plain;
          }
          return declared.isAssignableFrom(arrivingClass(plain))
              ? Containers.<S, S>mapped(plain, declared, Function.identity(), Function.identity())
              : JdkCollectionCodec.of(plain, declared);
        },
        plain);
  }

  private static Class<?> arrivingClass(Codec<?> plain) {
    Class<?> family = plain.javaClass();
    return family == Map.class
        ? LinkedHashMap.class
        : family == Set.class ? LinkedHashSet.class : ArrayList.class;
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
