package dev.mpirecords;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.HostCalls;
import dev.mpirecords.internal.hang.Hangs;
import dev.mpirecords.internal.message.Unreceived;
import dev.mpirecords.internal.reduce.OpFailure;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.internal.session.JobEnd;
import dev.mpirecords.internal.session.Session;
import dev.mpirecords.internal.session.Shutdown;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Starts and ends MPI, which a process can do once. With no launcher, the program is one rank.
 *
 * <p>This is not {@link AutoCloseable} on purpose. Finalizing is collective, so closing during an
 * exception would hang the job with the error unprinted.
 */
public final class Mpi {
  /** The work of one rank. */
  @FunctionalInterface
  public interface Body {
    /**
     * Runs on every rank.
     *
     * @param world all ranks of the job
     * @throws Exception to end the whole job
     */
    void run(Communicator world) throws Exception;
  }

  /** Not the class, whose lock a finishing thread holds while it waits for callers to leave. */
  private static final Object SELF_LOCK = new Object();

  private static volatile @Nullable Communicator world;
  private static @Nullable Communicator self;

  private Mpi() {}

  /**
   * Starts MPI, runs the body and finishes. If the body throws, this prints the rank and the stack
   * trace and aborts the job with exit code 1.
   *
   * @param body the work of this rank
   */
  public static void run(Body body) {
    run(MpiSettings.defaults(), body);
  }

  /**
   * Does {@link #run(Body)} with settings.
   *
   * @param settings what overrides properties and the environment
   * @param body the work of this rank
   */
  public static void run(MpiSettings settings, Body body) {
    Objects.requireNonNull(body, "body");
    Communicator all = init(settings);
    try {
      body.run(all);
      if (Gate.isOpen()) {
        finish();
      }
    } catch (Throwable failure) {
      try {
        JobEnd.print("rank " + all.rank() + " of " + all.size() + " failed: ", failure);
        OpFailure.letCulpritReport(failure);
      } finally {
        all.abort(1);
      }
    }
  }

  /**
   * Starts MPI, for frameworks that cannot use {@link #run(Body)}. If native code has started it
   * already, this attaches and leaves finalizing to that code. Otherwise a rank of several that
   * exits before {@link #finish}, or whose main thread throws, ends the whole job as a failure.
   *
   * @return the world
   */
  public static Communicator init() {
    return init(MpiSettings.defaults());
  }

  /**
   * Does {@link #init()} with settings.
   *
   * @param settings what overrides properties and the environment
   * @return the world
   */
  public static synchronized Communicator init(MpiSettings settings) {
    if (world != null) {
      throw new MpiUsageException(
          Gate.isOpen()
              ? "MPI is running already. Start it once, and get the world from Mpi.world()."
              : "MPI has finished, and cannot start again in this process. Call Mpi.finish last.");
    }
    Session.start(settings.resolve());
    Communicator all = Communicator.borrowing(Predefined.COMM_WORLD.handle());
    world = all;
    Hangs.watch(all.state);
    Unreceived.dropAtTheEnd();
    return all;
  }

  /** {@return all ranks of the job} */
  public static Communicator world() {
    Communicator all = world;
    if (all == null || !Gate.isOpen()) {
      throw Gate.notRunning("Mpi.world");
    }
    return all;
  }

  /** {@return a communicator of the calling process alone} */
  public static Communicator self() {
    return ask("Mpi.self", Mpi::onlySelf);
  }

  private static Communicator onlySelf() {
    synchronized (SELF_LOCK) {
      if (self == null) {
        self = Communicator.borrowing(Predefined.COMM_SELF.handle());
      }
      return self;
    }
  }

  /** {@return MPI's name for the machine that runs this rank, usually its host name} */
  public static String processorName() {
    return ask("Mpi.processorName", HostCalls::processorName);
  }

  /**
   * {@return which program of the launcher's command this rank runs, from 0} In {@code mpiexec -n 2
   * a : -n 2 b}, it is 1 for {@code b}. With no launcher it is 0.
   */
  public static int applicationNumber() {
    return ask(
        "Mpi.applicationNumber",
        () -> Math.max(0, CommunicatorCalls.worldAttribute(Constant.APPNUM).orElse(0)));
  }

  /** {@return the library's own description of itself, which may have several lines} */
  public static String libraryVersion() {
    requireRunning("Mpi.libraryVersion");
    return Library.loaded().version().strip();
  }

  /** {@return the seconds since some fixed time, which may differ by rank ({@code MPI_Wtime})} */
  public static double time() {
    requireRunning("Mpi.time");
    return HostCalls.time();
  }

  /** {@return the level in force, which is lower than the setting if MPI granted no more} */
  public static ThreadLevel threadLevel() {
    requireRunning("Mpi.threadLevel");
    return ThreadLevel.valueOf(Gate.level().name().substring("THREAD_".length()));
  }

  /** {@return the world's wire mode} {@link Communicator#wireMode} gives any communicator's. */
  public static WireMode wireMode() {
    requireRunning("Mpi.wireMode");
    return Session.settings().wire();
  }

  private static void requireRunning(String action) {
    if (!Gate.isOpen()) {
      throw Gate.notRunning(action);
    }
  }

  static <T> T ask(String action, Supplier<T> question) {
    Gate.enter(action);
    try {
      return question.get();
    } finally {
      Gate.exit();
    }
  }

  /** {@return whether MPI has started and has not finished} */
  public static boolean isRunning() {
    return Gate.isOpen();
  }

  /**
   * Frees every handle and finalizes. Every rank must call it. Messages that nobody has received
   * are dropped. In checked mode, it reports the buffers that are still open on standard error.
   *
   * @throws MpiUsageException if requests were left pending, naming their peers and tags
   */
  public static synchronized void finish() {
    Shutdown.run();
  }
}
