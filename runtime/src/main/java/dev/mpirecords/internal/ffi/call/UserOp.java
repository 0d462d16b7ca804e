package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.platform.StackRoom;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An {@code MPI_Op} that calls Java, on loan for one reduction. MPI tells a callback nothing about
 * its op, so each has an upcall stub of its own. They are made only when all others are out, and so
 * number as many as the reductions that have ever been under way at once.
 */
public final class UserOp {
  /** Combines {@code count} elements, leaving the results at {@code into}. Any thread calls it. */
  public interface Callback {
    void combine(long from, long into, int count);
  }

  private static final NativeFunction CREATE = new NativeFunction("MPI_Op_create", "pip");
  private static final NativeFunction FREE = new NativeFunction("MPI_Op_free", "p");

  /** All of native memory. A callback that uses it makes no segments, and so needs no heap. */
  @SuppressWarnings("restricted")
  public static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  /** The pointers are longs, since an upcall that fails to allocate a segment ends the JVM. */
  private static final FunctionDescriptor USER_FUNCTION =
      FunctionDescriptor.ofVoid(
          ValueLayout.JAVA_LONG,
          ValueLayout.JAVA_LONG,
          ValueLayout.JAVA_LONG,
          ValueLayout.JAVA_LONG);

  private static final Deque<UserOp> IDLE_ORDERED = new ArrayDeque<>();
  private static final Deque<UserOp> IDLE_COMMUTATIVE = new ArrayDeque<>();

  private final Deque<UserOp> home;
  private final long handle;
  private volatile @Nullable Callback callback;
  private volatile @Nullable Throwable failure;

  @SuppressWarnings("restricted")
  private UserOp(Deque<UserOp> home, boolean commutative) {
    this.home = home;
    MemorySegment stub = Linker.nativeLinker().upcallStub(target(), USER_FUNCTION, Arena.global());
    Scratch scratch = Scratch.get();
    CREATE.call(stub.address(), commutative ? 1 : 0, scratch.address(0));
    handle = OwnedHandle.made(HandleKind.OP, FREE).value();
  }

  private MethodHandle target() {
    try {
      return MethodHandles.lookup().bind(this, "calledByMpi", USER_FUNCTION.toMethodType());
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("UserOp has lost its callback", impossible);
    }
  }

  /** Borrows an op until {@link #release}. Call it inside the gate. */
  public static UserOp borrow(Callback callback, boolean commutative) {
    StackRoom.require();
    Deque<UserOp> idle = commutative ? IDLE_COMMUTATIVE : IDLE_ORDERED;
    UserOp op;
    synchronized (idle) {
      op = idle.poll();
    }
    if (op == null) {
      op = new UserOp(idle, commutative);
    }
    op.callback = callback;
    StackRoom.expectCallbacks(1);
    return op;
  }

  public long handle() {
    return handle;
  }

  /** The first thing that the callback threw during this loan. */
  public @Nullable Throwable failure() {
    return failure;
  }

  /** Ends the loan, once MPI has finished the reduction. */
  public void release() {
    StackRoom.expectCallbacks(-1);
    callback = null;
    failure = null;
    synchronized (home) {
      home.push(this);
    }
  }

  @SuppressWarnings("unused") // target() finds it by name, and MPI decides the parameters.
  private void calledByMpi(long from, long into, long count, long datatype) {
    try {
      Objects.requireNonNull(callback).combine(from, into, MEMORY.get(ValueLayout.JAVA_INT, count));
    } catch (Throwable thrown) {
      // An exception that leaves an upcall ends the JVM.
      if (failure == null) {
        failure = thrown;
      }
    }
  }
}
