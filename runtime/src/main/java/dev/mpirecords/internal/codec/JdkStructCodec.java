package dev.mpirecords.internal.codec;

import static dev.mpirecords.type.spi.Memory.getBoolean;
import static dev.mpirecords.type.spi.Memory.getDouble;
import static dev.mpirecords.type.spi.Memory.getInt;
import static dev.mpirecords.type.spi.Memory.getLong;
import static dev.mpirecords.type.spi.Memory.putBoolean;
import static dev.mpirecords.type.spi.Memory.putDouble;
import static dev.mpirecords.type.spi.Memory.putInt;
import static dev.mpirecords.type.spi.Memory.putLong;

import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Struct;
import java.lang.foreign.MemorySegment;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** A fixed-size value class of the JDK, as the struct that {@code JdkValues} gives it. */
final class JdkStructCodec<T> extends FixedCodec<T> {
  private static final int CURRENCY_LETTERS = 3;

  private interface Writer<T> {
    void put(T value, MemorySegment memory, long offset);
  }

  private interface Reader<T> {
    T get(MemorySegment memory, long offset);
  }

  private final Writer<T> writer;
  private final Reader<T> reader;

  private JdkStructCodec(Class<T> javaClass, Struct struct, Writer<T> writer, Reader<T> reader) {
    super(javaClass, struct.name(), struct);
    this.writer = writer;
    this.reader = reader;
  }

  @SuppressWarnings("JavaUtilDate") // Users' models have it.
  static Codec<?> of(Struct struct) {
    return switch (struct.name()) {
      case "LocalDate" ->
          new JdkStructCodec<>(
              LocalDate.class, struct, JdkStructCodec::putDate, JdkStructCodec::getDate);
      case "LocalTime" ->
          new JdkStructCodec<>(
              LocalTime.class, struct, JdkStructCodec::putTime, JdkStructCodec::getTime);
      case "LocalDateTime" ->
          new JdkStructCodec<>(
              LocalDateTime.class, struct, JdkStructCodec::putLocal, JdkStructCodec::getLocal);
      case "ZoneOffset" ->
          new JdkStructCodec<>(
              ZoneOffset.class, struct, JdkStructCodec::putOffset, JdkStructCodec::getOffset);
      case "OffsetTime" ->
          new JdkStructCodec<>(
              OffsetTime.class,
              struct,
              (time, memory, at) -> {
                putTime(time.toLocalTime(), memory, at);
                putOffset(time.getOffset(), memory, at + Long.BYTES);
              },
              (memory, at) ->
                  OffsetTime.of(getTime(memory, at), getOffset(memory, at + Long.BYTES)));
      case "OffsetDateTime" ->
          new JdkStructCodec<>(
              OffsetDateTime.class,
              struct,
              (moment, memory, at) -> {
                putLocal(moment.toLocalDateTime(), memory, at);
                putOffset(moment.getOffset(), memory, at + 2 * Long.BYTES);
              },
              (memory, at) ->
                  OffsetDateTime.of(getLocal(memory, at), getOffset(memory, at + 2 * Long.BYTES)));
      case "Year" ->
          new JdkStructCodec<>(
              Year.class,
              struct,
              (year, memory, at) -> putInt(memory, at, year.getValue()),
              (memory, at) -> Year.of(getInt(memory, at)));
      case "YearMonth" ->
          new JdkStructCodec<>(
              YearMonth.class,
              struct,
              (month, memory, at) -> putInts(memory, at, month.getYear(), month.getMonthValue()),
              (memory, at) -> YearMonth.of(getInt(memory, at), getInt(memory, at + Integer.BYTES)));
      case "MonthDay" ->
          new JdkStructCodec<>(
              MonthDay.class,
              struct,
              (day, memory, at) -> putInts(memory, at, day.getMonthValue(), day.getDayOfMonth()),
              (memory, at) -> MonthDay.of(getInt(memory, at), getInt(memory, at + Integer.BYTES)));
      case "Period" ->
          new JdkStructCodec<>(
              Period.class,
              struct,
              (period, memory, at) -> {
                putInts(memory, at, period.getYears(), period.getMonths());
                putInt(memory, at + 2 * Integer.BYTES, period.getDays());
              },
              (memory, at) ->
                  Period.of(
                      getInt(memory, at),
                      getInt(memory, at + Integer.BYTES),
                      getInt(memory, at + 2 * Integer.BYTES)));
      case "Date" ->
          new JdkStructCodec<>(
              Date.class,
              struct,
              (date, memory, at) ->
                  putLong(memory, at, Require.exactly(Date.class, date).getTime()),
              (memory, at) -> new Date(getLong(memory, at)));
      case "OptionalInt" ->
          new JdkStructCodec<>(
              OptionalInt.class,
              struct,
              (optional, memory, at) -> {
                putInt(memory, at, optional.orElse(0));
                putBoolean(memory, at + Integer.BYTES, optional.isPresent());
              },
              (memory, at) ->
                  getBoolean(memory, at + Integer.BYTES)
                      ? OptionalInt.of(getInt(memory, at))
                      : OptionalInt.empty());
      case "OptionalLong" ->
          new JdkStructCodec<>(
              OptionalLong.class,
              struct,
              (optional, memory, at) -> {
                putLong(memory, at, optional.orElse(0));
                putBoolean(memory, at + Long.BYTES, optional.isPresent());
              },
              (memory, at) ->
                  getBoolean(memory, at + Long.BYTES)
                      ? OptionalLong.of(getLong(memory, at))
                      : OptionalLong.empty());
      case "OptionalDouble" ->
          new JdkStructCodec<>(
              OptionalDouble.class,
              struct,
              (optional, memory, at) -> {
                putDouble(memory, at, optional.orElse(0));
                putBoolean(memory, at + Double.BYTES, optional.isPresent());
              },
              (memory, at) ->
                  getBoolean(memory, at + Double.BYTES)
                      ? OptionalDouble.of(getDouble(memory, at))
                      : OptionalDouble.empty());
      case "Currency" ->
          new JdkStructCodec<>(
              Currency.class,
              struct,
              (currency, memory, at) -> Utf8.put(currency.getCurrencyCode(), memory, at),
              (memory, at) -> Currency.getInstance(Utf8.get(memory, at, CURRENCY_LETTERS)));
      default -> throw new IllegalArgumentException(struct.javaName());
    };
  }

  private static void putDate(LocalDate date, MemorySegment memory, long offset) {
    putLong(memory, offset, date.toEpochDay());
  }

  private static LocalDate getDate(MemorySegment memory, long offset) {
    return LocalDate.ofEpochDay(getLong(memory, offset));
  }

  private static void putTime(LocalTime time, MemorySegment memory, long offset) {
    putLong(memory, offset, time.toNanoOfDay());
  }

  private static LocalTime getTime(MemorySegment memory, long offset) {
    return LocalTime.ofNanoOfDay(getLong(memory, offset));
  }

  private static void putLocal(LocalDateTime local, MemorySegment memory, long offset) {
    putDate(local.toLocalDate(), memory, offset);
    putTime(local.toLocalTime(), memory, offset + Long.BYTES);
  }

  private static LocalDateTime getLocal(MemorySegment memory, long offset) {
    return LocalDateTime.of(getDate(memory, offset), getTime(memory, offset + Long.BYTES));
  }

  private static void putOffset(ZoneOffset zone, MemorySegment memory, long offset) {
    putInt(memory, offset, zone.getTotalSeconds());
  }

  private static ZoneOffset getOffset(MemorySegment memory, long offset) {
    return ZoneOffset.ofTotalSeconds(getInt(memory, offset));
  }

  private static void putInts(MemorySegment memory, long offset, int first, int second) {
    putInt(memory, offset, first);
    putInt(memory, offset + Integer.BYTES, second);
  }

  @Override
  public void put(T value, MemorySegment memory, long offset, boolean gapFree) {
    writer.put(Require.value(value), memory, offset);
  }

  @Override
  public T get(MemorySegment memory, long offset, boolean gapFree) {
    try {
      return reader.get(memory, offset);
    } catch (DateTimeException | IllegalArgumentException e) {
      throw FieldError.invalid(this, e, "The sender must write one that this JDK accepts.");
    }
  }

  @Override
  public List<Field> fields() {
    return ((Struct) shape())
        .members().stream().map(member -> new Field(member.name(), typeOf(member))).toList();
  }

  private static Codec<?> typeOf(Member member) {
    return switch ((Primitive) member.shape()) {
      case BOOL -> PrimitiveCodecs.BOOLEAN;
      case INT32 -> PrimitiveCodecs.INT;
      case INT64 -> PrimitiveCodecs.LONG;
      case DOUBLE -> PrimitiveCodecs.DOUBLE;
      default -> new BoundedStringCodec(member.blockLength());
    };
  }

  @Override
  public boolean isArithmetic() {
    return false;
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.line(path, toString());
  }
}
