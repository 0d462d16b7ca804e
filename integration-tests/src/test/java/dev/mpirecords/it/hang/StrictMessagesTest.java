package dev.mpirecords.it.hang;

import static dev.mpirecords.type.MpiType.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.Op;
import dev.mpirecords.window.Window;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;

@Tag("per-library")
class StrictMessagesTest {
  private final Programs source = new Programs(StrictMessagesTest.class);

  @MpiTest(strict = true)
  void aSendEndsOnlyWhenItIsReceived(Communicator world) {
    Request<?> send = world.sendAsync(INT, 7, 1 - world.rank(), 0);
    world.barrier();
    boolean ended = send.test();
    world.barrier();

    assertThat(world.receive(INT, 1 - world.rank(), 0)).isEqualTo(7);
    send.await();
    assertThat(ended).isFalse();
  }

  @MpiTest(strict = true)
  void closingNamesTheLineThatSentEachUnreceivedMessage(Communicator world) {
    Communicator own = world.duplicate();
    if (world.rank() == 0) {
      own.send(INT, 7, 1, 4); // unwanted
      own.close();
      return;
    }
    own.probe(0, 4);

    assertThatThrownBy(own::close)
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContainingAll(
            source.withLines("never received (1)", "from rank 0 (tag 4), sent at {unwanted}"));
    assertThatThrownBy(own::barrier).hasMessageContaining("closed");
  }

  private void assertAChangeIsRefused(String call, Function<MpiBuffer<Integer>, Request<?>> start) {
    try (MpiBuffer<Integer> offHeap = INT.allocate(2)) {
      for (MpiBuffer<Integer> buffer : List.of(offHeap, MpiBuffer.of(new int[2]))) {
        start.apply(buffer.slice(0, 1)).await();
        Request<?> request = start.apply(buffer.slice(0, 1));
        buffer.set(1, 5);
        request.await();

        request = start.apply(buffer.slice(0, 1));
        buffer.set(0, 5);
        assertThatThrownBy(request::await)
            .isInstanceOf(MpiUsageException.class)
            .hasMessageContaining("changed the")
            .hasMessageContaining(source.withLines(call)[0]);
      }
    }
  }

  @MpiTest(strict = true)
  void aBufferThatChangesWhileItIsSentFailsItsRequest(Communicator world) {
    int other = 1 - world.rank();
    assertAChangeIsRefused(
        "send(int, destination " + other + ", tag 0) at {send}",
        buffer -> {
          Request<?> send = world.sendAsync(buffer, other, 0); // send
          world.receive(INT, other, 0);
          return send;
        });
    MpiBuffer<Integer> sum = MpiBuffer.of(new int[1]);
    assertAChangeIsRefused(
        "allReduceAsync(int) at {sum}",
        buffer -> world.allReduceAsync(buffer, sum, Op.sum())); // sum
    Window<Integer> window = Window.allocate(world, INT, 1);
    assertAChangeIsRefused("at {put}", buffer -> window.putAsync(buffer, other, 0)); // put
    window.free();
  }

  @MpiTest(strict = true)
  void theRootMustNotChangeWhatItIsBroadcasting(Communicator world) {
    int[] cell = {1};
    Request<?> broadcast = world.broadcastAsync(MpiBuffer.of(cell), 0);

    if (world.rank() == 0) {
      cell[0] = 2;
      assertThatThrownBy(broadcast::await).hasMessageContaining("changed the");
    } else {
      broadcast.await();
    }
  }

  @MpiTest(strict = true)
  void askingAgainForALibrarysDuplicateWaitsForNobody(Communicator world) {
    world.duplicateFor(StrictMessagesTest.class, WireMode.BYTES).close();
    if (world.rank() == 0) {
      world.duplicateFor(StrictMessagesTest.class, WireMode.BYTES).close();
    }

    assertThat(world.allReduce(INT, 1, Op.sum())).isEqualTo(2);
  }

  @MpiTest(strict = true)
  void aBufferMayBeReceivedIntoWhileACopyOfItIsSent(Communicator world) {
    int[] cell = {world.rank()};
    int other = 1 - world.rank();

    world.sendReceive(MpiBuffer.of(cell), other, 0, MpiBuffer.of(cell), other, 0);
    assertThat(cell).containsExactly(other);
    world.allReduceInPlaceAsync(MpiBuffer.of(cell), Op.sum()).await();
    assertThat(cell).containsExactly(1);
  }
}
