package dev.mpirecords.it.hang;

import static dev.mpirecords.type.MpiType.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.it.support.Handles;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** What was sent on a closed communicator must reach none that is made later. */
@Tag("per-library")
@Tag("transport")
class StaleMessageTest {
  private static void assertLaterCommunicatorsAreClean(Communicator world) {
    for (int value = 0; value < 4; value++) {
      try (Communicator next = world.duplicate()) {
        assertThat(next.sendReceive(INT, value, 1 - world.rank(), 0, INT, 1 - world.rank(), 0))
            .isEqualTo(value);
        assertThat(next.broadcast(INT, value, 0)).isEqualTo(value);
      }
    }
  }

  @MpiTest
  void aMessageThatCameBeforeTheCloseIsDropped(Communicator world) {
    try (Communicator first = world.duplicate()) {
      if (world.rank() == 0) {
        first.send(INT, 111, 1, 0);
      } else {
        first.probe(0, 0);
      }
    }
    assertLaterCommunicatorsAreClean(world);
  }

  @MpiTest
  void aMessageThatIsSentAfterTheReceiverHasClosedIsDropped(Communicator world) {
    Communicator first = world.duplicate();
    if (world.rank() == 1) {
      first.close();
    }
    world.barrier();
    if (world.rank() == 0) {
      first.send(INT, 111, 1, 0);
      first.close();
    }
    assertLaterCommunicatorsAreClean(world);
  }

  /** MPICH has room for few more than these. */
  @MpiTest
  void closingMakesRoomAtOnceWhenVeryManyAreOpen(Communicator world) {
    List<Communicator> open = Stream.generate(Mpi.self()::duplicate).limit(1_960).toList();
    int before = Handles.settled(world);

    open.getLast().close();
    int after = OwnedHandle.liveCount();
    open.forEach(Communicator::close);
    assertThat(after).isEqualTo(before - 1);
  }

  @MpiTest
  void theDataOfACollectiveThatOneRankRefusedIsNeverDelivered(Communicator world) {
    try (Communicator first = world.duplicate()) {
      if (world.rank() == 0) {
        first.broadcast(MpiBuffer.of(new int[] {111}), 0);
      } else {
        assertThatThrownBy(() -> first.broadcast(MpiBuffer.of(new int[1]), 9))
            .isInstanceOf(MpiException.class);
      }
    }
    assertLaterCommunicatorsAreClean(world);
    Stream.generate(world::duplicate).limit(100).toList().forEach(Communicator::close);
    assertLaterCommunicatorsAreClean(world);
    world.barrier();
  }
}
