package dev.mpirecords.internal.session;

import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.launch.ExitCall;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Ends the job when a rank leaves it without finishing MPI. Left to themselves, some launchers
 * report success, and others let the remaining ranks wait for ever.
 */
public final class EarlyExit {
  /** How long the program's own shutdown hooks get, one of which may finish MPI. */
  private static final Duration HOOKS_PATIENCE = Duration.ofSeconds(30);

  private static final long POLL_NANOS = 5_000_000;
  private static final String COMMUNICATING =
      "dev.mpirecords.internal.(session|request|check|message|collective|reduce|topology|device)\\..*";

  private final int size;

  private final Runnable onSignal;

  /**
   * Nobody waits for a rank that is alone, and native code that started MPI ends it its own way.
   */
  private final boolean endsJob;

  private EarlyExit(int size, Runnable onSignal) {
    this.size = size;
    this.onSignal = onSignal;
    endsJob = size > 1 && Session.isOursToFinish();
  }

  /**
   * Call it on the thread that started MPI.
   *
   * @param onSignal runs if the process is told to terminate
   */
  public static void watch(int worldSize, Runnable onSignal) {
    EarlyExit guard = new EarlyExit(worldSize, onSignal);
    ExitCall.Listener calls = guard.endsJob ? new ExitCall.Listener() : null;
    try {
      Runtime.getRuntime().addShutdownHook(guard.new Hook(calls));
    } catch (IllegalStateException startedByAHook) {
      return;
    }
    if (calls == null) {
      return;
    }
    calls.start();
    Thread starter = Thread.currentThread();
    guard.watch(starter);
    if (!isMain(starter)) {
      Thread.getAllStackTraces().keySet().stream().filter(EarlyExit::isMain).forEach(guard::watch);
    }
  }

  private static boolean isMain(Thread thread) {
    return thread.getName().equals("main");
  }

  /** While another thread lives, such as a pool's, this one's death starts no shutdown. */
  private void watch(Thread thread) {
    Thread.UncaughtExceptionHandler earlier = thread.getUncaughtExceptionHandler();
    thread.setUncaughtExceptionHandler(
        (dying, failure) -> {
          boolean handled =
              earlier.getClass() != ThreadGroup.class
                  || Thread.getDefaultUncaughtExceptionHandler() != null;
          try {
            earlier.uncaughtException(dying, failure);
          } finally {
            // A program may outlive a thread whose failure it handles, but java fails with main.
            if (isMain(dying) || !handled) {
              abortIfUnfinished(
                  "failed in thread \"%s\" before MPI finished: %s"
                      .formatted(dying.getName(), failure),
                  1);
            }
          }
        });
  }

  private void abortIfUnfinished(String what, int exitCode) {
    if (Session.isOursToFinish()) {
      try {
        System.err.print("rank %d of %d %s\n".formatted(Lifecycle.worldRank(), size, what));
      } finally {
        Session.abort(exitCode);
      }
    }
  }

  private final class Hook extends Thread {
    private final ExitCall.@Nullable Listener calls;

    // Published by the start of the thread.
    private Thread exiting = this;
    private List<StackTraceElement> trace = List.of();
    private @Nullable ExitCall call;

    Hook(ExitCall.@Nullable Listener calls) {
      super("mpi-records-exit");
      this.calls = calls;
    }

    /** The JVM calls this on the thread that exits. */
    @Override
    public void start() {
      exiting = currentThread();
      trace = Arrays.asList(exiting.getStackTrace());
      call = calls == null ? null : calls.current();
      super.start();
    }

    @Override
    public void run() {
      List<StackTraceElement> caller =
          trace.stream().dropWhile(frame -> !isMethod(frame, "Runtime", "exit")).toList();
      // What is neither comes from a signal, mostly of a launcher that is ending the job already.
      boolean lastThreadEnded = isMethod(trace.getLast(), "Shutdown", "shutdown");
      if (caller.isEmpty() && !lastThreadEnded) {
        onSignal.run();
        return;
      }
      if (!endsJob) {
        return;
      }
      awaitOtherHooks(lastThreadEnded || call != null);
      if (lastThreadEnded) {
        abortIfUnfinished(
            "ended before MPI finished, so the job ends. Call Mpi.finish on every rank, or use Mpi.run.",
            1);
        return;
      }
      int status = call == null ? 0 : call.status();
      abortIfUnfinished(
          "called System.exit before MPI finished, so the job ends. Exit after Mpi.run or Mpi.finish, or call world.abort(code)."
              + caller.stream().map(frame -> "\n\tat " + frame).collect(Collectors.joining()),
          // The system keeps only the low byte.
          (byte) status == 0 ? 1 : status);
    }

    private static boolean isMethod(StackTraceElement frame, String owner, String name) {
      return frame.getClassName().equals("java.lang." + owner)
          && frame.getMethodName().equals(name);
    }

    private void awaitOtherHooks(boolean canTellHooks) {
      long deadline = System.nanoTime() + HOOKS_PATIENCE.toNanos();
      // The exiting thread starts every hook, and then waits for them.
      while (exiting.getState() != State.WAITING && mayWait(deadline)) {
        LockSupport.parkNanos(POLL_NANOS);
      }
      if (!mayWait(deadline)) {
        return;
      }
      for (Thread other : getAllStackTraces().keySet()) {
        while (couldBeHook(other) && other.isAlive() && mayWait(deadline)) {
          // A hook that waits for slower ranks is on its way to finishing, however long they take.
          if (canTellHooks && isCommunicating(other)) {
            deadline = System.nanoTime() + HOOKS_PATIENCE.toNanos();
          }
          LockSupport.parkNanos(POLL_NANOS);
        }
      }
    }

    private static boolean isCommunicating(Thread thread) {
      return !thread.isDaemon()
          && Arrays.stream(thread.getStackTrace())
              .anyMatch(frame -> frame.getClassName().matches(COMMUNICATING));
    }

    private static boolean mayWait(long deadline) {
      return Session.isOursToFinish() && System.nanoTime() - deadline < 0;
    }

    /** The JVM does not list its hooks. */
    private boolean couldBeHook(Thread other) {
      return !other.equals(this)
          && !other.equals(exiting)
          && (call == null ? !other.isDaemon() : !call.threads().contains(other));
    }
  }
}
