package dev.mpirecords.it.file;

import static dev.mpirecords.it.support.Failures.assertAllFail;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Unsigned;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiType;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** A restart after the program's records have been edited. */
@Tag("once")
@SuppressWarnings("SameNameButDifferent") // They are one type at different times.
class ChangedTypesTest {
  interface Old {
    enum Phase {
      SOLID,
      GAS
    }

    @MpiSerializable
    record Point(float x, short y) {}

    @MpiSerializable
    record Cell(
        int id,
        @Unsigned byte level,
        Phase phase,
        @Length(3) String name,
        @Length(2) List<Point> ends,
        long dropped) {}

    @MpiSerializable
    record Agent(String name, int age) {}
  }

  interface Grown {
    enum Phase {
      SOLID,
      GAS,
      PLASMA
    }

    @MpiSerializable
    record Point(float y, double x) {}

    @MpiSerializable
    record Cell(
        @Length(2) List<Point> ends, @Length(9) String name, Phase phase, short level, long id) {}

    @MpiSerializable
    record Agent(String name, long age) {}
  }

  enum Phase {
    SOLID,
    LIQUID,
    GAS
  }

  @MpiSerializable
  record Renumbered(Phase phase) {}

  @MpiSerializable
  record WithMore(int id, double charge) {}

  @MpiSerializable
  record Narrowed(int dropped) {}

  @MpiSerializable
  record Rounded(double dropped) {}

  @MpiSerializable
  record Signed(byte level) {}

  @MpiSerializable
  record Shortened(@Length(2) String name) {}

  @MpiSerializable
  record Longer(@Length(3) List<Old.Point> ends) {}

  @TempDir Path folder;

  private Communicator world;

  @BeforeEach
  void write(Communicator world) {
    this.world = world;
    List<Old.Point> ends = List.of(new Old.Point(0.1f, (short) -2), new Old.Point(3, (short) 4));
    Old.Cell cell = new Old.Cell(-world.rank(), (byte) 200, Old.Phase.GAS, "añ", ends, 9);
    Checkpoint.write(
        world,
        folder.resolve("old.npz"),
        out -> {
          out.list("cells", MpiType.of(Old.Cell.class), List.of(cell));
          out.list("agents", MpiType.of(Old.Agent.class), List.of(new Old.Agent("a", 1)));
        });
  }

  private <T> List<T> read(String name, Class<T> type) {
    return Checkpoint.read(world, folder.resolve("old.npz"), in -> in.list(name, MpiType.of(type)));
  }

  @MpiTest
  void fieldsMayBeReorderedWidenedAndDropped() {
    List<Grown.Point> ends = List.of(new Grown.Point(-2, 0.1f), new Grown.Point(4, 3));

    assertThat(read("cells", Grown.Cell.class))
        .containsExactly(new Grown.Cell(ends, "añ", Grown.Phase.GAS, (short) 200, -world.rank()));
  }

  private void assertRefused(Class<?> type, String... words) {
    assertAllFail(world, () -> read("cells", type))
        .hasMessageContainingAll("old.npz", "\"cells\"")
        .hasMessageContainingAll(words);
  }

  @MpiTest
  void whatCouldLoseSomethingIsRefusedByName() {
    assertRefused(WithMore.class, "WithMore.charge is missing");
    assertRefused(Narrowed.class, "Narrowed.dropped is int32", "int64");
    assertRefused(Rounded.class, "Rounded.dropped is float64", "int64");
    assertRefused(Signed.class, "Signed.level is int8", "uint8");
    assertRefused(Shortened.class, "Shortened.name is S2", "S3");
    assertRefused(Longer.class, "Longer.ends has the shape (3,)", "(2,)");
    assertRefused(Renumbered.class, "Phase.GAS was written as 1, but is now 2");
    assertRefused(Double.class, "float64", "[id, level, phase, name, ends, dropped]");
  }

  @MpiTest
  void aVariableSizeTypeThatHasChangedShowsTheDifference() {
    assertAllFail(world, () -> read("agents", Grown.Agent.class))
        .hasMessageContainingAll(
            "\"agents\"",
            "the file has `value.age: int32` where the program has `value.age: int64`");
  }

  enum State {
    GAS,
    SOLID
  }

  enum Matter {
    SOLID,
    PLASMA
  }

  @MpiSerializable
  record Reordered(State phase) {}

  @MpiSerializable
  record Replaced(Matter phase) {}

  @MpiSerializable
  record Step(Old.Phase phase) {}

  @MpiSerializable
  record Steps(Step first, @Length(1) List<Step> rest) {}

  @MpiSerializable
  record Rest(@Length(1) List<Reordered> rest) {}

  @MpiTest
  void aNumberKeepsItsConstantWhateverTheEnumIsCalled() {
    assertRefused(Reordered.class, "value.phase", "SOLID was written as 0, but is now 1");
    assertRefused(Replaced.class, "value.phase", "GAS was written as 1, which is now PLASMA");

    Step step = new Step(Old.Phase.GAS);
    Checkpoint.write(
        world,
        folder.resolve("old.npz"),
        out -> out.list("cells", MpiType.of(Steps.class), List.of(new Steps(step, List.of(step)))));
    assertRefused(Rest.class, "value.rest[].phase", "SOLID was written as 0, but is now 1");
  }
}
