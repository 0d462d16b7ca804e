package dev.mpirecords.internal.window;

import dev.mpirecords.Request;
import dev.mpirecords.annotation.Reduction;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.BuiltInOp;
import dev.mpirecords.internal.codec.FieldwiseOp;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.codec.FunctionOp;
import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.Errors;
import dev.mpirecords.internal.layout.Operands;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.reduce.PrimitiveOp;
import dev.mpirecords.internal.request.OpenArenas;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.Op;
import dev.mpirecords.type.spi.CombineCode;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A window's verbs. Each checks all its arguments first, since MPI does not: {@code
 * Quirk.WINDOW_BOUNDS_ARE_UNCHECKED}.
 */
public final class TypedWindow<T> {
  private static final int UPDATES_AT_ONCE = 64;

  /** The most that an op computed in Java fetches at a time. */
  private static final long PIECE_BYTES = 1 << 20;

  private final NativeWindow window;
  private final Part[] parts;
  private final Buffer<T> local;
  private final FixedCodec<T> type;
  private final long extent;
  private final RemoteLocks elementLocks;
  private final RemoteLocks arithmeticLocks;

  // Made on first need. They are immutable, so a race only makes one twice.
  private final @Nullable PrimitiveOp[] ops = new PrimitiveOp[Reduction.values().length];
  private @Nullable PrimitiveOp swap;

  TypedWindow(NativeWindow window, Part[] parts, Buffer<T> local) {
    this.window = window;
    this.parts = parts;
    this.local = local;
    type = local.type();
    extent = type.extent();
    elementLocks = new RemoteLocks(window, UPDATES_AT_ONCE);
    arithmeticLocks = new RemoteLocks(window, 1);
  }

  public NativeWindow nativeWindow() {
    return window;
  }

  public MpiBuffer<T> local() {
    window.requireOpen("local");
    return local;
  }

  public long count(int rank) {
    window.requireOpen("count");
    return partOf("count", rank).count();
  }

  public void put(T value, int rank, long index) {
    try (WindowCall call = WindowCall.open(window, "put", false)) {
      aimValue(call, Access.PUT, value, extent, rank, index);
      call.run(null);
    }
  }

  public Request<@Nullable Void> putAsync(T value, int rank, long index) {
    try (WindowCall call = WindowCall.open(window, "putAsync", true)) {
      aimValue(call, Access.PUT, value, extent, rank, index);
      return call.<@Nullable Void>start(() -> null);
    }
  }

  public T get(int rank, long index) {
    try (WindowCall call = WindowCall.open(window, "get", false)) {
      aim(call, Access.GET, rank, index, 1);
      MemorySegment element = call.stage(extent);
      call.run(null);
      return type.read(element, 0);
    }
  }

  public Request<T> getAsync(int rank, long index) {
    try (WindowCall call = WindowCall.open(window, "getAsync", true)) {
      aim(call, Access.GET, rank, index, 1);
      MemorySegment element = call.stage(extent);
      return call.start(() -> type.read(element, 0));
    }
  }

  public void move(boolean put, MpiBuffer<T> buffer, int rank, long index) {
    try (WindowCall call = WindowCall.open(window, put ? "put" : "get", false)) {
      aimBuffer(call, put ? Access.PUT : Access.GET, buffer, rank, index);
      call.run(null);
    }
  }

  public Request<@Nullable Void> moveAsync(boolean put, MpiBuffer<T> buffer, int rank, long index) {
    try (WindowCall call = WindowCall.open(window, put ? "putAsync" : "getAsync", true)) {
      aimBuffer(call, put ? Access.PUT : Access.GET, buffer, rank, index);
      return call.<@Nullable Void>start(() -> null);
    }
  }

  public void accumulate(MpiBuffer<T> buffer, Op<T> op, int rank, long index) {
    try (WindowCall call = WindowCall.open(window, "accumulate", false)) {
      PrimitiveOp primitiveOp = builtIn(call, op);
      aimBuffer(call, Access.ACCUMULATE, buffer, rank, index);
      if (!isLeftToMpi(primitiveOp) && OpenArenas.mayClose(buffer)) {
        OpenArenas.during(buffer, () -> accumulate(call, primitiveOp));
      } else {
        accumulate(call, primitiveOp);
      }
    }
  }

  public void accumulate(T value, Op<T> op, int rank, long index) {
    try (WindowCall call = WindowCall.open(window, "accumulate", false)) {
      PrimitiveOp primitiveOp = builtIn(call, op);
      aimValue(call, Access.ACCUMULATE, value, extent, rank, index);
      accumulate(call, primitiveOp);
    }
  }

  private void accumulate(WindowCall call, PrimitiveOp op) {
    if (isLeftToMpi(op)) {
      call.run(op);
    } else {
      combineInJava(call, op, null);
    }
  }

  public T fetchAndOp(T value, Op<T> op, int rank, long index) {
    try (WindowCall call = WindowCall.open(window, "fetchAndOp", false)) {
      if (!(type.shape() instanceof Primitive)) {
        throw misfit(call, "primitives");
      }
      PrimitiveOp primitiveOp = builtIn(call, op);
      MemorySegment words =
          aimValue(call, Access.FETCH_AND_OP, value, Access.ATOMIC_BYTES, rank, index);
      if (isLeftToMpi(primitiveOp)) {
        call.run(primitiveOp);
      } else {
        combineInJava(call, primitiveOp, words);
      }
      return type.read(words, Access.OLD);
    }
  }

  public T compareAndSwap(T expected, T value, int rank, long index) {
    try (WindowCall call = WindowCall.open(window, "compareAndSwap", false)) {
      if (!(type.shape() instanceof Primitive integer && Operands.INTEGERS.include(integer))) {
        throw misfit(call, "integers");
      }
      if (swap == null) {
        swap = PrimitiveOp.replace(integer);
      }
      MemorySegment words =
          aimValue(call, Access.COMPARE_AND_SWAP, value, Access.ATOMIC_BYTES, rank, index);
      type.write(expected, words, Access.EXPECTED);
      if (window.distrustsAtomics() && !isWideInteger()) {
        swapInJava(call, words);
      } else {
        call.run(swap);
      }
      return type.read(words, Access.OLD);
    }
  }

  private boolean isLeftToMpi(PrimitiveOp op) {
    return op.isPredefined()
        && (!window.distrustsAtomics()
            || (isWideInteger() && op.handle() == Predefined.SUM.handle()));
  }

  private boolean isWideInteger() {
    return extent >= Integer.BYTES
        && type.shape() instanceof Primitive primitive
        && Operands.INTEGERS.include(primitive);
  }

  private void swapInJava(WindowCall call, MemorySegment words) {
    int rank = call.rank();
    long lock = parts[rank].arithmeticLock();
    MemorySegment old = words.asSlice(Access.OLD, extent);
    arithmeticLocks.lock(rank, lock);
    try {
      window.access(Access.GET, old.address(), extent, null, rank, call.offset());
      if (old.mismatch(words.asSlice(Access.EXPECTED, extent)) < 0) {
        window.access(Access.PUT, call.origin(), extent, null, rank, call.offset());
      }
    } finally {
      arithmeticLocks.unlock(rank, lock);
    }
    call.conclude();
  }

  /** Does under a lock what MPI's op would get wrong. The words take a lone element's old value. */
  private void combineInJava(WindowCall call, PrimitiveOp op, @Nullable MemorySegment words) {
    int rank = call.rank();
    long lock = parts[rank].arithmeticLock();
    Staging target = Staging.acquire(Math.min(call.bytes(), PIECE_BYTES));
    try {
      for (long done = 0; done < call.bytes(); done += PIECE_BYTES) {
        long bytes = Math.min(call.bytes() - done, PIECE_BYTES);
        arithmeticLocks.lock(rank, lock);
        try {
          window.access(Access.GET, target.address(), bytes, null, rank, call.offset() + done);
          if (words != null) {
            MemorySegment.copy(target.memory(), 0, words, Access.OLD, bytes);
          }
          op.combine(call.origin() + done, target.address(), bytes);
          window.access(Access.PUT, target.address(), bytes, null, rank, call.offset() + done);
        } finally {
          arithmeticLocks.unlock(rank, lock);
        }
      }
    } finally {
      target.release();
    }
    call.conclude();
  }

  public T update(int rank, long index, UnaryOperator<T> function) {
    Objects.requireNonNull(function, "function");
    try (WindowCall call = WindowCall.open(window, "update", false)) {
      aim(call, Access.PUT, rank, index, 1);
      return update(
          call,
          index,
          call.stageZeroes(2 * extent),
          (old, next) -> type.write(function.apply(type.read(old, 0)), next, 0));
    }
  }

  public T update(T value, Op<T> op, int rank, long index) {
    try (WindowCall call = WindowCall.open(window, "update", false)) {
      BiConsumer<MemorySegment, MemorySegment> change = combining(call, op);
      return update(
          call, index, aimValue(call, Access.PUT, value, 2 * extent, rank, index), change);
    }
  }

  /** Code that combines one element into a second. */
  private BiConsumer<MemorySegment, MemorySegment> combining(WindowCall call, Op<T> op) {
    return switch (Objects.requireNonNull(op, "op")) {
      case BuiltInOp<T> _ -> {
        PrimitiveOp primitiveOp = builtIn(call, op);
        yield (from, into) -> primitiveOp.combine(from.address(), into.address(), extent);
      }
      case FieldwiseOp<T> fieldwise -> {
        fieldwise.checkFit(type);
        CombineCode code = fieldwise.code();
        yield (from, into) -> code.combine(from, into, 0, 1);
      }
      case FunctionOp<T> user ->
          (from, into) ->
              type.replace(
                  user.function().apply(type.read(from, 0), type.read(into, 0)), into, 0, type);
    };
  }

  /** The change computes the first of two staged elements from the second, which is the old one. */
  private T update(
      WindowCall call,
      long index,
      MemorySegment staged,
      BiConsumer<MemorySegment, MemorySegment> change) {
    RemoteLocks.requireNoUpdate(call.verb());
    MemorySegment old = staged.asSlice(extent, extent);
    int rank = call.rank();
    long lock = parts[rank].lockOf(index);
    T before;
    elementLocks.lock(rank, lock);
    try {
      RemoteLocks.setUpdating(true);
      window.access(Access.GET, old.address(), extent, null, rank, call.offset());
      // The function gets an object of its own, which it may change.
      before = type.read(old, 0);
      change.accept(old, staged);
      window.access(Access.PUT, staged.address(), extent, null, rank, call.offset());
    } finally {
      RemoteLocks.setUpdating(false);
      elementLocks.unlock(rank, lock);
    }
    call.conclude();
    return before;
  }

  @SuppressWarnings("EnumOrdinal") // A map would be a large part of a fetchAndOp.
  private PrimitiveOp builtIn(WindowCall call, Op<T> op) {
    if (!(Objects.requireNonNull(op, "op") instanceof BuiltInOp<T> builtIn)) {
      throw new MpiUsageException(
          "%s takes only built-in ops such as Op.sum(), but was given %s. Use update."
              .formatted(call.verb(), op));
    }
    PrimitiveOp known = ops[builtIn.reduction().ordinal()];
    if (known == null) {
      known = PrimitiveOp.of(builtIn.reduction(), builtIn.operand(type));
      ops[builtIn.reduction().ordinal()] = known;
    }
    return known;
  }

  private MpiUsageException misfit(WindowCall call, String fitting) {
    return new MpiUsageException(
        "%s takes only %s, but this is a window of %s. Use update."
            .formatted(call.verb(), fitting, type));
  }

  /** Returns staging memory of at least that size, which starts with the value. */
  private MemorySegment aimValue(
      WindowCall call, Access access, T value, long stagedBytes, int rank, long index) {
    aim(call, access, rank, index, 1);
    MemorySegment staged = call.stageZeroes(stagedBytes);
    type.write(value, staged, 0);
    return staged;
  }

  private void aimBuffer(WindowCall call, Access access, MpiBuffer<T> data, int rank, long index) {
    Buffer<T> buffer = Buffer.of(data);
    buffer.requireType(type, call.verb());
    aim(call, access, rank, index, buffer.count());
    call.lend(buffer);
  }

  private void aim(WindowCall call, Access access, int rank, long index, long count) {
    Part part = partOf(call.verb(), rank);
    if (index < 0 || index > part.count() - count) {
      throw new MpiUsageException(
          "%s of %d %s at index %d is out of bounds: rank %d's part of the window has %d. Keep within count(%d)."
              .formatted(
                  call.verb(),
                  count,
                  count == 1 ? "element" : "elements",
                  index,
                  rank,
                  part.count(),
                  rank));
    }
    call.aim(access, rank, part.offsetOf(index), count * extent);
  }

  private Part partOf(String verb, int rank) {
    if (rank < 0 || rank >= parts.length) {
      throw Errors.refusal(
          verb,
          Constant.ERR_RANK,
          "The rank is %d, but this window has ranks 0 to %d.".formatted(rank, parts.length - 1));
    }
    return parts[rank];
  }

  @Override
  public String toString() {
    return "window of " + type + " on " + parts.length + (parts.length == 1 ? " rank" : " ranks");
  }
}
