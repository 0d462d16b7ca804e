package dev.mpirecords.it.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.MpiSettings;
import dev.mpirecords.Request;
import dev.mpirecords.ThreadLevel;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("per-library")
class ThreadLevelTest {
  private static void isForbidden(Runnable call) {
    assertThatThrownBy(call::run)
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("mpirecords.threads");
  }

  private static void onAnotherThread(Runnable call) {
    CompletableFuture.runAsync(call, Thread.ofVirtual()::start).join();
  }

  /** Rank 0 is funneled and rank 1 serialized. */
  static final class Restricted {
    static void main(String[] args) {
      ThreadLevel level = ThreadLevel.valueOf(args[0]);
      Path refused = Path.of(args[1]);
      Mpi.run(
          MpiSettings.defaults().withThreads(level),
          world -> {
            int other = 1 - world.rank();
            isForbidden(() -> world.receiveAsync(MpiType.INT, other, 1));
            int[] cell = new int[1];
            Request<?> receive = world.receiveAsync(MpiBuffer.of(cell), other, 1);
            isForbidden(() -> receive.toFuture().join());
            isForbidden(receive::inBackground);
            world.send(MpiType.INT, 10 + world.rank(), other, 1);
            receive.await();
            assertThat(cell).containsExactly(10 + other);

            if (level == ThreadLevel.FUNNELED) {
              onAnotherThread(() -> isForbidden(() -> world.send(MpiType.INT, 0, other, 1)));
              while (!Files.exists(refused)) {
                Thread.sleep(5);
              }
              world.send(MpiType.INT, 5, other, 2);
            } else {
              overlapWithAReceive(world, refused);
            }
            assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("mpi-emissary"));
          });
    }

    private static void overlapWithAReceive(Communicator world, Path refused) throws Exception {
      CompletableFuture<Integer> received = new CompletableFuture<>();
      Thread receiver =
          Thread.ofPlatform().start(() -> received.complete(world.receive(MpiType.INT, 0, 2)));
      while (Arrays.stream(receiver.getStackTrace())
          .noneMatch(frame -> frame.getMethodName().matches("match|receiveShort"))) {
        Thread.sleep(5);
      }
      isForbidden(() -> world.tryProbe(0, 3));
      Files.createFile(refused);
      assertThat(received.join()).isEqualTo(5);
      assertThat(world.tryProbe(0, 3)).isEmpty();
    }
  }

  @Test
  void whatALevelForbidsIsAnExceptionThatNamesTheSetting(@TempDir Path folder) {
    String flag = folder.resolve("refused").toString();
    Job.of(1, Program.java(Restricted.class, "FUNNELED", flag))
        .and(1, Program.java(Restricted.class, "SERIALIZED", flag))
        .run()
        .assertSuccess();
  }
}
