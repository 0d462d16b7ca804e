package dev.mpirecords.it.languages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.it.support.Cli;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.io.IOException;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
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
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other languages read the JDK's fixed-size values from the bytes of a buffer. */
@Tag("once")
@Tag("debian")
class ExportedJdkTypesTest {
  @MpiSerializable
  record Booking(
      Currency currency,
      LocalDate day,
      LocalTime time,
      LocalDateTime local,
      OffsetDateTime moment,
      OffsetTime opening,
      ZoneOffset zone,
      Year built,
      YearMonth expiry,
      MonthDay birthday,
      Period stay,
      Date created,
      OptionalInt room,
      OptionalLong card,
      OptionalDouble tip) {}

  /** The paths of members, which are the same in C and NumPy. */
  private static final List<String> MEMBERS =
      List.of(
          "day.epochDay",
          "time.nanoOfDay",
          "local.epochDay",
          "local.nanoOfDay",
          "moment.offsetSeconds",
          "opening.nanoOfDay",
          "zone.offsetSeconds",
          "built.year",
          "expiry.month",
          "birthday.day",
          "stay.days",
          "created.epochMillis",
          "room.value",
          "room.present",
          "card.present",
          "tip.value");

  private static final String EXPECTED = "NOK 31 5 31 5 3600 5 3600 1970 2 1 9 77 12 1 0 4";

  @TempDir private static Path folder;

  @BeforeAll
  @SuppressWarnings("JavaUtilDate")
  static void saveOne() throws IOException {
    OffsetDateTime moment = OffsetDateTime.parse("1970-02-01T00:00:00.000000005+01:00");
    try (MpiBuffer<Booking> buffer = MpiType.of(Booking.class).allocate(1)) {
      buffer.set(
          0,
          new Booking(
              Currency.getInstance("NOK"),
              moment.toLocalDate(),
              moment.toLocalTime(),
              moment.toLocalDateTime(),
              moment,
              moment.toOffsetTime(),
              moment.getOffset(),
              Year.from(moment),
              YearMonth.from(moment),
              MonthDay.from(moment),
              Period.of(7, 8, 9),
              new Date(77),
              OptionalInt.of(12),
              OptionalLong.empty(),
              OptionalDouble.of(4)));
      Files.write(folder.resolve("booking"), buffer.segment().toArray(ValueLayout.JAVA_BYTE));
    }
  }

  private static List<String> run(String script) {
    return Outcome.of(new ProcessBuilder("bash", "-ec", script).directory(folder.toFile()))
        .assertSuccess()
        .lines();
  }

  @Test
  void cReadsThem() throws IOException {
    Cli.export("c", folder.resolve("booking.h"), Booking.class).assertSuccess();
    Files.writeString(
        folder.resolve("read.c"),
        """
        #include <stdio.h>
        #include "booking.h"
        int main(void) {
          Booking b;
          if (fread(&b, sizeof b, 1, stdin) != 1) return 1;
          double members[] = {b.%s};
          printf("%%.3s", b.currency.code);
          for (size_t i = 0; i < sizeof members / sizeof *members; i++) printf(" %%g", members[i]);
        }
        """
            .formatted(String.join(", b.", MEMBERS)));

    assertThat(run("gcc -Wall -Werror read.c -o read; ./read < booking")).containsExactly(EXPECTED);
  }

  @Test
  void numPyReadsThem() throws IOException {
    Cli.export("python", folder.resolve("exported.py"), Booking.class).assertSuccess();
    Files.writeString(
        folder.resolve("read.py"),
        """
        import sys, numpy, exported
        b = numpy.fromfile("booking", exported.Booking)[0]
        paths = [path.split(".") for path in sys.argv[1:]]
        print(b["currency"]["code"].decode(), *[int(b[field][part]) for field, part in paths])
        """);

    assertThat(run("/usr/bin/python3 read.py " + String.join(" ", MEMBERS)))
        .containsExactly(EXPECTED);
  }

  @Test
  void theFortranModuleCompiles() {
    Cli.export("fortran", folder.resolve("bookings.f90"), Booking.class).assertSuccess();

    assertThat(run("mpifort.openmpi -std=f2008 -Wall -Werror -c bookings.f90; ls *.o"))
        .containsExactly("bookings.o");
  }
}
