package dev.mpirecords.it.languages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.it.languages.Awkward.Colour;
import dev.mpirecords.it.languages.Awkward.Everything;
import dev.mpirecords.it.languages.Awkward.Left;
import dev.mpirecords.it.languages.Awkward.Level;
import dev.mpirecords.it.languages.Awkward.Mask;
import dev.mpirecords.it.languages.Awkward.Names;
import dev.mpirecords.it.languages.Awkward.Nothing;
import dev.mpirecords.it.languages.Awkward.Packed;
import dev.mpirecords.it.languages.Awkward.Real;
import dev.mpirecords.it.languages.Awkward.Right;
import dev.mpirecords.it.languages.Awkward.Snug;
import dev.mpirecords.it.languages.Awkward.Tail;
import dev.mpirecords.it.languages.Awkward.Wide;
import dev.mpirecords.type.DoubleComplex;
import dev.mpirecords.type.FloatComplex;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Pair;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/**
 * The Java side of the awkward.* programs. Each of those writes the values below by field name,
 * sends two of them, and expects the same bytes back.
 */
final class AwkwardRank {
  private AwkwardRank() {}

  static void main(String[] args) {
    Mpi.run(
        world -> {
          assertThat(world.size()).isEqualTo(2);
          exchange(world, Everything.class, everything());
          if (args[0].equals("packed")) {
            exchange(
                world,
                Packed.class,
                new Packed(
                    (byte) 1, 2.5, new Tail(3.5, (byte) 4), new FloatComplex(5, 6), (short) 7));
          }
        });
  }

  private static <T> void exchange(Communicator world, Class<T> javaClass, T value) {
    MpiType<List<T>> list = MpiType.of(javaClass).list();
    List<T> expected = List.of(value, value);
    assertThat(world.receive(list, 1, 0)).usingRecursiveComparison().isEqualTo(expected);
    world.send(list, expected, 1, 0);
  }

  private static Everything everything() {
    return new Everything(
        true,
        -5_000_000_000L,
        (byte) -8,
        -32,
        (short) -16,
        Long.parseUnsignedLong("18000000000000000000"),
        (byte) 250,
        Integer.parseUnsignedInt("4000000000"),
        (short) 60_000,
        '€',
        0.1,
        1.5f,
        new DoubleComplex(1, -2),
        new FloatComplex(3, -4),
        Colour.red,
        Level.HIGH,
        Wide.LEAST,
        Mask.ALL,
        "größe",
        new String[] {"abc", "d"},
        new short[][] {{11, 12, 13}, {21, 22, 23}},
        List.of(new Tail(0.5, (byte) 1), new Tail(0.25, (byte) 2)),
        new Nothing(),
        new Snug(1, 2),
        new Names(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, new Real(19)),
        new Left.Point(20),
        new Right.Point(21),
        new Pair<>((byte) 22, 23.0),
        Instant.ofEpochSecond(24, 25),
        LocalDate.of(1970, 1, 27),
        (byte) 27);
  }
}
