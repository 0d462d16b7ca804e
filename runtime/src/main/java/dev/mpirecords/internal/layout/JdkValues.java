package dev.mpirecords.internal.layout;

import static dev.mpirecords.internal.layout.JdkStructs.struct;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's value classes that {@code MpiType.of} knows but that have no constant. The processor
 * and the runtime both go by this. It is apart from {@link JdkStructs}, which every program loads.
 */
public final class JdkValues {
  private static final Set<String> VARIABLE_SIZE =
      Set.of(
          "java.math.BigInteger",
          "java.math.BigDecimal",
          "java.time.ZoneId",
          "java.time.ZonedDateTime",
          "java.util.BitSet",
          "java.util.Locale",
          "java.net.URI",
          "java.nio.file.Path",
          "java.lang.Throwable",
          "java.lang.Exception",
          "java.lang.RuntimeException",
          "dev.mpirecords.error.RemoteFailure");

  private static final Member DAY = int64("epochDay");
  private static final Member TIME = int64("nanoOfDay");
  private static final Member OFFSET = int32("offsetSeconds");
  private static final Member PRESENT = new Member("present", Primitive.BOOL);

  private JdkValues() {}

  public static boolean isVariableSize(String className) {
    return VARIABLE_SIZE.contains(className);
  }

  /** Null unless the class is fixed-size. No struct has a gap between its members. */
  public static @Nullable Struct structOf(String className) {
    return switch (className) {
      case "java.time.LocalDate" -> of(className, DAY);
      case "java.time.LocalTime" -> of(className, TIME);
      case "java.time.LocalDateTime" -> of(className, DAY, TIME);
      case "java.time.OffsetTime" -> of(className, TIME, OFFSET);
      case "java.time.OffsetDateTime" -> of(className, DAY, TIME, OFFSET);
      case "java.time.ZoneOffset" -> of(className, OFFSET);
      case "java.time.Year" -> of(className, int32("year"));
      case "java.time.YearMonth" -> of(className, int32("year"), int32("month"));
      case "java.time.MonthDay" -> of(className, int32("month"), int32("day"));
      case "java.time.Period" -> of(className, int32("years"), int32("months"), int32("days"));
      case "java.util.Date" -> of(className, int64("epochMillis"));
      case "java.util.OptionalInt" -> of(className, int32("value"), PRESENT);
      case "java.util.OptionalLong" -> of(className, int64("value"), PRESENT);
      case "java.util.OptionalDouble" ->
          of(className, new Member("value", Primitive.DOUBLE), PRESENT);
      case "java.util.Currency" -> of(className, new Member("code", Primitive.CHAR, List.of(3)));
      default -> null;
    };
  }

  private static Struct of(String className, Member... members) {
    return struct(className.substring(className.lastIndexOf('.') + 1), className, members);
  }

  private static Member int32(String name) {
    return new Member(name, Primitive.INT32);
  }

  private static Member int64(String name) {
    return new Member(name, Primitive.INT64);
  }
}
