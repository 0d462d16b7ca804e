package dev.mpirecords;

import dev.mpirecords.datatype.commit.CommittedTypes;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.ffi.Constant;
import dev.mpirecords.ffi.Gate;
import dev.mpirecords.ffi.Lifecycle;
import dev.mpirecords.ffi.Loader;
import dev.mpirecords.ffi.Predefined;
import dev.mpirecords.internal.collective.Refusals;
import dev.mpirecords.internal.reduce.OpFailure;
import dev.mpirecords.internal.session.Channel;
import dev.mpirecords.internal.session.Shutdown;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Objects;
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

  private static volatile @Nullable Communicator world;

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
        // One write keeps the trace whole when several ranks fail at once.
        StringWriter trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        System.err.print("rank " + all.rank() + " of " + all.size() + " failed: " + trace);
        OpFailure.letCulpritReport(failure);
      } finally {
        all.abort(1);
      }
    }
  }

  /**
   * Starts MPI, for frameworks that cannot use {@link #run(Body)}. If native code has started it
   * already, this attaches and leaves finalizing to that code.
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
    ThreadLevel threads = settings.threads();
    if (Thread.currentThread().isVirtual() && threads.compareTo(ThreadLevel.SERIALIZED) < 0) {
      throw new MpiUsageException(
          "mpirecords.threads="
              + threads
              + " ties MPI to one native thread, which a virtual thread is not. Start MPI on a platform thread.");
    }
    CommittedTypes.useBytesMode(settings.wire() == WireMode.BYTES);
    Loader.load(settings.library(), settings.abi());
    Lifecycle.start(Constant.valueOf("THREAD_".concat(threads.name())));
    Communicator all = new Communicator(Channel.borrowing(Predefined.COMM_WORLD.handle()));
    world = all;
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

  /** {@return whether MPI has started and has not finished} */
  public static boolean isRunning() {
    return Gate.isOpen();
  }

  /**
   * Frees every handle and finalizes. Every rank must call it.
   *
   * @throws MpiUsageException if requests were left pending, naming their peers and tags
   */
  public static synchronized void finish() {
    Refusals.watchFinish(Shutdown::run);
  }
}
