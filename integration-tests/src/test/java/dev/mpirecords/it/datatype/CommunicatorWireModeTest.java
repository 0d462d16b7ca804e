package dev.mpirecords.it.datatype;

import static dev.mpirecords.it.support.Particle.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.WireMode;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.it.support.Buffers;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Each test uses both modes in turn, and the rows give the job each of them. */
class CommunicatorWireModeTest {
  private static final MpiType<Particle> PARTICLE = MpiType.of(Particle.class);

  private final List<Communicator> communicators = new ArrayList<>();
  private Communicator world;
  private int rank;
  private int peer;

  @BeforeEach
  void duplicateInEachMode(Communicator all) {
    assertThat(all.size()).isEqualTo(2);
    world = all;
    rank = all.rank();
    peer = 1 - rank;
    for (WireMode mode : WireMode.values()) {
      communicators.add(all.duplicate(mode));
      assertThat(communicators.getLast().wireMode()).isEqualTo(mode);
    }
  }

  @AfterEach
  void closeThem() {
    communicators.forEach(Communicator::close);
  }

  /** Goes round twice, so that what one mode has cached meets the other. */
  private void inEachMode(Consumer<Communicator> test) {
    communicators.forEach(test);
    communicators.forEach(test);
  }

  private static long particleBytes(Communicator on) {
    return on.wireMode() == WireMode.BYTES ? 64 : 57;
  }

  private static MpiBuffer<Particle> particles(boolean onHeap, int... numbers) {
    MpiBuffer<Particle> buffer = Buffers.of(PARTICLE, numbers.length, onHeap);
    for (int i = 0; i < numbers.length; i++) {
      buffer.set(i, numbered(numbers[i]));
    }
    return buffer;
  }

  private static void assertHolds(MpiBuffer<Particle> buffer, int... numbers) {
    assertThat(LongStream.range(0, buffer.count()).mapToObj(buffer::get))
        .containsExactlyElementsOf(Arrays.stream(numbers).mapToObj(Particle::numbered).toList());
  }

  private void exchangeAList(Communicator on) {
    int other = (on.rank() + 1) % on.size();
    Request<?> send = on.sendAsync(PARTICLE.list(), List.of(numbered(1), numbered(2)), other, 0);
    Status probed = on.probe(other, 0);
    MpiBuffer<Particle> buffer = particles(false, 0, 0, 0);
    Status received = on.receive(buffer, other, 0);
    send.await();
    for (Status status : List.of(probed, received)) {
      assertThat(status.bytes()).isEqualTo(2 * particleBytes(on));
      assertThat(status.count(PARTICLE)).isEqualTo(2);
    }
    assertHolds(buffer, 1, 2, 0);
  }

  @MpiTest
  void messagesHavePaddingOnlyOnACommunicatorInBytesMode() {
    assertThat(world.wireMode()).isEqualTo(Mpi.wireMode());
    inEachMode(
        on -> {
          on.verify(PARTICLE);
          exchangeAList(on);
          exchangeAList(world);
          Request<Particle> value = on.receiveAsync(PARTICLE, peer, 1);
          on.send(particles(true, rank), peer, 1);
          assertThat(value.await()).isEqualTo(numbered(peer));
          assertThat(on.receive(particles(false, 0), Communicator.PROC_NULL, 1).bytes()).isZero();
        });
  }

  @MpiTest
  void whatIsMadeFromACommunicatorHasItsMode() {
    for (Communicator parent : communicators) {
      try (CartesianGrid grid = parent.cartesian(new int[] {2, 1}, new boolean[2])) {
        for (Communicator child :
            List.of(
                parent.duplicate(),
                parent.split(0, rank),
                parent.splitBySharedMemory(),
                parent.create(parent.group()).orElseThrow(),
                grid.subgrid(true, false).communicator(),
                grid.communicator(),
                Communicator.wrap(parent.handle()))) {
          assertThat(child.wireMode()).isEqualTo(parent.wireMode());
          exchangeAList(child);
          child.close();
        }
      }
    }
  }

  @MpiTest
  void collectivesAndReductionsFollowTheMode() {
    Op<Particle> digits = Op.of((a, b) -> numbered(10 * a.id() + b.id()));
    Op<List<Particle>> joined = Op.of((a, b) -> Stream.concat(a.stream(), b.stream()).toList());
    inEachMode(
        on -> {
          Particle own = numbered(rank + 1);
          List<Particle> both = List.of(numbered(1), numbered(2));
          assertThat(on.allGather(PARTICLE, own)).isEqualTo(both);
          assertThat(on.broadcast(PARTICLE.list(), rank == 0 ? both : null, 0)).isEqualTo(both);
          assertThat(on.allReduce(PARTICLE, own, digits)).isEqualTo(numbered(12));
          assertThat(on.allReduce(PARTICLE.list(), List.of(own), joined)).isEqualTo(both);

          MpiBuffer<Particle> buffer = particles(false, rank + 1, rank + 3);
          on.allReduceInPlaceAsync(buffer, digits).await();
          assertHolds(buffer, 12, 34);
          on.allToAll(particles(true, rank, rank + 2), buffer);
          assertHolds(buffer, 2 * rank, 2 * rank + 1);

          if (on.wireMode() == WireMode.BYTES) {
            double[] most = {rank == 0 ? Double.NaN : 1, rank == 1 ? Double.NaN : 1};
            on.allReduceInPlace(MpiBuffer.of(most), Op.max());
            assertThat(most).containsExactly(Double.NaN, Double.NaN);
          }
        });
  }

  @MpiTest
  void oneOverlayServesBothModes() {
    try (Datatype everyOther = Datatype.of(PARTICLE).vector(2, 1, 2)) {
      for (boolean onHeap : new boolean[] {false, true}) {
        MpiBuffer<Particle> source = particles(onHeap, 1, 2, 3);
        MpiData sent = everyOther.over(source);
        inEachMode(
            on -> {
              MpiBuffer<Particle> plain = particles(false, 0, 0);
              assertThat(on.sendReceive(sent, peer, 0, plain, peer, 0).bytes())
                  .isEqualTo(2 * particleBytes(on));
              assertHolds(plain, 1, 3);

              MpiBuffer<Particle> spread = particles(onHeap, 7, 8, 9);
              on.sendReceive(plain, peer, 0, everyOther.over(spread), peer, 0);
              assertHolds(spread, 1, 8, 3);

              MpiBuffer<Particle> gathered = particles(onHeap, 0, 0, 0, 0);
              on.allGather(sent, gathered);
              assertHolds(gathered, 1, 3, 1, 3);

              var some = PARTICLE.select("id", "kind");
              MpiBuffer<Particle> target = particles(onHeap, 0, 0, 0);
              Status status =
                  on.sendReceive(some.over(source), peer, 0, some.over(target), peer, 0);
              assertThat(status.bytes()).isEqualTo(on.wireMode() == WireMode.BYTES ? 3 * 8 : 3 * 5);
              assertThat(target.get(2).kind()).isEqualTo((byte) 3);
              assertThat(target.get(2).position()).isEqualTo(numbered(0).position());
            });
      }
    }
  }

  @MpiTest
  void anOverlayWithNoRoomForItsPaddingIsRefusedOnlyInBytesMode() {
    MpiData tight = Datatype.of(PARTICLE).over(Buffers.of(MpiType.BYTE, 61, false));
    inEachMode(
        on -> {
          if (on.wireMode() == WireMode.DATATYPE) {
            assertThat(on.sendReceive(particles(false, 1), peer, 0, tight, peer, 0).bytes())
                .isEqualTo(57);
            return;
          }
          for (Runnable call :
              List.<Runnable>of(
                  () -> on.send(tight, peer, 0),
                  () -> on.receiveAsync(tight, peer, 0),
                  () -> on.persistentReceive(tight, peer, 0),
                  () -> on.broadcast(tight, 0))) {
            assertThatThrownBy(call::run)
                .isInstanceOf(MpiUsageException.class)
                .hasMessageContainingAll("bytes 0 to 63", "padding", "has 61 bytes");
          }
          on.barrier();
        });
  }

  @MpiTest
  void everyRankHearsOfDifferentModesOrANull() {
    assertThatThrownBy(() -> world.duplicate(rank == 0 ? WireMode.BYTES : WireMode.DATATYPE))
        .isInstanceOf(MpiMismatchException.class)
        .hasMessageContaining("rank 0 has BYTES and rank 1 has DATATYPE");
    assertThatThrownBy(() -> world.duplicate(rank == 0 ? WireMode.BYTES : null))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("rank 1 has null");
    assertThatThrownBy(() -> world.duplicate(null))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("ranks 0-1 have null");
    exchangeAList(world);
  }

  @MpiTest(jvmArgs = "-Dmpirecords.checked=true")
  void checkedModeFollowsTheModeToo() {
    messagesHavePaddingOnlyOnACommunicatorInBytesMode();
    whatIsMadeFromACommunicatorHasItsMode();
    collectivesAndReductionsFollowTheMode();
    oneOverlayServesBothModes();
    anOverlayWithNoRoomForItsPaddingIsRefusedOnlyInBytesMode();
    everyRankHearsOfDifferentModesOrANull();
  }
}
