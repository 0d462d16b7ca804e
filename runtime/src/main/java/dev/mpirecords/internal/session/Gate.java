package dev.mpirecords.internal.session;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.platform.StackRoom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Every use of MPI lies between {@link #enter} and {@link #exit}, which may nest. The gate refuses
 * what MPI would answer with an abort or undefined behaviour: a call before the start, during or
 * after the end, or from a thread that the thread level forbids.
 */
public final class Gate {
  private static final int SHUT = Integer.MIN_VALUE / 2;
  private static final long SHUT_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

  /** The number of callers inside, offset by SHUT while MPI is not running. */
  private static final AtomicInteger INSIDE = new AtomicInteger(SHUT);

  private static final ReentrantLock TURN = new ReentrantLock();

  /** The threads that are running a user's op. The count spares all others the look-up. */
  private static final ThreadLocal<Boolean> BARRED = new ThreadLocal<>();

  private static final AtomicInteger BARRED_COUNT = new AtomicInteger();

  // Published by the change of INSIDE that opens the gate.
  private static Constant level = Constant.THREAD_MULTIPLE;
  private static @Nullable Thread mainThread;

  private Gate() {}

  static void open(Constant threadLevel) {
    level = threadLevel;
    mainThread = Thread.currentThread();
    INSIDE.addAndGet(-SHUT);
  }

  /** Waits briefly for callers on other threads to leave, and lets no more in. */
  static void shut() {
    long start = System.nanoTime();
    while (!INSIDE.compareAndSet(0, SHUT)) {
      if (System.nanoTime() - start > SHUT_PATIENCE_NANOS) {
        throw new MpiUsageException(
            "MPI cannot finish while another thread is still inside an MPI call. Join the threads that communicate first.");
      }
      LockSupport.parkNanos(100_000);
    }
  }

  public static boolean isOpen() {
    return INSIDE.get() >= 0;
  }

  /** The level that MPI granted: one of the {@code THREAD_} constants. */
  public static Constant level() {
    return level;
  }

  public static boolean allowsAnyThread() {
    return level == Constant.THREAD_MULTIPLE;
  }

  /** Enters on behalf of {@code action}, which errors name. */
  public static void enter(String action) {
    StackRoom.requireIfExpected();
    if (BARRED_COUNT.get() != 0 && BARRED.get() != null) {
      throw new MpiUsageException(
          action
              + " was called inside a reduction's op, where MPI cannot be used. Communicate before or after the reduction.");
    }
    if (INSIDE.getAndIncrement() < 0) {
      INSIDE.decrementAndGet();
      throw notRunning(action);
    }
    if (level != Constant.THREAD_MULTIPLE) {
      enterRestricted(action);
    }
  }

  public static MpiUsageException notRunning(String action) {
    return new MpiUsageException(
        mainThread == null
            ? action + " was called before MPI started. Call Mpi.run or Mpi.init first."
            : action
                + " was called after MPI finished. MPI cannot start again, so call Mpi.finish last.");
  }

  private static void enterRestricted(String action) {
    boolean serialized = level == Constant.THREAD_SERIALIZED;
    if (serialized ? !TURN.tryLock() : !Thread.currentThread().equals(mainThread)) {
      INSIDE.decrementAndGet();
      throw forbidden(
          action
              + " was called on "
              + Thread.currentThread()
              + (serialized ? " while another thread was using MPI" : ", which did not start MPI"));
    }
  }

  public static void exit() {
    if (level == Constant.THREAD_SERIALIZED) {
      TURN.unlock();
    }
    INSIDE.decrementAndGet();
  }

  /** Keeps the current thread out until {@link #unbar}: MPI aborts if its callback calls it. */
  public static void bar() {
    BARRED.set(true);
    BARRED_COUNT.incrementAndGet();
  }

  public static void unbar() {
    BARRED_COUNT.decrementAndGet();
    BARRED.remove();
  }

  /** Refuses something that needs a background thread, unless the level allows one. */
  public static void requireAnyThread(String action) {
    if (!allowsAnyThread()) {
      throw forbidden(action + " needs a background thread that calls MPI");
    }
  }

  private static MpiUsageException forbidden(String what) {
    return new MpiUsageException(
        what + ", and MPI_" + level + " forbids that. Set mpirecords.threads=multiple.");
  }
}
