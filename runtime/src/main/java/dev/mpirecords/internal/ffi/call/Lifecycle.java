package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.launch.Origin;
import java.util.ArrayList;
import java.util.List;

/** Starts, ends and aborts MPI. The caller serializes starting and ending. */
public final class Lifecycle {
  private static final NativeFunction INITIALIZED = new NativeFunction("MPI_Initialized", "p");
  private static final NativeFunction FINALIZED = new NativeFunction("MPI_Finalized", "p");
  private static final NativeFunction INIT_THREAD = new NativeFunction("MPI_Init_thread", "ppip");
  private static final NativeFunction QUERY_THREAD = new NativeFunction("MPI_Query_thread", "p");
  private static final NativeFunction FINALIZE = new NativeFunction("MPI_Finalize", "");
  private static final NativeFunction ABORT = new NativeFunction("MPI_Abort", "Ci");
  private static final NativeFunction SET_ERRHANDLER =
      new NativeFunction("MPI_Comm_set_errhandler", "CE");

  private static final NativeFunction GET_ERRHANDLER =
      new NativeFunction("MPI_Comm_get_errhandler", "Cp");
  private static final NativeFunction FREE_ERRHANDLER =
      new NativeFunction("MPI_Errhandler_free", "p");
  private static final NativeFunction IS_THREAD_MAIN =
      new NativeFunction("MPI_Is_thread_main", "p");

  /** Errors that belong to no communicator go to WORLD in MPI 3 and to SELF in MPI 4. */
  private static final List<Predefined> ERROR_SINKS =
      List.of(Predefined.COMM_WORLD, Predefined.COMM_SELF);

  /** While attached, the error handlers that native code had on the ERROR_SINKS. */
  private static final List<Long> HOST_HANDLERS = new ArrayList<>();

  private static boolean attached;
  private static volatile int worldRank = -1;

  private Lifecycle() {}

  /** Initializes the loaded library, or attaches to it, and returns the level that is granted. */
  public static Constant start(Constant requestedLevel) {
    if (flag(FINALIZED)) {
      throw new MpiUsageException(
          "Native code has finalized MPI already, and MPI cannot start again.");
    }
    Scratch scratch = Scratch.get();
    attached = flag(INITIALIZED);
    if (attached) {
      requireHostsPermission();
      QUERY_THREAD.call(scratch.address(0));
    } else {
      INIT_THREAD.call(0, 0, requestedLevel.value(), scratch.address(0));
    }
    int granted = Math.min(scratch.getInt(0), requestedLevel.value());
    if (!attached && CommunicatorCalls.size(Predefined.COMM_WORLD.handle()) == 1) {
      requireNoPeers();
    }
    for (Predefined communicator : ERROR_SINKS) {
      if (attached) {
        GET_ERRHANDLER.call(communicator.handle(), scratch.address(0));
        HOST_HANDLERS.add(scratch.getHandle(HandleKind.ERRHANDLER, 0));
      }
      returnErrors(communicator.handle());
    }
    worldRank = CommunicatorCalls.rank(Predefined.COMM_WORLD.handle());
    return levelOf(granted);
  }

  private static void requireHostsPermission() {
    Scratch scratch = Scratch.get();
    QUERY_THREAD.call(scratch.address(0));
    Constant level = levelOf(scratch.getInt(0));
    if (level.value() < Constant.THREAD_SERIALIZED.value() && !flag(IS_THREAD_MAIN)) {
      throw new MpiUsageException(
          "Native code started MPI on another thread, with MPI_"
              + level
              + ". Attach on that thread, or have that code ask MPI_Init_thread for MPI_THREAD_MULTIPLE.");
    }
  }

  /** A library that cannot talk to the launcher makes every rank a world of its own. */
  private static void requireNoPeers() {
    Origin origin = Origin.ofThisProcess();
    if (origin.hasPeers()) {
      FINALIZE.call();
      throw new MpiSetupException(
          "This process is one of several started by %s, but %s sees a world of one rank. Use that library's own mpiexec, or the srun --mpi= option that it was built for, which mpi-records doctor finds."
              .formatted(origin.describe(), Library.loaded().path()));
    }
    String warning = origin.forgottenLauncher();
    if (warning != null) {
      System.err.println("mpi-records: " + warning);
    }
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

  /** Whether native code started MPI. */
  public static boolean isAttached() {
    return attached;
  }

  /** The rank in the world, or -1 before the start. */
  public static int worldRank() {
    return worldRank;
  }

  /** Any thread may ask. */
  public static boolean isFinalized() {
    return flag(FINALIZED);
  }

  /** Frees every handle, and finalizes unless native code started MPI. */
  public static void finish() {
    if (flag(FINALIZED)) {
      return;
    }
    OwnedHandle.freeAll();
    if (!attached) {
      FINALIZE.call();
    }
    for (int i = 0; i < HOST_HANDLERS.size(); i++) {
      SET_ERRHANDLER.call(ERROR_SINKS.get(i).handle(), HOST_HANDLERS.get(i));
      FREE_ERRHANDLER.call(Scratch.get().holding(HandleKind.ERRHANDLER, 0, HOST_HANDLERS.get(i)));
    }
  }

  public static void abort(int exitCode) {
    ABORT.callUnchecked(Predefined.COMM_WORLD.handle(), exitCode, 0);
  }
}
