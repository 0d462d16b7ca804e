package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.abi.Library;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;

/** What MPI says about the machine: its name and its clock. */
public final class HostCalls {
  private static final NativeFunction PROCESSOR_NAME =
      new NativeFunction("MPI_Get_processor_name", "pp");

  /** Linked by itself, as the only function that returns a double. */
  private static final class Clock {
    @SuppressWarnings("restricted")
    static final MethodHandle WTIME =
        Linker.nativeLinker()
            .downcallHandle(
                Library.loaded().symbols().findOrThrow("MPI_Wtime"),
                FunctionDescriptor.of(ValueLayout.JAVA_DOUBLE));
  }

  private HostCalls() {}

  public static String processorName() {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment name = arena.allocate(Constant.MAX_PROCESSOR_NAME.value() + 1L);
      PROCESSOR_NAME.call(name.address(), Scratch.get().address(0));
      return name.getString(0);
    }
  }

  public static double time() {
    try {
      return (double) Clock.WTIME.invokeExact();
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new AssertionError(impossible);
    }
  }
}
