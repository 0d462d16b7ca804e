package dev.mpirecords.it.message;

import static dev.mpirecords.it.message.Ring.PARTICLE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Message;
import dev.mpirecords.PersistentRequest;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Receives that get too much, or are cancelled too late. */
@Tag("per-library")
class FailedReceiveTest {
  private static void heapMemorySurvivesLongMessages(Communicator world) {
    for (int room : new int[] {0, 16, 100_000}) {
      for (int excess : new int[] {1, 2, 3, 5, 64, 4 << 20}) {
        for (Receiving way : List.of(Receiving.ASYNC, Receiving.PERSISTENT)) {
          if (world.rank() == 0) {
            byte[] message = new byte[room + excess];
            Arrays.fill(message, (byte) 7);
            world.send(MpiBuffer.of(message), 1, 1);
            world.send(MpiType.INT, excess, 1, 1);
            continue;
          }
          byte[] memory = new byte[room];
          assertThatThrownBy(() -> way.receive(world, MpiBuffer.of(memory), 0, 1))
              .isInstanceOf(MpiMismatchException.class)
              .hasMessageContainingAll(room + " bytes", "rank 0 (tag 1)", "larger buffer");
          assertThat(memory).isEqualTo(new byte[room]);
          assertThat(world.receive(MpiType.INT, 0, 1)).isEqualTo(excess);
        }
      }
    }
  }

  @MpiTest
  @Tag("transport")
  void aMessageTooLongForHeapMemoryTouchesNothing(Communicator world) {
    heapMemorySurvivesLongMessages(world);
  }

  @MpiTest(jvmArgs = "-Dmpirecords.threads=funneled")
  void aMessageTooLongForHeapMemoryTouchesNothingWithNoBackgroundThread(Communicator world) {
    heapMemorySurvivesLongMessages(world);
  }

  @MpiTest
  @Tag("transport")
  void oneValueIsRefusedAtEveryOtherSizeAndTheNextArrives(Communicator world) {
    for (int bytes :
        new int[] {0, 7, 9, 16, 4091, 4092, 4093, 4094, 4095, 4096, 4097, 100_000, 4 << 20}) {
      for (int source : new int[] {0, Communicator.ANY_SOURCE}) {
        if (world.rank() == 0) {
          world.sendSynchronous(MpiBuffer.of(new byte[bytes]), 1, 1);
          world.send(MpiType.LONG, (long) bytes, 1, 2);
          continue;
        }
        assertThatThrownBy(
                () -> world.receive(MpiType.LONG, source, source == 0 ? 1 : Communicator.ANY_TAG))
            .isInstanceOf(MpiMismatchException.class)
            .hasMessageContainingAll(
                bytes <= 4092 ? bytes + " bytes" : "bytes",
                "from rank 0 (tag 1)",
                "is 8 bytes",
                "dropped");
        assertThat(world.receiveMessage(MpiType.LONG, source, Communicator.ANY_TAG))
            .isEqualTo(new Message<>((long) bytes, 0, 2));
      }
    }
  }

  @MpiTest
  void aPersistentReceiveThatFailedCanBeStartedAgainAndClosed(Communicator world) {
    if (world.rank() == 0) {
      for (int length : new int[] {2, 1, 2}) {
        world.send(MpiType.INT.list(), Collections.nCopies(length, 40 + length), 1, 1);
      }
      return;
    }
    // Open MPI may write past the end, so the slice has room behind it.
    try (MpiBuffer<Integer> memory = MpiType.INT.allocate(4)) {
      int handles = OwnedHandle.liveCount();
      try (PersistentRequest<Status> receive = world.persistentReceive(memory.slice(0, 1), 0, 1)) {
        assertThatThrownBy(receive.start()::await).isInstanceOf(MpiException.class);
        assertThat(receive.start().await().count()).isOne();
        assertThat(memory.get(0)).isEqualTo(41);
        assertThatThrownBy(receive.start()::await).isInstanceOf(MpiException.class);
      }
      assertThat(OwnedHandle.liveCount()).isEqualTo(handles);
    }
  }

  /** The sender stays outside MPI until the cancel has returned, so waiting for it would hang. */
  @MpiTest
  @Tag("transport")
  void cancellingAMatchedReceiveDoesNotWaitForItsSender(Communicator world, @TempDir Path folder)
      throws Exception {
    Path returned = folder.resolve("returned");
    try (MpiBuffer<Particle> buffer = PARTICLE.allocate(200_000)) {
      long last = buffer.count() - 1;
      world.barrier();
      if (world.rank() == 0) {
        buffer.set(last, Particle.numbered(5));
        Request<?> sent = world.sendAsync(buffer, 1, 1);
        world.receive(MpiType.INT, 1, 2);
        Files.createFile(folder.resolve("outside"));
        while (!Files.exists(returned)) {
          Thread.sleep(5);
        }
        sent.await();
        return;
      }
      world.probe(0, 1);
      world.send(MpiType.INT, 0, 0, 2);
      while (!Files.exists(folder.resolve("outside"))) {
        world.tryProbe(0, 3);
      }
      Request<Status> matched = world.receiveAsync(buffer, 0, 1);
      boolean cancelled = matched.cancel();
      Files.createFile(returned);
      assertThat(cancelled).isFalse();
      assertThat(matched.await().count()).isEqualTo(buffer.count());
      assertThat(buffer.get(last)).isEqualTo(Particle.numbered(5));
    }
  }
}
