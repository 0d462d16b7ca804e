package dev.mpirecords.it.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.PersistentRequest;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.internal.request.Operation;
import dev.mpirecords.it.support.Buffers;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Rank 0 stays out of MPI while a request ends. If nothing drives it, the time limit passes. */
@Tag("per-library")
@Tag("transport")
class BackgroundTest {
  private static final String CHECKED = "-Dmpirecords.checked=true";
  private static final MpiType<Particle> PARTICLE = MpiType.of(Particle.class);
  private static final int PARTICLES = 20_000;

  @TempDir Path folder;
  private Communicator world;
  private int step;

  @BeforeEach
  void keepTheWorld(Communicator all) {
    assertThat(all.size()).isEqualTo(2);
    world = all;
  }

  private <T> T finishUnattended(Request<T> request) throws IOException, InterruptedException {
    Path finished = folder.resolve("finished" + step++);
    if (world.rank() == 1) {
      request.await();
      Files.createFile(finished);
    } else {
      assertThat(request.inBackground().inBackground()).isSameAs(request);
      // Unlike test, isDone does not poll.
      while (!Files.exists(finished) || !((Operation<T>) request).isDone()) {
        Thread.sleep(1);
      }
    }
    return request.await();
  }

  @MpiTest
  void collectivesEndWithNoCallByTheUser() throws Exception {
    int count = 2 << 20;
    MpiBuffer<Double> sums = Buffers.of(MpiType.DOUBLE, count, false);
    sums.set(count - 1, world.rank() + 1.5);
    finishUnattended(world.allReduceInPlaceAsync(sums, Op.sum()));
    assertThat(sums.get(count - 1)).isEqualTo(4);

    MpiBuffer<Particle> all = Buffers.of(PARTICLE, 2 * PARTICLES, true);
    all.set((long) world.rank() * PARTICLES, Particle.numbered(world.rank() + 1));
    finishUnattended(world.allGatherInPlaceAsync(all));
    assertThat(List.of(all.get(0), all.get(PARTICLES)))
        .containsExactly(Particle.numbered(1), Particle.numbered(2));

    assertThat(finishUnattended(world.allGatherAsync(MpiType.INT, world.rank())))
        .containsExactly(0, 1);
    finishUnattended(world.barrierAsync());
  }

  @MpiTest
  void sendsReceivesAndPersistentRoundsEndWithNoCallByTheUser() throws Exception {
    List<Particle> list = IntStream.range(0, PARTICLES).mapToObj(Particle::numbered).toList();
    int peer = 1 - world.rank();
    for (boolean sends : new boolean[] {peer == 1, peer == 0}) {
      if (sends) {
        finishUnattended(world.sendAsync(PARTICLE.list(), list, peer, 1));
      } else {
        assertThat(finishUnattended(world.receiveAsync(PARTICLE.list(), peer, 1))).isEqualTo(list);
      }
      MpiBuffer<Particle> buffer = Buffers.of(PARTICLE, PARTICLES, false);
      try (PersistentRequest<?> rounds =
          sends
              ? world.persistentSend(buffer, peer, 2)
              : world.persistentReceive(buffer, peer, 2)) {
        for (int round = 1; round <= 2; round++) {
          buffer.set(PARTICLES - 1, Particle.numbered(sends ? round : 0));
          finishUnattended(rounds.start());
          assertThat(buffer.get(PARTICLES - 1)).isEqualTo(Particle.numbered(round));
        }
      }
    }
  }

  @MpiTest
  void aUsersOpRunsButNotOnTheEmissary() throws Exception {
    Set<String> threads = ConcurrentHashMap.newKeySet();
    Op<Long> sum =
        Op.commutative(
            (a, b) -> {
              threads.add(Thread.currentThread().getName());
              return a + b;
            });
    MpiBuffer<Long> numbers = Buffers.of(MpiType.LONG, 100_000, false);
    numbers.set(99_999, world.rank() + 20L);
    finishUnattended(world.allReduceInPlaceAsync(numbers, sum));

    assertThat(numbers.get(99_999)).isEqualTo(41);
    assertThat(threads).doesNotContain("mpi-emissary");
  }

  @MpiTest(jvmArgs = CHECKED)
  void checkedModeAdvancesToo() throws Exception {
    collectivesEndWithNoCallByTheUser();
    sendsReceivesAndPersistentRoundsEndWithNoCallByTheUser();
    aUsersOpRunsButNotOnTheEmissary();
  }

  @MpiTest
  void aRequestCanStillBeCancelledFailOrGiveAFuture() {
    int self = world.rank();
    Request<Status> unwanted = world.receiveAsync(Buffers.of(PARTICLE, 1, false), self, 3);
    assertThat(unwanted.inBackground().cancel()).isTrue();
    assertThat(unwanted.inBackground()).isSameAs(unwanted);

    Request<Long> misfit = world.receiveAsync(MpiType.LONG, self, 4).inBackground();
    Request<Integer> fit = world.receiveAsync(MpiType.INT, self, 4).inBackground();
    world.send(MpiType.INT, 1, self, 4);
    world.send(MpiType.INT, 2, self, 4);
    assertThatThrownBy(misfit::await).isInstanceOf(MpiMismatchException.class);
    assertThat(fit.toFuture().join()).isEqualTo(2);
    assertThat(fit.inBackground().await()).isEqualTo(2);
  }
}
