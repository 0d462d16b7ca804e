package dev.mpirecords.type;

import static dev.mpirecords.type.Encodings.assertRefused;
import static dev.mpirecords.type.Encodings.copy;
import static dev.mpirecords.type.Encodings.decodeDamaged;
import static dev.mpirecords.type.Encodings.hexOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.error.MpiValueException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.BitSet;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@SuppressWarnings("JavaUtilDate")
class JdkValuesTest {
  private static final MpiType<BigDecimal> DECIMAL = MpiType.of(BigDecimal.class);
  private static final MpiType<ZonedDateTime> ZONED = MpiType.of(ZonedDateTime.class);

  private static <T> void assertArrive(Class<T> javaClass, List<T> values) {
    assertThat(copy(MpiType.of(javaClass).list(), values)).isEqualTo(values);
  }

  @Test
  void theBytesAreThoseOfTheManual() {
    assertThat(
            hexOf(
                MpiType.of(OffsetDateTime.class),
                OffsetDateTime.parse("1970-01-03T00:00:00.000000005+00:01")))
        .isEqualTo("0200000000000000" + "0500000000000000" + "3c000000");
    assertThat(hexOf(MpiType.of(Period.class), Period.of(1, 2, -1)))
        .isEqualTo("0100000002000000ffffffff");
    assertThat(hexOf(MpiType.of(OptionalInt.class), OptionalInt.of(7))).isEqualTo("0700000001");
    assertThat(hexOf(MpiType.of(Currency.class), Currency.getInstance("EUR"))).isEqualTo("455552");
    assertThat(hexOf(DECIMAL, new BigDecimal("2.58"))).isEqualTo("02000000" + "0102" + "02000000");
    assertThat(hexOf(MpiType.of(BitSet.class), BitSet.valueOf(new byte[] {0, 1})))
        .isEqualTo("01000000" + "0001000000000000");
    assertThat(hexOf(MpiType.of(Locale.class), Locale.FRENCH))
        .isEqualTo("00" + "020000006672" + "00000000" + "00000000");
  }

  @Test
  void extremeValuesArriveEqual() {
    assertArrive(LocalDateTime.class, List.of(LocalDateTime.MIN, LocalDateTime.MAX));
    assertArrive(OffsetDateTime.class, List.of(OffsetDateTime.MIN, OffsetDateTime.MAX));
    assertArrive(MonthDay.class, List.of(MonthDay.of(2, 29)));
    assertArrive(
        BigDecimal.class,
        List.of(
            new BigDecimal("1.50"),
            new BigDecimal("0E+7"),
            BigDecimal.valueOf(-1, Integer.MIN_VALUE)));
    assertArrive(Currency.class, List.copyOf(Currency.getAvailableCurrencies()));
    assertArrive(ZoneId.class, ZoneId.getAvailableZoneIds().stream().map(ZoneId::of).toList());
  }

  @Test
  void aLocaleKeepsItsScriptExtensionsAndIllFormedParts() {
    assertArrive(Locale.class, List.of(Locale.getAvailableLocales()));
    assertArrive(
        Locale.class,
        List.of(
            Locale.forLanguageTag("zh-Hant-TW-u-nu-hanidec-x-own"),
            Locale.of("en_US"),
            Locale.of("en", "USA", "a b")));
  }

  @Test
  void bothHoursOfAnOverlapArriveAsTheyWere() {
    ZonedDateTime first = ZonedDateTime.parse("2025-10-26T02:30+02:00[Europe/Oslo]");
    ZonedDateTime second = ZonedDateTime.parse("2025-10-26T02:30+01:00[Europe/Oslo]");

    assertThat(copy(ZONED, first).toString()).isEqualTo("2025-10-26T02:30+02:00[Europe/Oslo]");
    assertThat(copy(ZONED, second).toString()).isEqualTo("2025-10-26T02:30+01:00[Europe/Oslo]");
  }

  @Test
  void anOffsetThatTheReceiversZoneDoesNotHaveIsRefused() {
    ZonedDateTime summer = ZonedDateTime.parse("2025-07-01T12:00+02:00[Europe/Oslo]");

    assertThatThrownBy(() -> decodeDamaged(ZONED, summer, 16, 3600))
        .isInstanceOf(MpiValueException.class)
        .hasMessageContaining("same time-zone data");
  }

  @Test
  void partsThatMakeNoValueAreRefused() {
    assertThatThrownBy(() -> decodeDamaged(MpiType.of(MonthDay.class), MonthDay.of(2, 1), 4, 30))
        .isInstanceOf(MpiValueException.class)
        .hasMessageContaining("holds no valid MonthDay");
    assertThatThrownBy(
            () -> decodeDamaged(MpiType.of(LocalDate.class), LocalDate.EPOCH, 4, 1 << 30))
        .isInstanceOf(MpiValueException.class)
        .hasMessageContaining("holds no valid LocalDate");
    assertThatThrownBy(() -> decodeDamaged(DECIMAL, BigDecimal.ONE, 0, Integer.MAX_VALUE))
        .isInstanceOf(MpiValueException.class)
        .hasMessageContaining("claims 2147483647 elements");
  }

  @Test
  void anObjectOfASubclassIsRefused() {
    assertRefused(MpiType.of(Date.class), new Date(0) {})
        .hasMessageContaining("would arrive as a plain java.util.Date");
    assertRefused(DECIMAL, new BigDecimal(1) {});
    assertRefused(MpiType.of(BigInteger.class), new BigInteger("1") {});
    assertRefused(MpiType.of(BitSet.class), new BitSet() {});
  }

  @Test
  void aUriThatItsTextDoesNotGiveBackIsRefused() {
    URI relative = URI.create("file:/runs/").relativize(URI.create("file:/runs/a:b"));

    assertRefused(MpiType.of(URI.class), relative).hasMessageContaining("would arrive changed");
  }

  @Test
  void aPathThatWouldNameAnotherFileIsRefused(@TempDir Path folder) throws IOException {
    MpiType<Path> type = MpiType.of(Path.class);
    try (FileSystem zip =
        FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
      assertRefused(type, zip.getPath("/inside")).hasMessageContaining("jar file system");
    }
    assertRefused(type, Path.of(URI.create("file:///not-text-%FF")))
        .hasMessageContaining("toUri()");
  }

  @Test
  @Timeout(10)
  void aDamagedScaleIsNeverExpanded() {
    MpiType<SortedSet<BigDecimal>> type = MpiType.collectionOf(SortedSet.class, DECIMAL);
    SortedSet<BigDecimal> two = new TreeSet<>(List.of(BigDecimal.ONE, BigDecimal.TEN));

    for (int scale : new int[] {Integer.MIN_VALUE, -500_000_000, 500_000_000, Integer.MAX_VALUE}) {
      assertThat(decodeDamaged(type, two, 11, scale))
          .extracting(BigDecimal::scale)
          .containsExactlyInAnyOrder(scale, 0);
    }
  }
}
