package dev.mpirecords.internal.request;

import dev.mpirecords.internal.session.Waiter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/**
 * Blocks in MPI on behalf of a virtual thread, which parks meanwhile. The async form would not
 * match the other ranks' blocking call (MPI 5.0, section 6.12), and the emissary must stay free.
 * The pool has no bound, since each waiting collective may be what another rank needs first.
 */
public final class BlockingCallPool {
  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          Thread.ofPlatform().name("mpi-records-collective-", 1).daemon().factory());

  private BlockingCallPool() {}

  /** Makes the call on this thread, unless that must park. */
  public static void runParking(Runnable call) {
    if (Waiting.mustPark()) {
      run(call);
    } else {
      call.run();
    }
  }

  /** Has a pooled thread make the calls, and returns at once. */
  public static void start(Runnable calls) {
    THREADS.execute(calls);
  }

  /** Ignores interrupts, which stay set: a collective cannot be given up. */
  public static void run(Runnable call) {
    join(CompletableFuture.runAsync(Waiter.delegate(call), THREADS));
  }

  /** Waits for a pooled thread's call, and throws what that threw. */
  public static void join(CompletableFuture<?> call) {
    try {
      call.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }
}
