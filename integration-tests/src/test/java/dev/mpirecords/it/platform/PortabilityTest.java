package dev.mpirecords.it.platform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.mpirecords.Communicator;
import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.file.Npy;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.ReductionCalls;
import dev.mpirecords.internal.ffi.call.UserOp;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.it.support.ParticleMpi;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/**
 * What can differ between systems, and the other tests do not ask of a single rank. {@link ArmTest}
 * and {@link WineTest} run it.
 */
@Tag("all")
@Tag("once")
class PortabilityTest {
  @MpiTest(ranks = {1, 2})
  void anErrorOfTheLibraryIsNamed(Communicator world) {
    assertThatExceptionOfType(MpiCallException.class)
        .isThrownBy(() -> world.send(MpiType.INT, 1, 99, 0))
        .withMessageContaining("MPI_ERR_RANK");
  }

  /** A reduction on one rank only copies, so this asks MPI to combine two arrays. */
  @MpiTest(ranks = {1, 2})
  void mpiCombinesByItsOwnOpsAndCallsBackIntoJava() {
    try (Arena arena = Arena.ofConfined()) {
      long from = arena.allocateFrom(ValueLayout.JAVA_LONG, 1L << 40, -1).address();
      MemorySegment into = arena.allocateFrom(ValueLayout.JAVA_LONG, 1L << 41, 3);
      long type = Predefined.INT64_T.handle();
      ReductionCalls.reduceLocal(from, into.address(), 2, type, Predefined.SUM.handle());
      assertThat(into.toArray(ValueLayout.JAVA_LONG)).containsExactly(3L << 40, 2);

      long[] given = new long[3];
      UserOp op =
          UserOp.borrow(
              (a, b, count) -> System.arraycopy(new long[] {a, b, count}, 0, given, 0, 3), false);
      ReductionCalls.reduceLocal(from, into.address(), 2, type, op.handle());
      op.release();
      assertThat(given).containsExactly(from, into.address(), 2);
    }
  }

  @MpiTest(ranks = 1)
  void filesAreWrittenReplacedAndReadUnderAwkwardPaths(Communicator world, @TempDir Path folder)
      throws IOException {
    Path deep = folder.resolve("d".repeat(150)).resolve("e".repeat(150));
    for (Path place : List.of(folder.resolve("Zoë's 結果 %s"), deep)) {
      Path array = Files.createDirectories(place).resolve("array ü.npy");
      Path checkpoint = place.resolve("state.npz");
      for (int version = 1; version <= 2; version++) {
        Particle particle = Particle.numbered(version);
        Npy.write(world, array, MpiBuffer.of(new int[] {version, 7}));
        Checkpoint.write(world, checkpoint, out -> out.value("p", ParticleMpi.TYPE, particle));
        try (MpiBuffer<Integer> read = Npy.read(world, array, MpiType.INT)) {
          assertThat(List.of(read.get(0), read.get(1))).containsExactly(version, 7);
        }
        Particle restored =
            Checkpoint.read(world, checkpoint, in -> in.value("p", ParticleMpi.TYPE));
        assertThat(restored).isEqualTo(particle);
      }
      assertThat(place.toFile().list()).containsExactlyInAnyOrder("array ü.npy", "state.npz");
    }
  }
}
