package dev.mpirecords.processor;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What randomly generated sources call to make and compare values. */
public final class RandomValues {
  private RandomValues() {}

  public static float anyFloat(Random random) {
    return switch (random.nextInt(4)) {
      case 0 -> -0f;
      case 1 -> Float.intBitsToFloat(0x7fc00000 | random.nextInt());
      default -> (float) random.nextGaussian();
    };
  }

  public static double anyDouble(Random random) {
    return switch (random.nextInt(4)) {
      case 0 -> -0d;
      case 1 -> Double.longBitsToDouble(0x7ff8000000000000L | random.nextLong());
      default -> random.nextGaussian();
    };
  }

  /** May hold NUL and half a surrogate pair. */
  public static String anyString(Random random) {
    char[] chars = new char[random.nextInt(6)];
    int bound = random.nextBoolean() ? 0x100 : 0x10000;
    for (int i = 0; i < chars.length; i++) {
      chars[i] = (char) random.nextInt(bound);
    }
    return new String(chars) + (random.nextInt(4) == 0 ? "😀" : "");
  }

  public static String textOfAtMost(int bytes, Random random) {
    StringBuilder text = new StringBuilder();
    while (true) {
      String next = List.of("a", "ß", "€", "😀").get(random.nextInt(4));
      if ((text + next).getBytes(StandardCharsets.UTF_8).length > bytes) {
        return text.toString();
      }
      text.append(next);
    }
  }

  public static <A> A array(Class<A> type, int length, Supplier<?> element) {
    Object array = Array.newInstance(type.componentType(), length);
    for (int i = 0; i < length; i++) {
      Array.set(array, i, element.get());
    }
    return type.cast(array);
  }

  public static <E> List<E> list(int length, Supplier<E> element) {
    return Stream.generate(element).limit(length).toList();
  }

  public static <V> Map<Long, V> map(Random random, Supplier<V> value) {
    Map<Long, V> map = new LinkedHashMap<>();
    random.longs(random.nextInt(3)).forEach(key -> map.put(key, value.get()));
    return map;
  }

  /** Every bit of a value, found by reflection alone. */
  static Object bitsOf(Object value) {
    return switch (value) {
      case null -> "null";
      case Float number -> Float.floatToRawIntBits(number);
      case Double number -> Double.doubleToRawLongBits(number);
      case Enum<?> constant -> constant;
      case Optional<?> optional -> optional.map(RandomValues::bitsOf);
      case Collection<?> elements -> elements.stream().map(RandomValues::bitsOf).toList();
      case Map<?, ?> map -> List.of(bitsOf(map.keySet()), bitsOf(map.values()));
      case Object array when array.getClass().isArray() ->
          IntStream.range(0, Array.getLength(array))
              .mapToObj(i -> bitsOf(Array.get(array, i)))
              .toList();
      case Object plain when plain.getClass().getName().startsWith("java.") -> plain;
      default -> fieldsOf(value);
    };
  }

  private static Object fieldsOf(Object value) {
    List<Object> fields = new ArrayList<>(List.of(value.getClass()));
    for (Field field : value.getClass().getDeclaredFields()) {
      field.setAccessible(true);
      try {
        fields.add(bitsOf(field.get(value)));
      } catch (IllegalAccessException e) {
        throw new AssertionError(e);
      }
    }
    return fields;
  }
}
