package dev.mpirecords.internal.ffi.quirk;

import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.ReductionCalls;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Avoids {@link Quirk#UNSIGNED_IS_COMPARED_AS_SIGNED} and {@link Quirk#VECTOR_SUMS_SATURATE}.
 *
 * <p>All ranks must come to one answer, since a library may choose its algorithm by the op. Each
 * suspect is therefore tried on a single element, with {@code MPI_Reduce_local}, which depends on
 * the build alone. What vector code does depends on each rank's processor, so that is never a
 * reason to choose: Open MPI's narrow sums are always replaced, and any other fault is refused.
 */
public final class NativeOps {
  /** Enough for the widest vector code. */
  private static final int TRIAL_BYTES = 512;

  private static final Map<List<Predefined>, Boolean> TRIED = new ConcurrentHashMap<>();

  private NativeOps() {}

  /** Whether the library computes this op as C would. Call it inside the gate. */
  public static boolean isRight(Predefined op, Predefined type) {
    boolean compares = op == Predefined.MIN || op == Predefined.MAX;
    boolean adds = op == Predefined.SUM;
    return switch (type) {
      case INT8_T -> !adds || passes(op, type, Byte.BYTES);
      case INT16_T -> !adds || passes(op, type, Short.BYTES);
      case UINT8_T -> !(adds || compares) || passes(op, type, Byte.BYTES);
      case UINT16_T -> !(adds || compares) || passes(op, type, Short.BYTES);
      case UINT32_T -> !compares || passes(op, type, Integer.BYTES);
      case UINT64_T -> !compares || passes(op, type, Long.BYTES);
      default -> true;
    };
  }

  private static boolean passes(Predefined op, Predefined type, int width) {
    return !(op == Predefined.SUM && Quirk.VECTOR_SUMS_SATURATE.applies())
        && TRIED.computeIfAbsent(List.of(op, type), _ -> judge(op, type, width));
  }

  private static boolean judge(Predefined op, Predefined type, int width) {
    boolean right = tryOut(op, type, 1);
    if (right && !tryOut(op, type, TRIAL_BYTES / width)) {
      throw new MpiSetupException(
          "%s computes MPI_%s of MPI_%s wrongly on this processor. Turn off its vector code for reductions, or use Op.commutative."
              .formatted(Library.loaded().path(), op, type));
    }
    return right;
  }

  private static boolean tryOut(Predefined op, Predefined type, int count) {
    // With the top bit set, a sum overflows and a comparison turns round if it is signed.
    byte high = (byte) 0x90;
    byte low = 0x01;
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment from = arena.allocate(TRIAL_BYTES, Long.BYTES).fill(high);
      MemorySegment into = arena.allocate(TRIAL_BYTES, Long.BYTES);
      into.fill(op == Predefined.SUM ? high : low);
      ReductionCalls.reduceLocal(from.address(), into.address(), count, type.handle(), op.handle());
      int expected = op == Predefined.SUM ? high + high : op == Predefined.MAX ? high : low;
      return into.get(ValueLayout.JAVA_BYTE, 0) == (byte) expected;
    }
  }
}
