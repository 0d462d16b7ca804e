package dev.mpirecords.internal.window;

import dev.mpirecords.Communicator;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.check.CollectiveCheck;
import dev.mpirecords.internal.check.Note;
import dev.mpirecords.internal.codec.Allocation;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.CollectiveCalls;
import dev.mpirecords.internal.ffi.call.ReductionCalls;
import dev.mpirecords.internal.ffi.call.ReductionKind;
import dev.mpirecords.internal.ffi.call.WindowCalls;
import dev.mpirecords.internal.ffi.quirk.Quirk;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.reduce.PrimitiveOp;
import dev.mpirecords.internal.request.BlockingCallPool;
import dev.mpirecords.internal.request.Waiting;
import dev.mpirecords.internal.session.Blocker;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorRegistry;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.internal.session.Resource;
import dev.mpirecords.internal.session.Waiter;
import dev.mpirecords.internal.trace.Trace;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * An {@code MPI_Win} and its memory, from its making to its end. All ranks must free it together,
 * so unlike other resources it does not go with its last user: {@link #free} waits for them.
 */
public final class NativeWindow extends Resource {
  private static final long NAP_NANOS = 100_000;
  private static final int NOBODY = -1;

  private final String noun;
  private final FixedCodec<?> type;

  /** The window's own, so that it can outlive the user's and be used beside it. */
  private final Communicator communicator;

  final CommunicatorState state;
  private final long communicatorHandle;
  private final int ownRank;
  private final long base;
  private final boolean needsTarget;
  private final boolean distrustsAtomics;
  private final Arena arena = Arena.ofShared();
  private final Allocation allocation = new Allocation(arena);
  private final AccessQueue queue;
  private final AtomicInteger calls = new AtomicInteger();
  private final ReentrantLock freeing = new ReentrantLock();
  private volatile boolean freed;

  NativeWindow(
      String noun,
      FixedCodec<?> type,
      WindowCalls.Made made,
      Communicator communicator,
      boolean oneMachine) {
    super(noun, made.window(), null);
    this.noun = noun;
    this.type = type;
    this.communicator = communicator;
    communicatorHandle = communicator.handle();
    state = CommunicatorRegistry.find(communicatorHandle);
    ownRank = communicator.rank();
    base = made.base();
    needsTarget = !oneMachine || (communicator.size() > 1 && Quirk.TARGET_MUST_POLL.applies());
    distrustsAtomics = !oneMachine && Quirk.NETWORK_ATOMICS_ARE_WRONG.applies();
    queue = new AccessQueue(made.window());
  }

  FixedCodec<?> type() {
    return type;
  }

  long communicatorHandle() {
    return communicatorHandle;
  }

  /** Whether an access may have to wait until its target calls MPI. */
  boolean needsTarget() {
    return needsTarget;
  }

  /** Whether MPI may only add and swap, and only integers of 4 and 8 bytes. */
  boolean distrustsAtomics() {
    return distrustsAtomics;
  }

  /** Shows some of the window's memory to Java, until the window is freed. */
  @SuppressWarnings("restricted")
  MemorySegment segment(long address, long bytes) {
    return MemorySegment.ofAddress(address).reinterpret(bytes, arena, null);
  }

  /** Whether an access would copy memory onto itself, which MPI leaves undefined. */
  boolean overlaps(long origin, long bytes, int rank, long offset) {
    return rank == ownRank && Math.abs(base + offset - origin) < bytes;
  }

  public void requireOpen(String verb) {
    if (freed) {
      throw new MpiUsageException(
          "%s was called on a %s that has been freed. Free it only after its last use."
              .formatted(verb, noun));
    }
  }

  /** Enters the gate, and makes {@link #free} wait for {@link #exitCall}. */
  void enterCall(String verb) {
    enter(verb);
    calls.incrementAndGet();
    try {
      requireOpen(verb);
    } catch (RuntimeException | Error e) {
      exitCall();
      throw e;
    }
  }

  void exitCall() {
    calls.decrementAndGet();
    exit();
  }

  /** Makes an access, inside a call, and returns when it is complete here and at the target. */
  void access(
      Access access, long origin, long bytes, @Nullable PrimitiveOp op, int rank, long offset) {
    if (couldRace(access)) {
      accessInTurn(access, origin, bytes, op, rank, offset);
    } else if (needsTarget && Waiting.mustPark()) {
      BlockingCallPool.join(accessSoon(access, origin, bytes, op, rank, offset));
    } else {
      access.start(origin, bytes, op, rank, offset, handle());
      WindowCalls.flush(rank, handle());
    }
  }

  private static boolean couldRace(Access access) {
    return access != Access.PUT
        && access != Access.GET
        && Gate.allowsAnyThread()
        && Quirk.OWN_ATOMICS_RACE.applies();
  }

  private void accessInTurn(
      Access access, long origin, long bytes, @Nullable PrimitiveOp op, int rank, long offset) {
    if (state.size() > 1) {
      throw new MpiUsageException(
          "On MS-MPI, a window's atomic calls lose updates if several threads may call MPI. Set mpirecords.threads=serialized, or use only put and get.");
    }
    synchronized (queue) {
      access.start(origin, bytes, op, rank, offset, handle());
      WindowCalls.flush(rank, handle());
    }
  }

  /** Like {@link #access}, but leaves any wait to another thread if the thread level allows one. */
  CompletableFuture<?> accessSoon(
      Access access, long origin, long bytes, @Nullable PrimitiveOp op, int rank, long offset) {
    if (needsTarget && Gate.allowsAnyThread() && !couldRace(access)) {
      return queue.add(() -> access.start(origin, bytes, op, rank, offset, handle()), rank);
    }
    access(access, origin, bytes, op, rank, offset);
    return CompletableFuture.completedFuture(null);
  }

  public void synchronize() {
    String verb = "synchronize";
    RemoteLocks.requireNoUpdate(verb);
    Trace trace = Trace.begin();
    enterCall(verb);
    try {
      queue.drain();
      publish();
    } finally {
      exitCall();
    }
    if (trace != null) {
      trace.end(verb, type, NOBODY, 0);
    }
  }

  /** Makes all ranks' writes visible to all. Call it inside the gate. */
  void publish() {
    meet("synchronize", this::syncAroundBarrier);
  }

  private void syncAroundBarrier() {
    WindowCalls.sync(handle());
    CollectiveCalls.barrier(communicatorHandle, false);
    WindowCalls.sync(handle());
  }

  /** Makes a collective call of the window's ranks, who in checked mode compare verbs first. */
  private void meet(String verb, Runnable collective) {
    CollectiveCheck check =
        Checks.isOn() ? new CollectiveCheck(new Note(state, verb, false)) : null;
    together(
        Call.collective(verb, noun + " of " + type, state, state.countCollective()),
        () -> {
          if (check != null) {
            check.begin();
          }
          collective.run();
        });
  }

  static void together(Call call, Runnable collective) {
    try (var _ = Waiter.on(new Blocker.Together(call))) {
      BlockingCallPool.runParking(collective);
    }
  }

  public void free() {
    String verb = "free";
    RemoteLocks.requireNoUpdate(verb);
    Trace trace = Trace.begin();
    freeing.lock();
    try {
      if (freed) {
        return;
      }
      enter(verb);
      try {
        endCalls();
        try {
          meet(verb, this::freeUnlessInUse);
        } catch (MpiMismatchException otherVerb) {
          freed = false;
          throw otherVerb;
        }
        communicator.close();
      } finally {
        exit();
      }
    } finally {
      freeing.unlock();
    }
    if (trace != null) {
      trace.end(verb, type, NOBODY, 0);
    }
  }

  private void endCalls() {
    freed = true;
    while (calls.get() > 0) {
      Waiting.nap(NAP_NANOS);
    }
    queue.drain();
  }

  private void freeUnlessInUse() {
    int user = highestRankThat(allocation.isPinned());
    if (user != NOBODY) {
      freed = false;
      throw new MpiUsageException(
          "The %s cannot be freed: on rank %d, MPI is still using its memory as a buffer. Await or cancel those requests, and close the persistent ones, first."
              .formatted(noun, user));
    }
    // Another thread may have begun a message since.
    while (!allocation.retire()) {
      Waiting.nap(NAP_NANOS);
    }
    destroy();
  }

  /** Frees the window at the end of MPI. It matches {@link #free} on other ranks. */
  void freeAtTheEnd() {
    // If a rank's free() throws, it will come again.
    while (arena.scope().isAlive()) {
      meet("free", this::freeUnlessInUseElsewhere);
    }
  }

  private void freeUnlessInUseElsewhere() {
    if (highestRankThat(false) == NOBODY) {
      destroy();
    }
  }

  private int highestRankThat(boolean claims) {
    Staging words = Staging.acquire(2 * Integer.BYTES);
    try {
      words.memory().set(ValueLayout.JAVA_INT, 0, claims ? ownRank : NOBODY);
      ReductionCalls.call(
          ReductionKind.ALL_REDUCE,
          words.address(),
          words.address() + Integer.BYTES,
          1,
          Predefined.INT32_T.handle(),
          Predefined.MAX.handle(),
          0,
          communicatorHandle,
          false);
      return words.memory().get(ValueLayout.JAVA_INT, Integer.BYTES);
    } finally {
      words.release();
    }
  }

  private void destroy() {
    abandon();
    WindowCalls.free(handle());
  }

  /** Ends all use from Java, without calling MPI. */
  void abandon() {
    freed = true;
    OpenWindows.remove(this);
    while (arena.scope().isAlive()) {
      try {
        allocation.closeArena();
      } catch (IllegalStateException inUse) {
        // A user's own native call or file channel has the memory, and the other ranks go ahead.
        Waiting.nap(NAP_NANOS);
      }
    }
  }
}
