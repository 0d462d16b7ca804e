package dev.mpirecords.internal.session;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.UnclosedBuffers;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Ends MPI in the one safe order. A part that has something to end adds a hook when it starts. */
public final class Shutdown {
  /** When a hook runs. Handles are freed and MPI is finalized just before the last stage. */
  public enum Stage {
    /** Whatever would start more requests. */
    SERVERS,
    REQUESTS,
    /** Outside the gate, and only if MPI holds no request. */
    THREADS,
    /** What all ranks free together. The gate is shut, so no other thread is inside MPI. */
    WINDOWS,
    /** The last use of MPI. */
    FAREWELL,
    /** MPI has finished. */
    ENDED
  }

  /** What the program left pending: requests that have now ended, and what MPI still holds. */
  public record Leftovers(List<String> dropped, List<String> stuck) {}

  private record Hook(Stage stage, Consumer<Leftovers> action) {}

  public static final String VERB = "Mpi.finish";

  private static final int MOST_LISTED = 10;
  private static final List<Hook> HOOKS = new CopyOnWriteArrayList<>();

  private Shutdown() {}

  /** If MPI fails to finish, the next try runs the hook again. */
  public static void addHook(Stage stage, Consumer<Leftovers> action) {
    HOOKS.add(new Hook(stage, action));
  }

  private static void runHooks(Stage stage, Leftovers leftovers) {
    for (Hook hook : HOOKS) {
      if (hook.stage() == stage) {
        hook.action().accept(leftovers);
      }
    }
  }

  public static void run() {
    Leftovers leftovers = new Leftovers(new ArrayList<>(), new ArrayList<>());
    Gate.enter(VERB);
    try {
      runHooks(Stage.SERVERS, leftovers);
      runHooks(Stage.REQUESTS, leftovers);
    } finally {
      Gate.exit();
    }
    UnclosedBuffers.report(Lifecycle.worldRank());
    List<String> pending = new ArrayList<>(leftovers.stuck());
    pending.addAll(leftovers.dropped());
    // Finalizing while MPI still holds a request could hang, so then the report comes instead.
    if (leftovers.stuck().isEmpty()) {
      runHooks(Stage.THREADS, leftovers);
      Gate.shut();
      runHooks(Stage.WINDOWS, leftovers);
      runHooks(Stage.FAREWELL, leftovers);
      try (var _ = Waiter.on(new Blocker.Together(Call.unaided(VERB, "")))) {
        Lifecycle.finish();
      }
      runHooks(Stage.ENDED, leftovers);
    }
    if (!pending.isEmpty()) {
      throw new MpiUsageException(
          "rank %d came to the end with requests pending (%d): %s%s. Await or cancel every request first."
              .formatted(
                  Lifecycle.worldRank(),
                  pending.size(),
                  String.join("; ", pending.subList(0, Math.min(pending.size(), MOST_LISTED))),
                  pending.size() > MOST_LISTED ? "; and more" : ""));
    }
  }
}
