package dev.mpirecords.it.message;

import static dev.mpirecords.it.message.Ring.PARTICLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;

/** Memory that a call uses stays open, and belongs to no one thread. */
@Tag("per-library")
class ClosedMemoryTest {
  private static final int LONGS = 1 << 18;

  @MpiTest(ranks = 1)
  void aBufferCannotBeClosedWhileAWrappingOfItsSegmentIsInUse(Communicator world) {
    MpiBuffer<Double> owner = MpiType.DOUBLE.allocate(4);
    Request<Status> receive =
        world.receiveAsync(MpiType.LONG.wrap(owner.segment().asSlice(8, 8)), 0, 1);
    assertThatThrownBy(owner::close)
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("still using");
    world.send(MpiType.LONG, Double.doubleToLongBits(2.5), 0, 1);
    receive.await();
    assertThat(owner.get(1)).isEqualTo(2.5);
    owner.close();
  }

  /** Rank 0 blocks in a call, until rank 1 makes the call that answers it. */
  private static void staysOpen(
      Communicator world, Consumer<MpiBuffer<Long>> call, Consumer<MpiBuffer<Long>> answer)
      throws Exception {
    for (Thread.Builder threads : List.of(Thread.ofPlatform(), Thread.ofVirtual())) {
      MpiBuffer<Long> buffer;
      try (Arena arena = Arena.ofShared()) {
        buffer = MpiType.LONG.wrap(arena.allocate(ValueLayout.JAVA_LONG, LONGS));
        if (world.rank() == 0) {
          FutureTask<?> blocked = new FutureTask<>(() -> call.accept(buffer), null);
          Threads.awaitBlocked(threads.start(blocked));
          assertThatThrownBy(arena::close).isInstanceOf(IllegalStateException.class);
          world.send(MpiType.INT, 0, 1, 9);
          blocked.get();
        } else {
          world.receive(MpiType.INT, 0, 9);
          answer.accept(buffer);
        }
      }
      assertThatThrownBy(() -> world.send(buffer, 0, 1)).isInstanceOf(MpiUsageException.class);
    }
  }

  @MpiTest
  void aSharedArenaCannotBeClosedDuringABlockingCall(Communicator world) throws Exception {
    MpiBuffer<Long> other = MpiBuffer.of(new long[LONGS]);
    staysOpen(world, data -> world.receive(data, 1, 1), data -> world.send(data, 0, 1));
    staysOpen(world, data -> world.sendSynchronous(data, 1, 1), data -> world.receive(data, 0, 1));
    staysOpen(
        world,
        data -> world.sendReceive(data, 1, 1, other, 1, 1),
        data -> world.sendReceive(data, 0, 1, data, 0, 1));
    staysOpen(
        world,
        data -> world.receive(Datatype.of(MpiType.LONG).over(data, LONGS), 1, 1),
        data -> world.send(data, 0, 1));
    staysOpen(world, data -> world.broadcast(data, 1), data -> world.broadcast(data, 1));
    staysOpen(
        world,
        data -> world.allReduce(data, other, Op.sum()),
        data -> world.allReduce(data, other, Op.sum()));
  }

  private static void aFutureFillsConfinedMemory(Communicator world) {
    if (world.rank() == 0) {
      world.send(PARTICLE, Particle.numbered(5), 1, 1);
      return;
    }
    try (Arena arena = Arena.ofConfined()) {
      MpiBuffer<Particle> buffer = PARTICLE.wrap(arena.allocate(64, 8));
      // Behind this one, the receive probes first.
      Request<Integer> earlier = world.receiveAsync(MpiType.INT, 0, Receiving.UNUSED_TAG);
      assertThat(world.receiveAsync(buffer, 0, 1).toFuture().join().count()).isOne();
      assertThat(buffer.get(0)).isEqualTo(Particle.numbered(5));
      assertThat(earlier.cancel()).isTrue();
    }
  }

  @MpiTest
  @Tag("transport")
  void aFutureFillsAConfinedArena(Communicator world) {
    aFutureFillsConfinedMemory(world);
  }

  @MpiTest(jvmArgs = "-Dmpirecords.checked=true")
  void aFutureFillsAConfinedArenaInCheckedMode(Communicator world) {
    aFutureFillsConfinedMemory(world);
  }
}
