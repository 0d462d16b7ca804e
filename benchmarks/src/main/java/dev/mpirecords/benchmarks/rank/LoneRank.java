package dev.mpirecords.benchmarks.rank;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mailbox;
import dev.mpirecords.Mpi;
import dev.mpirecords.Request;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * One rank alone, so that a spinning caller and the emissary each have a core: messages to itself
 * through a mailbox, and the CPU time of an idle emissary.
 */
public final class LoneRank {
  private static final MethodHandle DIRECT = NativeCode.test("echo_directly", JAVA_INT);
  private static final MethodHandle MAILBOX =
      NativeCode.test("echo_through_mailbox", ADDRESS, JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT);

  private static final class Echo implements Contender {
    private final IntPredicate batch;
    private boolean right = true;

    Echo(IntPredicate batch) {
      this.batch = batch;
    }

    @Override
    public void run(int turns) {
      right &= batch.test(turns);
    }

    @Override
    public boolean finish() {
      return right;
    }
  }

  private LoneRank() {}

  public static void main(String[] arguments) {
    Mpi.run(
        world -> {
          try (Arena arena = Arena.ofShared()) {
            useMailbox(world, arena);
          }
          idle(world, "NOTHING");
          Request<Integer> pending = world.receiveAsync(MpiType.INT, 0, 1);
          idle(world, "RECEIVE");
          pending.cancel();
        });
  }

  private static void useMailbox(Communicator world, Arena arena) throws Exception {
    MemorySegment slots = arena.allocate(Mailbox.byteSize(64), 64);
    MemorySegment cells = arena.allocate(2 * Long.BYTES, 64);
    try (Mailbox mailbox = Mailbox.open(slots)) {
      mailbox.expose(cells);
      int comm = mailbox.register(world);
      int type = mailbox.register(MpiType.LONG);
      // In MPICH, a blocking send to oneself waits for its receive, in C too.
      if (Mpi.libraryVersion().contains("Open MPI")) {
        new Race(world, "self", 200)
            .add("DIRECT", new Echo(turns -> NativeCode.passes(DIRECT, turns)))
            .add(
                "MAILBOX",
                new Echo(turns -> NativeCode.passes(MAILBOX, slots, comm, type, cells, turns)))
            .run();
      }
      idle(world, "MAILBOX");
    }
  }

  private static void idle(Communicator world, String name) throws InterruptedException {
    // The emissary's naps reach their full length within this time.
    Thread.sleep(350);
    EmissaryClock clock = new EmissaryClock();
    Thread.sleep(500);
    Race.report(world, "idle", name, List.of(clock.percent()));
  }
}
