package dev.mpirecords.ffi;

import dev.mpirecords.error.MpiUsageException;
import java.util.List;

/** Starts, ends and aborts MPI. The caller serializes starting and ending. */
public final class Lifecycle {
  private static final NativeFunction INITIALIZED = new NativeFunction("MPI_Initialized", "p");
  private static final NativeFunction FINALIZED = new NativeFunction("MPI_Finalized", "p");
  private static final NativeFunction INIT_THREAD = new NativeFunction("MPI_Init_thread", "ppip");
  private static final NativeFunction QUERY_THREAD = new NativeFunction("MPI_Query_thread", "p");
  private static final NativeFunction FINALIZE = new NativeFunction("MPI_Finalize", "");
  private static final NativeFunction ABORT = new NativeFunction("MPI_Abort", "hi");
  private static final NativeFunction SET_ERRHANDLER =
      new NativeFunction("MPI_Comm_set_errhandler", "hh");

  private static boolean attached;
  private static volatile int worldRank = -1;

  private Lifecycle() {}

  /** Initializes the loaded library, or attaches if native code has done so. */
  public static void start(Constant requestedLevel) {
    if (flag(FINALIZED)) {
      throw new MpiUsageException(
          "Native code has finalized MPI already, and MPI cannot start again.");
    }
    Scratch scratch = Scratch.get();
    attached = flag(INITIALIZED);
    if (attached) {
      QUERY_THREAD.call(scratch.address(0));
    } else {
      INIT_THREAD.call(0, 0, requestedLevel.value(), scratch.address(0));
    }
    int granted = Math.min(scratch.getInt(0), requestedLevel.value());
    // Errors that belong to no communicator go to WORLD in MPI 3 and to SELF in MPI 4.
    returnErrors(Predefined.COMM_WORLD.handle());
    returnErrors(Predefined.COMM_SELF.handle());
    worldRank = CommunicatorCalls.rank(Predefined.COMM_WORLD.handle());
    Gate.open(levelOf(granted));
  }

  private static Constant levelOf(int value) {
    for (Constant level :
        List.of(Constant.THREAD_MULTIPLE, Constant.THREAD_SERIALIZED, Constant.THREAD_FUNNELED)) {
      if (level.value() == value) {
        return level;
      }
    }
    return Constant.THREAD_SINGLE;
  }

  private static boolean flag(NativeFunction query) {
    Scratch scratch = Scratch.get();
    query.call(scratch.address(0));
    return scratch.getInt(0) != 0;
  }

  static void returnErrors(long communicator) {
    SET_ERRHANDLER.call(communicator, Predefined.ERRORS_RETURN.handle());
  }

  /** The rank in the world, or -1 before the start. */
  public static int worldRank() {
    return worldRank;
  }

  /** Frees every handle, and finalizes unless native code started MPI. */
  public static void finish() {
    Gate.shut();
    if (flag(FINALIZED)) {
      return;
    }
    OwnedHandle.freeAll();
    if (!attached) {
      FINALIZE.call();
    }
  }

  /** Ends the job from any thread, and does not return. */
  public static void abort(long communicator, int exitCode) {
    System.out.flush();
    System.err.flush();
    if (Gate.isOpen()) {
      ABORT.callUnchecked(communicator, exitCode);
    }
    Runtime.getRuntime().halt(exitCode);
  }
}
