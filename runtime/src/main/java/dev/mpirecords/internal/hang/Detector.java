package dev.mpirecords.internal.hang;

import dev.mpirecords.internal.ffi.call.CollectiveCalls;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.hang.Judge.Verdict;
import dev.mpirecords.internal.request.Waiting;
import dev.mpirecords.internal.session.Blocker;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorRegistry;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.Need;
import dev.mpirecords.internal.session.Shutdown;
import dev.mpirecords.internal.session.Waiter;
import java.time.Duration;
import java.util.List;

/**
 * Strict mode's thread on each rank. It goes past the gate: it must work at every thread level, and
 * after the gate has shut, since a rank in {@code Mpi.finish} may be part of a deadlock.
 */
final class Detector {
  private static final Duration TICK = Duration.ofSeconds(1).dividedBy(Lookout.TICKS_PER_SECOND);

  /** In place of a round: the report is out, and no rank need add its own. */
  private static final int ENDING = -1;

  private static final Duration ENDING_SPREADS = TICK.multipliedBy(5);

  private final CommunicatorState everyone;
  private final RankTree tree;
  private final Lookout lookout = new Lookout();
  private final Judge judge = new Judge();
  private final Thread thread = new Thread(null, this::run, "mpi-records-detector", 0, false);
  private volatile int round;

  private Detector(CommunicatorState world) {
    tree = new RankTree(world);
    everyone =
        CommunicatorRegistry.derive(
            world, "strict mode", CommunicatorCalls.duplicate(world.handle()), world.wire());
  }

  /** Collective. */
  static Detector start(CommunicatorState world) {
    Detector detector;
    try (var _ = Waiter.on(() -> List.of(Call.unaided("Mpi.init", "")))) {
      Greeting.exchange(world);
      detector = new Detector(world);
    }
    Shutdown.addHook(Shutdown.Stage.FAREWELL, _ -> detector.finish());
    detector.thread.setDaemon(true);
    detector.thread.start();
    return detector;
  }

  boolean hasEndedJob() {
    return round == ENDING;
  }

  /** A barrier of all ranks that matches none of the program's collectives. */
  void meet(String place) {
    Need need = Need.of(Need.Kind.COLLECTIVE, everyone, 0, everyone.countCollective());
    try (var _ = Waiter.on(new Blocker.Together(new Call(place, "", null, need, List.of())))) {
      CollectiveCalls.barrier(everyone.handle(), false);
    }
  }

  private void finish() {
    if (!Lifecycle.isFinalized()) {
      meet(Shutdown.VERB);
    }
    while (thread.isAlive()) {
      thread.interrupt();
      Waiting.giveWay();
    }
    if (!Lifecycle.isFinalized()) {
      tree.close();
    }
  }

  private void run() {
    try {
      while (!Lifecycle.isFinalized()) {
        try {
          tick();
        } catch (OutOfMemoryError _) {
          // There may be room at the next tick.
        }
        Thread.sleep(TICK);
      }
    } catch (InterruptedException _) {
      // MPI is finishing.
    }
  }

  private void tick() throws InterruptedException {
    lookout.tick().ifPresent(tree::post);
    tree.exchange().forEach(judge::hear);
    Verdict verdict = judge.deliberate().orElse(null);
    if (verdict != null) {
      System.out.flush();
      System.err.print(verdict.report());
    }
    if (verdict != null && verdict.certain()) {
      endJob();
    }
    if (everyone.rank() == 0 && judge.round() != tree.round()) {
      tree.announce(judge.round());
    }
    if (tree.round() != round) {
      round = tree.round();
      lookout.ask(round);
    }
  }

  private void endJob() throws InterruptedException {
    round = ENDING;
    try {
      tree.announce(ENDING);
      Thread.sleep(ENDING_SPREADS);
    } finally {
      Lifecycle.abort(1);
      Runtime.getRuntime().halt(1);
    }
  }
}
