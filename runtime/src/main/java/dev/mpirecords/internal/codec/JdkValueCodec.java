package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** A variable-size value class of the JDK. */
final class JdkValueCodec<T> extends Codec<T> {
  private static final Codec<String> TEXT = StringCodec.INSTANCE;
  private static final Codec<byte[]> BYTES = Registry.typeOf(byte[].class);
  private static final Codec<long[]> WORDS = Registry.typeOf(long[].class);

  private static final String RESEND = "The bytes are damaged; send or encode them again.";
  private static final String SAME_ZONES = "Use the same time-zone data on both sides.";

  private final BiConsumer<T, Encoder> writer;
  private final Function<Decoder, T> reader;

  /** What to do about bytes that the class itself refuses. */
  private final String remedy;

  private JdkValueCodec(
      Class<T> javaClass,
      BiConsumer<T, Encoder> writer,
      Function<Decoder, T> reader,
      String remedy) {
    super(javaClass, javaClass.getSimpleName());
    this.writer = writer;
    this.reader = reader;
    this.remedy = remedy;
  }

  static Codec<?> of(Class<?> javaClass) {
    return switch (javaClass.getSimpleName()) {
      case "BigInteger" ->
          new JdkValueCodec<>(
              BigInteger.class, JdkValueCodec::writeInteger, JdkValueCodec::readInteger, RESEND);
      case "BigDecimal" ->
          new JdkValueCodec<>(
              BigDecimal.class,
              (number, encoder) -> {
                writeInteger(Require.exactly(BigDecimal.class, number).unscaledValue(), encoder);
                encoder.putInt(number.scale());
              },
              decoder -> new BigDecimal(readInteger(decoder), decoder.getInt()),
              RESEND);
      case "BitSet" ->
          new JdkValueCodec<>(
              BitSet.class,
              (bits, encoder) ->
                  WORDS.writeTo(Require.exactly(BitSet.class, bits).toLongArray(), encoder),
              decoder -> BitSet.valueOf(WORDS.readFrom(decoder)),
              RESEND);
      case "ZoneId" ->
          new JdkValueCodec<>(
              ZoneId.class, JdkValueCodec::writeZone, JdkValueCodec::readZone, SAME_ZONES);
      case "ZonedDateTime" -> zonedDateTime();
      case "Locale" ->
          new JdkValueCodec<>(
              Locale.class, JdkValueCodec::writeLocale, JdkValueCodec::readLocale, RESEND);
      case "URI" ->
          new JdkValueCodec<>(
              URI.class,
              (uri, encoder) -> writeText(uri, URI::create, "Resolve it against a base.", encoder),
              decoder -> URI.create(TEXT.readFrom(decoder)),
              RESEND);
      case "Path" ->
          new JdkValueCodec<>(
              Path.class,
              JdkValueCodec::writePath,
              decoder -> Path.of(TEXT.readFrom(decoder)),
              "For a name that is not ASCII, run this rank in a UTF-8 locale.");
      case "Throwable" -> ThrowableCodec.INSTANCE;
      // The other classes that hold a RemoteFailure need a type of their own to make arrays of.
      default ->
          Containers.<Throwable, Throwable>mapped(
              ThrowableCodec.INSTANCE, javaClass, Function.identity(), Function.identity());
    };
  }

  private static void writeInteger(BigInteger number, Encoder encoder) {
    BYTES.writeTo(Require.exactly(BigInteger.class, number).toByteArray(), encoder);
  }

  private static BigInteger readInteger(Decoder decoder) {
    return new BigInteger(BYTES.readFrom(decoder));
  }

  private static void writeZone(ZoneId zone, Encoder encoder) {
    TEXT.writeTo(zone.getId(), encoder);
  }

  private static ZoneId readZone(Decoder decoder) {
    return ZoneId.of(TEXT.readFrom(decoder));
  }

  /** The offset tells apart the two hours of an overlap, and shows if the zone's rules differ. */
  private static Codec<ZonedDateTime> zonedDateTime() {
    Codec<OffsetDateTime> moments = Registry.typeOf(OffsetDateTime.class);
    return new JdkValueCodec<>(
        ZonedDateTime.class,
        (zoned, encoder) -> {
          moments.writeTo(zoned.toOffsetDateTime(), encoder);
          writeZone(zoned.getZone(), encoder);
        },
        decoder -> {
          OffsetDateTime moment = moments.readFrom(decoder);
          return ZonedDateTime.ofStrict(
              moment.toLocalDateTime(), moment.getOffset(), readZone(decoder));
        },
        SAME_ZONES);
  }

  /** A language tag loses ill-formed parts, and the three parts lose a script and extensions. */
  private static void writeLocale(Locale locale, Encoder encoder) {
    boolean needsTag =
        !Locale.of(locale.getLanguage(), locale.getCountry(), locale.getVariant()).equals(locale);
    encoder.putBoolean(needsTag);
    if (!needsTag) {
      TEXT.writeTo(locale.getLanguage(), encoder);
      TEXT.writeTo(locale.getCountry(), encoder);
      TEXT.writeTo(locale.getVariant(), encoder);
      return;
    }
    String tag = locale.toLanguageTag();
    if (!Locale.forLanguageTag(tag).equals(locale)) {
      throw changedByText(tag, "Make it with Locale.forLanguageTag.");
    }
    TEXT.writeTo(tag, encoder);
  }

  private static Locale readLocale(Decoder decoder) {
    if (!decoder.getBoolean()) {
      return Locale.of(TEXT.readFrom(decoder), TEXT.readFrom(decoder), TEXT.readFrom(decoder));
    }
    String tag = TEXT.readFrom(decoder);
    Locale locale = Locale.forLanguageTag(tag);
    if (!locale.toLanguageTag().equals(tag)) {
      throw FieldError.damaged("holds an ill-formed language tag");
    }
    return locale;
  }

  private static void writePath(Path path, Encoder encoder) {
    if (!path.getFileSystem().equals(FileSystems.getDefault())) {
      throw new FieldError(
          "is a path in a "
              + path.getFileSystem().provider().getScheme()
              + " file system, and would arrive as one on the disk. Send its toUri() instead.");
    }
    writeText(path, Path::of, "Send its toUri() instead, which keeps every byte.", encoder);
  }

  private static <V> void writeText(
      V value, Function<String, V> parser, String remedy, Encoder encoder) {
    String text = value.toString();
    try {
      if (!parser.apply(text).equals(value)) {
        throw changedByText(text, remedy);
      }
    } catch (IllegalArgumentException _) {
      throw changedByText(text, remedy);
    }
    TEXT.writeTo(text, encoder);
  }

  private static FieldError changedByText(String text, String remedy) {
    return new FieldError(
        "would arrive changed, since its text \"" + text + "\" does not give it back. " + remedy);
  }

  @Override
  public void writeTo(T value, Encoder encoder) {
    writer.accept(Require.value(value), encoder);
  }

  @Override
  public T readFrom(Decoder decoder) {
    try {
      return reader.apply(decoder);
    } catch (DateTimeException | IllegalArgumentException | ArithmeticException e) {
      throw FieldError.invalid(this, e, remedy);
    }
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.line(path, toString());
  }
}
