package dev.mpirecords.it.launch;

import static dev.mpirecords.it.support.MpiUnderTest.OPTIMIZED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.mpirecords.Communicator;
import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.internal.ffi.abi.Abi;
import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.abi.Sentinel;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.TypeCalls;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;

@Tag("per-library")
class LoadedLibraryTest {
  /** By the names that ./dev gives its runs: the library's own version text, and its file. */
  private static final Map<String, List<String>> EXPECTED =
      Map.of(
          "openmpi4", List.of("Open MPI v[45]", "libmpi.so.40"),
          "mpich4", List.of("MPICH Version:\\s+4", "libmpich.so.12"),
          "openmpi5", List.of("Open MPI v5", "libmpi.so.40"),
          "mpich5", List.of("MPICH Version:\\s+5", "libmpi.so.12"),
          "standard", List.of("MPICH Version:\\s+5", "libmpi_abi.so.1"),
          "mvapich", List.of("MVAPICH", "libmpi.so.0"),
          "intel", List.of("Intel", "libmpi.so.12"),
          "system", List.of("MPI|MVAPICH", "libmpi"));

  @MpiTest(jvmArgs = OPTIMIZED)
  void theProcessHoldsTheLibraryThatThisRunIsMeantToCoverAndNoOther() throws Exception {
    List<String> expected = EXPECTED.get(System.getProperty("mpirecords.test.mpi", "system"));
    List<String> mapped =
        Files.readAllLines(Path.of("/proc/self/maps")).stream()
            .filter(line -> line.matches(".*/libmpi(ch|_abi)?\\.so[.0-9]*"))
            .map(line -> line.substring(line.indexOf('/')))
            .distinct()
            .toList();

    assertThat(mapped).containsExactly(MpiUnderTest.library().toRealPath().toString());
    assertThat(mapped.getFirst()).contains(expected.get(1));
    assertThat(Library.loaded().version()).containsPattern(expected.get(0));
  }

  @MpiTest(jvmArgs = OPTIMIZED)
  @Tag("c")
  void everyConstantHandleAndStatusFieldIsAsInTheLibrarysHeader() throws Throwable {
    Map<String, Long> ours = expressionsOf(Library.loaded().abi(), Library.loaded().symbols());

    assertThat(ours).containsExactlyEntriesOf(evaluateInC(new ArrayList<>(ours.keySet())));
  }

  /** All that an ABI claims, as expressions of C and their values. */
  static Map<String, Long> expressionsOf(Abi abi, SymbolLookup symbols) {
    Map<String, Long> ours = new LinkedHashMap<>();
    for (Constant constant : Constant.values()) {
      ours.put("MPI_" + constant, (long) abi.value(constant));
    }
    for (Predefined handle : Predefined.values()) {
      ours.put("MPI_" + handle, abi.handle(handle, symbols));
    }
    for (Sentinel sentinel : Sentinel.values()) {
      ours.put("MPI_" + sentinel, abi.address(sentinel, symbols));
    }
    Abi.StatusLayout status = abi.status();
    ours.put("sizeof(MPI_Status)", (long) status.size());
    ours.put("offsetof(MPI_Status, MPI_SOURCE)", (long) status.source());
    ours.put("offsetof(MPI_Status, MPI_TAG)", (long) status.tag());
    ours.put("offsetof(MPI_Status, MPI_ERROR)", (long) status.error());
    for (HandleKind kind : HandleKind.values()) {
      ours.put("sizeof(" + SignaturesTest.typeOf(kind) + ")", (long) abi.sizeOf(kind));
    }
    return ours;
  }

  /** Runs in this process, since Open MPI's handles are addresses. */
  @SuppressWarnings("restricted")
  private static Map<String, Long> evaluateInC(List<String> expressions) throws Throwable {
    StringBuilder source =
        new StringBuilder("#include <mpi.h>\n#include <stddef.h>\nvoid fill(long *out) {\n");
    expressions.forEach(expression -> source.append("*out++ = (long) (" + expression + ");\n"));
    Path library = NativeCompiler.sharedLibrary(NativeCompiler.source("values.c", source + "}\n"));
    MemorySegment values = Arena.global().allocate(ValueLayout.JAVA_LONG, expressions.size());
    Linker.nativeLinker()
        .downcallHandle(
            SymbolLookup.libraryLookup(library, Arena.global()).findOrThrow("fill"),
            FunctionDescriptor.ofVoid(ValueLayout.ADDRESS))
        .invokeExact(values);
    Map<String, Long> results = new LinkedHashMap<>();
    for (String expression : expressions) {
      results.put(expression, values.getAtIndex(ValueLayout.JAVA_LONG, results.size()));
    }
    return results;
  }

  @MpiTest(jvmArgs = OPTIMIZED)
  void anErrorCodeBecomesAnExceptionThatNamesItsClassAndNoOther(Communicator world) {
    long integer = Predefined.INT.handle();
    assertFails(
        world.rank(),
        "MPI_Comm_size",
        "MPI_ERR_COMM",
        () -> CommunicatorCalls.size(Predefined.COMM_NULL.handle()));
    assertFails(
        world.rank(),
        "MPI_Type_contiguous",
        "MPI_ERR_COUNT",
        () -> TypeCalls.contiguous(-1, integer));
    assertFails(
        world.rank(),
        "MPI_Type_contiguous",
        "MPI_ERR_TYPE",
        () -> TypeCalls.contiguous(1, Predefined.DATATYPE_NULL.handle()));
    assertFails(world.rank(), "MPI_Send", "MPI_ERR_RANK", () -> world.send(MpiType.INT, 1, 99, 0));
    // MPICH numbers this class differently from the standard ABI, whose library mixes them up.
    assertFails(world.rank(), "MPI_Comm_rank", "MPI_ERR_ARG", LoadedLibraryTest::askRankIntoNull);
  }

  /** No wrapper of ours passes a null pointer, so this goes beneath them. */
  private static void askRankIntoNull() throws Throwable {
    Field field = CommunicatorCalls.class.getDeclaredField("RANK");
    field.setAccessible(true);
    Method call = field.getType().getDeclaredMethod("call", long[].class);
    call.setAccessible(true);
    MethodHandles.lookup()
        .unreflect(call)
        .invoke(field.get(null), Predefined.COMM_WORLD.handle(), 0L);
  }

  private static void assertFails(
      int rank, String function, String errorClass, ThrowingCallable call) {
    assertThatExceptionOfType(MpiCallException.class)
        .isThrownBy(call)
        .withMessageStartingWith(function + " failed on rank " + rank + " with " + errorClass + ":")
        // What MPICH's standard-ABI library calls MPI_ERR_ARG.
        .withMessageNotContaining("Unknown error")
        .satisfies(failure -> assertThat(failure.getMessage()).containsOnlyOnce(errorClass))
        .satisfies(failure -> assertThat(failure.errorClass()).isEqualTo(errorClass));
  }

  @MpiTest(jvmArgs = OPTIMIZED)
  void aHotLoopThatThrowsNullPointerExceptionsSurvives() {
    int[] present = {1};
    int caught = 0;
    for (int round = 0; round < 20; round++) {
      // The compiler sees no null for long enough to leave the check to a segmentation fault.
      for (int i = 0; i < 200_000; i++) {
        caught += throwsOn(present);
      }
      caught += throwsOn(null);
    }
    assertThat(caught).isEqualTo(20);
  }

  private static int throwsOn(int[] array) {
    try {
      return array[0] - 1;
    } catch (NullPointerException expected) {
      return 1;
    }
  }
}
