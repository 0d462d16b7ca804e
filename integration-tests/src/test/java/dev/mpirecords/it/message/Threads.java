package dev.mpirecords.it.message;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Runs a part of a test on another thread. */
final class Threads {
  private Threads() {}

  static <T> FutureTask<T> start(boolean virtual, Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    (virtual ? Thread.ofVirtual() : Thread.ofPlatform()).start(task);
    return task;
  }

  /** Returns once the thread is in a downcall, or is waiting for a request or another thread. */
  static void awaitBlocked(Thread thread) throws InterruptedException {
    while (Arrays.stream(thread.getStackTrace())
        .map(frame -> frame.getClassName().replaceAll(".*\\.", ""))
        .noneMatch(
            List.of(
                    "MessageCalls",
                    "CollectiveCalls",
                    "ReductionCalls",
                    "Waiting",
                    "BlockingCallPool")
                ::contains)) {
      assertThat(thread.isAlive()).isTrue();
      Thread.sleep(1);
    }
  }
}
