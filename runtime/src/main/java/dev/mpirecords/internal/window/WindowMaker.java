package dev.mpirecords.internal.window;

import dev.mpirecords.Communicator;
import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.WindowCalls;
import dev.mpirecords.internal.ffi.quirk.Quirk;
import dev.mpirecords.internal.request.Waiting;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.internal.trace.Trace;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Supplier;

/** The steps that make a window, each of which ends the same way on all ranks. */
@SuppressWarnings("NullAway.Init") // Each step sets what the later ones use.
public final class WindowMaker<T> {
  /** More than any machine has, and little enough to add up over its ranks. */
  private static final long MOST_BYTES = 1L << 48;

  /** One thread at a time asks MPI for a window: {@code Quirk.MAKING_WINDOWS_RACES}. */
  private static final ReentrantLock TURN = new ReentrantLock();

  private static final long LONGEST_NAP_NANOS = 10_000_000;

  /** A shared buffer, and the window that it lies in. */
  public record Shared<T>(NativeWindow window, MpiBuffer<T> buffer) {}

  private final String verb;
  private final Communicator ranks;
  private final MpiType<T> givenType;
  private final long count;
  private FixedCodec<T> type;
  private long[] counts;
  private WindowCalls.Made made;

  private WindowMaker(String verb, Communicator ranks, MpiType<T> type, long count) {
    this.verb = verb;
    this.ranks = Objects.requireNonNull(ranks, "communicator");
    givenType = type;
    this.count = count;
  }

  public static <T> TypedWindow<T> window(Communicator ranks, MpiType<T> type, long count) {
    WindowMaker<T> maker = new WindowMaker<>("Window.allocate", ranks, type, count);
    return maker.run(maker::makeWindow);
  }

  public static <T> Shared<T> shared(Communicator ranks, MpiType<T> type, long count) {
    WindowMaker<T> maker = new WindowMaker<>("SharedBuffer.allocate", ranks, type, count);
    return maker.run(maker::makeShared);
  }

  private <R> R run(Supplier<R> steps) {
    RemoteLocks.requireNoUpdate(verb);
    Trace trace = Trace.begin();
    Gate.enter(verb);
    try {
      agreeOnArguments();
      R result = steps.get();
      if (trace != null) {
        trace.end(verb, type, -1, count * type.extent());
      }
      return result;
    } finally {
      Gate.exit();
    }
  }

  private void agreeOnArguments() {
    onAllRanks(this::checkArguments, MpiUsageException::new);
    try {
      ranks.verify(type);
    } catch (MpiMismatchException e) {
      throw new MpiMismatchException(
          verb + " needs the same type on every rank, but " + e.getMessage());
    }
    counts = gather(count);
  }

  private void checkArguments() {
    type = Codec.of(givenType).fixed(verb);
    if (count < 0 || count > MOST_BYTES / Math.max(type.extent(), 1)) {
      throw new MpiUsageException(
          "%s cannot make %d elements of %s. Give a count from 0 to what fits in memory."
              .formatted(verb, count, type));
    }
  }

  private TypedWindow<T> makeWindow() {
    long extent = type.extent();
    NativeWindow window = allocate("window", new Part(count, extent, 0).allocatedBytes(), false);
    long first = Part.roundUp(made.base());
    long[] starts = gather(first - made.base());
    Part[] parts = new Part[ranks.size()];
    Arrays.setAll(parts, rank -> new Part(counts[rank], extent, starts[rank]));
    MemorySegment memory = window.segment(first, parts[ranks.rank()].bytes()).fill((byte) 0);
    window.publish();
    OpenWindows.serve(window);
    return new TypedWindow<>(
        window, parts, Buffer.within(type, memory.asSlice(0, count * extent), count));
  }

  private Shared<T> makeShared() {
    for (int rank = 1; rank < counts.length; rank++) {
      if (counts[rank] != counts[0]) {
        throw new MpiMismatchException(
            "%s was given the count %d on rank 0, and %d on rank %d. Give every rank the count of the whole array."
                .formatted(verb, counts[0], counts[rank], rank));
      }
    }
    long bytes = count * type.extent();
    long own = Part.ALIGNMENT + (ranks.rank() == 0 ? Part.roundUp(bytes) : 0);
    NativeWindow window = allocate("shared buffer", own, true);
    // Each process maps the same pages, so all skip the same bytes.
    MemorySegment memory =
        window.segment(Part.roundUp(WindowCalls.baseOf(window.handle(), 0)), bytes);
    // A page lies near the processor that touches it first, so this also spreads the array.
    long share = Math.ceilDiv(bytes, ranks.size());
    long from = Math.min(bytes, share * ranks.rank());
    memory.asSlice(from, Math.min(share, bytes - from)).fill((byte) 0);
    window.publish();
    return new Shared<>(window, Buffer.within(type, memory, count));
  }

  private NativeWindow allocate(String noun, long bytes, boolean mustShare) {
    long name = ranks.broadcast(MpiType.LONG, OpenWindows.newName(), 0);
    Communicator own = ranks.splitBySharedMemory();
    try {
      int neighbors = own.size();
      boolean oneMachine = neighbors == ranks.size();
      if (mustShare && !oneMachine) {
        throw new MpiUsageException(
            verb
                + " needs ranks that share memory, but these are on several machines. Give it the communicator from splitBySharedMemory().");
      }
      long machineBytes = own.allReduce(MpiType.LONG, bytes, Op.sum());
      onAllRanks(() -> checkMachine(machineBytes, neighbors), MpiSetupException::new);
      if (!oneMachine) {
        own.close();
        own = ranks.duplicate();
      }
      long handle = own.handle();
      awaitTurn(name);
      try {
        onAllRanks(() -> askMpi(bytes, handle, oneMachine), MpiSetupException::new);
      } finally {
        TURN.unlock();
      }
      NativeWindow window = new NativeWindow(noun, type, made, own, oneMachine);
      OpenWindows.add(window, name);
      return window;
    } catch (RuntimeException | Error e) {
      own.close();
      throw e;
    }
  }

  private void checkMachine(long bytes, int neighbors) {
    MachineRoom.require(bytes, neighbors);
    int outsiders = CommunicatorCalls.size(Predefined.COMM_WORLD.handle()) - ranks.size();
    if (neighbors > 1
        && neighbors < ranks.size()
        && outsiders > 1
        && Quirk.SPLIT_WINDOWS_COLLIDE.applies()
        && Library.loaded().version().contains("Open MPI v4.")) {
      throw new MpiSetupException(
          "Open MPI 4 can give the same memory to two windows that span machines, if each is for only some of the job's ranks. Make the window on the world, or use Open MPI 5.");
    }
  }

  /**
   * Takes {@link #TURN} on all ranks or on none. If a rank waited for it, two threads could each
   * hold it on one rank and wait on another.
   */
  private void awaitTurn(long seed) {
    SplittableRandom naps = new SplittableRandom(seed);
    while (true) {
      boolean here = TURN.tryLock();
      boolean everywhere = false;
      try {
        everywhere = ranks.allReduce(MpiType.BOOLEAN, here, Op.logicalAnd());
      } finally {
        if (here && !everywhere) {
          TURN.unlock();
        }
      }
      if (everywhere) {
        return;
      }
      Waiting.nap(naps.nextLong(LONGEST_NAP_NANOS));
    }
  }

  /** On one machine the window is a shared one: {@code Quirk.COMPARE_AND_SWAP_CRASHES}. */
  private void askMpi(long bytes, long communicator, boolean oneMachine) {
    try {
      NativeWindow.together(
          Call.unaided(verb, type.toString()),
          () -> made = WindowCalls.allocate(bytes, communicator, oneMachine));
    } catch (MpiCallException e) {
      throw new MpiSetupException(
          "MPI cannot make a window among these ranks. "
              + (!oneMachine && Quirk.NO_WINDOW_OVER_TCP.applies()
                  ? "Between machines, Open MPI 4 needs OMPI_MCA_osc=sm,ucx or a network with remote memory access. "
                  : "Ask for fewer elements, or free other windows. ")
              + e.getMessage(),
          e);
    }
  }

  private long[] gather(long own) {
    long[] all = new long[ranks.size()];
    ranks.allGather(MpiBuffer.of(new long[] {own}), MpiBuffer.of(all));
    return all;
  }

  /** Takes a step on each rank. If it throws on any, the others throw too, with its reason. */
  private void onAllRanks(Runnable step, Function<String, MpiException> elsewhere) {
    RuntimeException failure = null;
    try {
      step.run();
    } catch (RuntimeException e) {
      failure = e;
    }
    int culprit =
        ranks.allReduce(MpiType.INT, failure == null ? ranks.size() : ranks.rank(), Op.min());
    if (culprit < ranks.size()) {
      String reason = ranks.broadcast(MpiType.STRING, String.valueOf(failure), culprit);
      throw failure != null
          ? failure
          : elsewhere.apply("%s failed on rank %d: %s".formatted(verb, culprit, reason));
    }
  }
}
