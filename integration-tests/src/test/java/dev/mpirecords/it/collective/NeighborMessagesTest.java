package dev.mpirecords.it.collective;

import static dev.mpirecords.Communicator.ANY_SOURCE;
import static dev.mpirecords.Communicator.ANY_TAG;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.Graph;
import dev.mpirecords.Mpi;
import dev.mpirecords.Request;
import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The exchanges that stand in for what MS-MPI lacks, on several ranks. The library is a copy of the
 * one under test, in which the neighbour collectives have lost their names.
 */
@Tag("once")
@Tag("debian")
class NeighborMessagesTest {
  @Test
  void messagesStandInForTheNeighborCollectivesOfALibraryThatHasNone(@TempDir Path folder)
      throws IOException {
    String without =
        Files.readString(MpiUnderTest.library(), ISO_8859_1)
            .replace("MPI_Neighbor_", "MPI_Nowhere__")
            .replace("MPI_Ineighbor_", "MPI_Inowhere__");
    Path library = folder.resolve(MpiUnderTest.library().getFileName());
    Files.writeString(library, without, ISO_8859_1);

    assertThat(
            Job.of(4, Program.java(List.of("-Dmpirecords.library=" + library), Rank.class))
                .run()
                .assertSuccess()
                .output())
        .contains("exchanged on 1 to 4 ranks");
  }

  static final class Rank {
    static void main() {
      Mpi.run(
          world -> {
            assertThat(Library.loaded().symbols().find("MPI_Neighbor_alltoall")).isEmpty();
            // The first round makes what is kept for good, and the second must leave nothing.
            outliveTheirClosedGraph(world);
            int handles = OwnedHandle.liveCount();
            outliveTheirClosedGraph(world);
            assertThat(OwnedHandle.liveCount()).isEqualTo(handles);

            CollectivesTest cases = new CollectivesTest();
            // Ranks 0 to 2 beside rank 3, then two pairs, then all.
            for (int color : List.of(world.rank() / 3, world.rank() / 2, 0)) {
              try (Communicator part = world.split(color, world.rank())) {
                cases.neighborsGetTheirBlocksFromTheOppositeSide(part);
                cases.everyEdgeOfAGraphCarriesItsOwnBlock(part);
                meetNeitherEachOtherNorAWildcard(part);
                survivesABlockThatIsTooLong(part);
              }
            }
            if (world.rank() == 0) {
              IO.println("exchanged on 1 to " + world.size() + " ranks");
            }
          });
    }

    private static void meetNeitherEachOtherNorAWildcard(Communicator world) {
      try (CartesianGrid whole = world.cartesian(new int[] {1, 0}, new boolean[] {false, true});
          CartesianGrid ring = whole.subgrid(false, true)) {
        int me = world.rank();
        int left = Math.floorMod(me - 1, world.size());
        int right = (me + 1) % world.size();
        Request<Integer> any = ring.communicator().receiveAsync(MpiType.INT, ANY_SOURCE, ANY_TAG);
        List<Request<List<Optional<Integer>>>> rounds = new ArrayList<>();
        for (int round = 0; round < 3; round++) {
          int label = 100 * round + 10 * me;
          rounds.add(ring.neighborAllToAllAsync(MpiType.INT, List.of(label, label + 1)));
        }
        // A virtual thread blocks in MPI through another thread.
        assertThat(
                CompletableFuture.supplyAsync(
                        () -> ring.neighborAllGather(MpiType.INT, me), Thread::startVirtualThread)
                    .join())
            .containsExactly(Optional.of(left), Optional.of(right));
        for (int round = 2; round >= 0; round--) {
          assertThat(rounds.get(round).await())
              .containsExactly(
                  Optional.of(100 * round + 10 * left + 1), Optional.of(100 * round + 10 * right));
        }
        ring.communicator().send(MpiType.INT, -7, right, 0);
        assertThat(any.await()).isEqualTo(-7);
      }
    }

    private static void survivesABlockThatIsTooLong(Communicator world) {
      if (world.size() != 2) {
        return;
      }
      int me = world.rank();
      try (Graph pair = world.graph(List.of(1 - me, 1 - me))) {
        MpiBuffer<Integer> send = MpiBuffer.of(new int[4 - 2 * me]);
        MpiBuffer<Integer> receive = MpiBuffer.of(new int[4 - 2 * me]);
        if (me == 0) {
          pair.neighborAllToAll(send, receive);
        } else {
          assertThatExceptionOfType(MpiCallException.class)
              .isThrownBy(() -> pair.neighborAllToAll(send, receive))
              .withMessageContaining("MPI_ERR_TRUNCATE");
        }
        assertThat(pair.neighborAllToAll(MpiType.INT, List.of(me, 10 + me)))
            .containsExactly(Optional.of(1 - me), Optional.of(11 - me));
      }
    }

    private static void outliveTheirClosedGraph(Communicator world) {
      Request<List<Optional<Integer>>> pending;
      try (Graph ring = world.graph(List.of((world.rank() + 1) % world.size()))) {
        pending = ring.neighborAllGatherAsync(MpiType.INT, world.rank());
      }
      assertThat(pending.await())
          .containsExactly(Optional.of(Math.floorMod(world.rank() - 1, world.size())));
    }
  }
}
