package dev.mpirecords.it.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.MpiValue;
import dev.mpirecords.annotation.Unsigned;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Framing;
import dev.mpirecords.internal.codec.Registry;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.it.support.Vec3;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Buffers, views, bad values, and work that must allocate nothing. */
@Tag("once")
class InPlaceTest {
  private static final Vec3 UP = new Vec3(0, 0, 1);

  enum Mode {
    ON(200),
    OFF(3);

    private final byte code;

    Mode(int code) {
      this.code = (byte) code;
    }

    @MpiValue
    @Unsigned
    byte code() {
      return code;
    }
  }

  @MpiSerializable
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Probe(
      boolean live,
      Mode mode,
      @Length(4) String name,
      @Length({2, 3}) short[][] grid,
      @Length(2) List<Vec3> path) {}

  @MpiSerializable
  record Rack(List<Probe> probes) {}

  private static final MpiType<Probe> PROBE = MpiType.of(Probe.class);

  private static Probe probe(String name, short[][] grid, Vec3 last) {
    return new Probe(true, Mode.ON, name, grid, Arrays.asList(UP, last));
  }

  @Test
  void aViewWritesWhereCWouldLook() {
    try (MpiBuffer<Probe> probes = PROBE.allocate(2)) {
      var view = InPlaceTest_ProbeMpi.view(probes, 1);
      view.live(true);
      view.mode(Mode.ON);
      view.name("né");
      view.grid(1, 2, (short) 7);
      view.path(1).y(2.5);
      MemorySegment second = probes.segment().asSlice(72);
      assertThat(second.asSlice(0, 6).toArray(ValueLayout.JAVA_BYTE))
          .containsExactly(1, 200, 'n', 0xc3, 0xa9, 0);
      assertThat(second.get(ValueLayout.JAVA_SHORT, 6 + 10)).isEqualTo((short) 7);
      assertThat(second.get(ValueLayout.JAVA_DOUBLE, 24 + 24 + 8)).isEqualTo(2.5);
      assertThat(view.name()).isEqualTo("né");
      assertThat(view.grid()[1]).containsExactly(0, 0, 7);
      assertThatThrownBy(() -> view.grid(0, 3)).isInstanceOf(IndexOutOfBoundsException.class);
      assertThatThrownBy(() -> InPlaceTest_ProbeMpi.view(probes, 2))
          .isInstanceOf(IndexOutOfBoundsException.class);
    }
  }

  static Stream<Arguments> badProbes() {
    short[][] grid = new short[2][3];
    return Stream.of(
        Arguments.of(probe("naïf", grid, UP), ".name takes 5 bytes in UTF-8, but its @Length is 4"),
        Arguments.of(probe("a\0", grid, UP), ".name has a NUL at index 1"),
        Arguments.of(probe("\ud83d", grid, UP), ".name has half a surrogate pair"),
        Arguments.of(probe(null, grid, UP), ".name is null"),
        Arguments.of(
            probe("a", new short[][] {{1, 2, 3}, {4}}, UP),
            ".grid[1] has 1 elements, but its @Length is 3"),
        Arguments.of(probe("a", grid, null), ".path[1] is null"));
  }

  @ParameterizedTest
  @MethodSource("badProbes")
  void aBadValueIsNamedByItsPathAndChangesNothing(Probe bad, String message) {
    Probe good = probe("good", new short[2][3], UP);
    assertThatThrownBy(() -> MpiType.of(Rack.class).encode(new Rack(List.of(good, bad))))
        .isInstanceOf(MpiValueException.class)
        .hasMessageStartingWith("Rack.probes[1]" + message);
    try (MpiBuffer<Probe> probes = PROBE.allocate(1)) {
      assertThatThrownBy(() -> probes.set(0, bad)).hasMessageStartingWith("Probe" + message);
      assertThat(probes.segment().toArray(ValueLayout.JAVA_BYTE)).containsOnly(0);
    }
  }

  static Stream<Arguments> badBytes() {
    return Stream.of(
        Arguments.of(0, 2, "Probe.live holds 2, which is not a boolean"),
        Arguments.of(1, 201, "Probe.mode holds 201, which is no constant of Mode"),
        Arguments.of(2, 0xff, "Probe.name is not valid UTF-8"));
  }

  @ParameterizedTest
  @MethodSource("badBytes")
  void aBadByteFromCIsNamedWithItsField(int offset, int value, String message) {
    try (MpiBuffer<Probe> probes = PROBE.allocate(1)) {
      probes.set(0, probe("good", new short[2][3], UP));
      probes.segment().set(ValueLayout.JAVA_BYTE, offset, (byte) value);
      assertThatThrownBy(() -> probes.get(0))
          .isInstanceOf(MpiValueException.class)
          .hasMessageStartingWith(message);
      var view = InPlaceTest_ProbeMpi.view(probes, 0);
      assertThatThrownBy(() -> assertThat(List.of(view.live(), view.mode(), view.name())).isEmpty())
          .hasMessageStartingWith(message);
    }
  }

  @MpiSerializable
  static final class Body {
    private int id;

    @Length(3)
    double[] position = new double[3];

    static Body of(int id) {
      Body body = new Body();
      body.id = id;
      body.position[2] = -id;
      return body;
    }
  }

  /** Holds a stored value as communication does. */
  private static final class Held implements Framing.Sink {
    Staging staging;
    long count;

    @Override
    public void accept(Staging block, long elements) {
      staging = block;
      count = elements;
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @SuppressWarnings("JdkObsolete") // A list with no random access is the point.
  void mutableObjectsAreRefilledWithNoAllocation(boolean gapFree) {
    Framing<List<Body>> framing = Codec.of(MpiType.of(Body.class).list()).framing();
    Held held = new Held();
    framing.store(new LinkedList<>(List.of(Body.of(1), Body.of(2))), gapFree, held);
    List<Body> target = List.of(Body.of(7), Body.of(8), Body.of(9));
    assertThat(
            Allocations.whenWarm(
                () -> framing.loadInto(target, held.staging.memory(), 0, held.count, gapFree)))
        .isZero();
    assertThat(target)
        .extracting(body -> body.id + "/" + body.position[2])
        .containsExactly("1/-1.0", "2/-2.0", "9/-9.0");
    assertThatThrownBy(
            () -> framing.loadInto(target.subList(0, 1), held.staging.memory(), 0, 2, gapFree))
        .isInstanceOf(MpiMismatchException.class);
    held.staging.release();
    assertThatThrownBy(
            () -> Codec.of(MpiType.of(Vec3.class).list()).framing().capacityOf(List.of(UP)))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("existing List<Vec3>");
  }

  @Test
  void storingAllocatesNothingOnceWarm() {
    Particle particle = new Particle(1, UP, UP, 2, (byte) 3);
    assertThat(allocatedByStoring(MpiType.of(Particle.class), particle)).isZero();
    assertThat(
            allocatedByStoring(
                MpiType.of(Particle.class).list(), Collections.nCopies(100, particle)))
        .isZero();
    assertThat(allocatedByStoring(MpiType.of(double[].class), new double[100])).isZero();
    assertThat(allocatedByStoring(MpiType.STRING.list(), List.of("a", "€"))).isZero();
    assertThat(
            allocatedByStoring(
                MpiType.of(Rack.class), new Rack(List.of(probe("né", new short[2][3], UP)))))
        .isZero();
    assertThat(Allocations.whenWarm(() -> Registry.typeOfRecord(particle))).isZero();
  }

  private static <T> long allocatedByStoring(MpiType<T> type, T value) {
    Held held = new Held();
    return Allocations.whenWarm(
        () -> {
          Codec.of(type).framing().store(value, true, held);
          held.staging.release();
        });
  }
}
