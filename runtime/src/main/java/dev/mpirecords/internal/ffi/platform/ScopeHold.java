package dev.mpirecords.internal.ffi.platform;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Makes the JDK refuse to close an arena for a while. It does that only during a downcall that is
 * given one of the arena's segments, so this makes such a call, straight back into Java.
 */
public final class ScopeHold {
  private static final ThreadLocal<ScopeHold> OF_THREAD = ThreadLocal.withInitial(ScopeHold::new);
  private static final MethodHandle ROUND_TRIP = link();

  private @Nullable Runnable work;
  private @Nullable Throwable failure;

  private ScopeHold() {}

  @SuppressWarnings("restricted")
  private static MethodHandle link() {
    try {
      MethodHandle target =
          MethodHandles.lookup()
              .findStatic(ScopeHold.class, "calledBack", MethodType.methodType(void.class));
      Linker linker = Linker.nativeLinker();
      // As in C, the callee ignores an argument beyond its own.
      return linker.downcallHandle(
          linker.upcallStub(target, FunctionDescriptor.ofVoid(), Arena.global()),
          FunctionDescriptor.ofVoid(ValueLayout.ADDRESS));
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("ScopeHold.calledBack", impossible);
    }
  }

  /**
   * Runs the work on this thread, which a virtual thread cannot leave meanwhile.
   *
   * @throws IllegalStateException if the arena is closed already
   */
  public static void during(MemorySegment memory, Runnable work) {
    StackRoom.require();
    ScopeHold hold = OF_THREAD.get();
    hold.work = work;
    Throwable thrown;
    try {
      ROUND_TRIP.invokeExact(memory);
      thrown = hold.failure;
    } catch (Throwable refusal) {
      thrown = refusal;
    }
    hold.work = null;
    hold.failure = null;
    if (thrown instanceof Error error) {
      throw error;
    }
    if (thrown != null) {
      throw (RuntimeException) thrown;
    }
  }

  @SuppressWarnings("unused") // link() finds it by name.
  private static void calledBack() {
    ScopeHold hold = OF_THREAD.get();
    try {
      Objects.requireNonNull(hold.work).run();
    } catch (Throwable thrown) {
      // An exception that leaves an upcall ends the JVM.
      hold.failure = thrown;
    }
  }
}
