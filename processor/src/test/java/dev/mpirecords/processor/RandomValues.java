package dev.mpirecords.processor;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Currency;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.PriorityBlockingQueue;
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

  public static <E, C extends Collection<E>> C filled(C empty, Random random, Supplier<E> member) {
    empty.addAll(list(random.nextInt(4), member));
    return empty;
  }

  public static <K, V, M extends Map<K, V>> M filled(
      M empty, Random random, K[] keys, Supplier<V> value) {
    random.ints(random.nextInt(3), 0, keys.length).forEach(i -> empty.put(keys[i], value.get()));
    return empty;
  }

  private static <E> E oneOf(Random random, List<E> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  public static OffsetDateTime anyMoment(Random random) {
    return OffsetDateTime.of(
        LocalDate.ofEpochDay(
            random.nextLong(LocalDate.MIN.toEpochDay(), LocalDate.MAX.toEpochDay())),
        LocalTime.ofNanoOfDay(random.nextLong(LocalTime.MAX.toNanoOfDay())),
        ZoneOffset.ofTotalSeconds(random.nextInt(-64_800, 64_801)));
  }

  public static ZoneId anyZone(Random random) {
    return ZoneId.of(
        oneOf(
            random,
            List.of("Z", "UTC", "UTC+01:30", "-08:00", "Europe/Oslo", "Australia/Lord_Howe")));
  }

  public static ZonedDateTime anyZoned(Random random) {
    return Instant.ofEpochSecond(random.nextInt(), random.nextInt()).atZone(anyZone(random));
  }

  public static Currency anyCurrency(Random random) {
    return Currency.getInstance(oneOf(random, List.of("EUR", "JPY", "DEM", "XXX")));
  }

  public static BigInteger anyInteger(Random random) {
    return new BigInteger(random.nextInt(130), random)
        .subtract(BigInteger.valueOf(random.nextInt(999)));
  }

  public static BigDecimal anyDecimal(Random random) {
    return new BigDecimal(anyInteger(random), random.nextBoolean() ? random.nextInt() : 2);
  }

  public static Locale anyLocale(Random random) {
    return random.nextBoolean()
        ? Locale.of(anyString(random), "no", "NY")
        : Locale.forLanguageTag(
            oneOf(random, List.of("und", "sr-Latn-RS", "de-DE-u-co-phonebk", "x-own")));
  }

  public static URI anyUri(Random random) {
    return URI.create(
        oneOf(random, List.of("", "mailto:a@example.org", "file:///a%20b/ß?q#f", "../up")));
  }

  public static Path anyPath(Random random) {
    return Path.of(oneOf(random, List.of("", "/", "a b/../c", "/data/run.7")));
  }

  public static Exception anyFailure(Random random) {
    Exception failure =
        new IOException(
            random.nextBoolean() ? null : anyString(random),
            random.nextInt(3) == 0 ? anyFailure(random) : null);
    failure.setStackTrace(Arrays.copyOf(failure.getStackTrace(), random.nextInt(2)));
    if (random.nextInt(4) == 0) {
      failure.addSuppressed(anyFailure(random));
    }
    return failure;
  }

  /** Every bit of a value, found by reflection alone. */
  static Object bitsOf(Object value) {
    return switch (value) {
      case null -> "null";
      case Float number -> Float.floatToRawIntBits(number);
      case Double number -> Double.doubleToRawLongBits(number);
      case Enum<?> constant -> constant;
      case Optional<?> optional -> optional.map(RandomValues::bitsOf);
      case Throwable failure -> {
        StringWriter printed = new StringWriter();
        failure.printStackTrace(new PrintWriter(printed));
        yield List.of(printed.toString(), bitsOf(failure.getMessage()));
      }
      case Collection<?> elements ->
          List.of(behaviourOf(elements), elements.stream().map(RandomValues::bitsOf).toList());
      // The order of its members depends on how its table grew.
      case ConcurrentHashMap<?, ?> map -> List.of(map.getClass(), bitsOf(new TreeMap<>(map)));
      case Map<?, ?> map ->
          List.of(behaviourOf(map), bitsOf(map.keySet().toArray()), bitsOf(map.values().toArray()));
      case Path path -> path;
      case Object array when array.getClass().isArray() ->
          IntStream.range(0, Array.getLength(array))
              .mapToObj(i -> bitsOf(Array.get(array, i)))
              .toList();
      case Object plain when plain.getClass().getName().startsWith("java.") -> plain;
      default -> fieldsOf(value);
    };
  }

  private static List<Object> behaviourOf(Object members) {
    return switch (members) {
      case PriorityQueue<?> queue -> Arrays.asList(queue.getClass(), queue.comparator());
      case PriorityBlockingQueue<?> queue -> Arrays.asList(queue.getClass(), queue.comparator());
      case BlockingQueue<?> queue -> List.of(queue.getClass(), queue.remainingCapacity());
      case SortedSet<?> set -> Arrays.asList(set.getClass(), set.comparator());
      case SortedMap<?, ?> map -> Arrays.asList(map.getClass(), map.comparator());
      case Queue<?> _, EnumSet<?> _, EnumMap<?, ?> _ -> List.of(members.getClass());
      default -> List.of();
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
