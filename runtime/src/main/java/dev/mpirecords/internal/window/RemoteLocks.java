package dev.mpirecords.internal.window;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.reduce.PrimitiveOp;
import dev.mpirecords.internal.request.Waiting;
import dev.mpirecords.internal.session.Blocker;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.Need;
import dev.mpirecords.internal.session.Waiter;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Spin locks in a window's own memory. MPI's locks would cover a whole rank, and cannot be taken
 * while the window is open to all.
 *
 * <p>A lock is an int that is only ever swapped, since MPI promises atomicity among calls with the
 * same op. It is not a queue, which would make every rank wait for one that has no core. Threads
 * first take a lock of their own process, so that just one of them spins.
 */
final class RemoteLocks {
  private static final int FREE = 0;
  private static final int HELD = 1;

  /** Held, and somebody has waited long, so the holder must not take it straight back. */
  private static final int WANTED = 2;

  private static final long PATIENCE_NANOS = 1_000_000;
  private static final long NAP_NANOS = 50_000;

  private static final ThreadLocal<Boolean> UPDATING = new ThreadLocal<>();

  private final NativeWindow window;
  private final PrimitiveOp swap = PrimitiveOp.replace(Primitive.INT32);
  private final ReentrantLock[] turns;

  /** A thread may hold one lock of each instance, if all take them in the same order. */
  RemoteLocks(NativeWindow window, int threadsAtOnce) {
    this.window = window;
    turns = new ReentrantLock[threadsAtOnce];
    Arrays.setAll(turns, _ -> new ReentrantLock());
  }

  /** Says whether this thread is running a user's function under a lock. */
  static void setUpdating(boolean updating) {
    UPDATING.set(updating);
  }

  /** Refuses a verb that could wait for a rank which is waiting for this thread's lock. */
  static void requireNoUpdate(String verb) {
    if (Boolean.TRUE.equals(UPDATING.get())) {
      throw new MpiUsageException(
          verb
              + " was called inside the function of an update, where it could wait for ever. Call it before or after the update.");
    }
  }

  /** Ignores interrupts, which stay set. */
  void lock(int rank, long offset) {
    ReentrantLock turn = turnOf(rank, offset);
    if (!turn.tryLock()) {
      try (var _ = Waiter.on(holder(rank))) {
        turn.lock();
      }
    }
    try {
      if (swap(HELD, rank, offset) != FREE) {
        try (var _ = Waiter.on(holder(rank))) {
          contend(rank, offset);
        }
      }
    } catch (RuntimeException | Error e) {
      turn.unlock();
      throw e;
    }
  }

  /** Nothing records who holds a lock, so it may be any of the window's ranks. */
  private Blocker holder(int rank) {
    return () ->
        List.of(
            new Call(
                "a lock",
                window.type() + " on rank " + rank,
                window.state,
                Need.of(Need.Kind.LOCK, window.state, 0, 0),
                List.of()));
  }

  private void contend(int rank, long offset) {
    long start = System.nanoTime();
    int mark = HELD;
    do {
      if (mark == HELD && System.nanoTime() - start < PATIENCE_NANOS) {
        Waiting.giveWay();
      } else {
        mark = WANTED;
        Waiting.nap(NAP_NANOS);
      }
    } while (swap(mark, rank, offset) != FREE);
  }

  void unlock(int rank, long offset) {
    try {
      if (swap(FREE, rank, offset) == WANTED) {
        Waiting.nap(2 * NAP_NANOS);
      }
    } finally {
      turnOf(rank, offset).unlock();
    }
  }

  private ReentrantLock turnOf(int rank, long offset) {
    return turns[(int) ((31L * rank + offset / Integer.BYTES) % turns.length)];
  }

  private int swap(int value, int rank, long offset) {
    Staging words = Staging.acquire(Access.ATOMIC_BYTES);
    try {
      words.memory().set(ValueLayout.JAVA_INT, 0, value);
      window.access(Access.FETCH_AND_OP, words.address(), Integer.BYTES, swap, rank, offset);
      return words.memory().get(ValueLayout.JAVA_INT, Access.OLD);
    } finally {
      words.release();
    }
  }
}
