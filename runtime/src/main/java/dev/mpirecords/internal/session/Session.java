package dev.mpirecords.internal.session;

import dev.mpirecords.ThreadLevel;
import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Revisits;
import dev.mpirecords.internal.codec.UnclosedBuffers;
import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.abi.Loader;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.ffi.quirk.Transport;

/** Starts and aborts the one MPI of this process. {@link Shutdown} ends it in good order. */
public final class Session {
  /** A launcher that hears of an abort may drop what the rank printed just before. */
  private static final long OUTPUT_HEAD_START_MILLIS = 100;

  // Published by the opening of the gate.
  private static Settings settings =
      new Settings(WireMode.DATATYPE, ThreadLevel.MULTIPLE, false, false, null, null, null);

  private Session() {}

  /** The caller serializes starting and ending. */
  public static void start(Settings given) {
    ThreadLevel threads = given.threads();
    if (Thread.currentThread().isVirtual() && threads.compareTo(ThreadLevel.SERIALIZED) < 0) {
      throw new MpiUsageException(
          "mpirecords.threads="
              + threads
              + " ties MPI to one native thread, which a virtual thread is not. Start MPI on a platform thread.");
    }
    settings = given;
    UnclosedBuffers.track(given.checked());
    Revisits.check(given.checked());
    Loader.load(given.library(), given.abi());
    Constant wanted = Constant.valueOf("THREAD_" + threads.name());
    // The deadlock detector has a thread. The gate still holds the program to its own level.
    Constant granted = Lifecycle.start(given.strict() ? Constant.THREAD_MULTIPLE : wanted);
    if (given.strict() && granted != Constant.THREAD_MULTIPLE) {
      throw new MpiSetupException(
          "mpirecords.checked=strict needs MPI_THREAD_MULTIPLE, but MPI runs with MPI_%s. Start MPI with that level, or use mpirecords.checked=true."
              .formatted(granted));
    }
    Transport.tryOut();
    Gate.open(given.strict() ? wanted : granted);
  }

  public static Settings settings() {
    return settings;
  }

  /** Whether we started MPI, and neither we nor native code have finished it. */
  static boolean isOursToFinish() {
    return Gate.isOpen() && !Lifecycle.isAttached() && !Lifecycle.isFinalized();
  }

  /** Ends the job from any thread, and does not return. */
  public static void abort(int exitCode) {
    System.out.flush();
    System.err.flush();
    if (Gate.isOpen()) {
      try {
        Thread.sleep(OUTPUT_HEAD_START_MILLIS);
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
      }
      Lifecycle.abort(exitCode);
    }
    Runtime.getRuntime().halt(exitCode);
  }
}
