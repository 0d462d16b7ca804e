package dev.mpirecords.it.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.internal.ffi.abi.Abi;
import dev.mpirecords.internal.ffi.abi.MsMpiAbi;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.junit.MpiTest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** MS-MPI's header names no C long and no symbol in a constant, so Linux's compiler can read it. */
@Tag("once")
@Tag("conda")
@Tag("c")
class MsMpiHeaderTest {
  private static final List<String> AS_ON_WINDOWS =
      List.of(
          "-I" + MpiUnderTest.projectRoot().resolve(".tools/msmpi/Library/include"),
          "-D_WIN64",
          "-DMSMPI_NO_SAL",
          "-D__stdcall=",
          "-D__declspec(x)=");

  @Test
  void everyConstantHandleAndStatusFieldIsAsInMsMpisHeader() {
    Abi abi = new MsMpiAbi();
    Map<String, Long> ours = LoadedLibraryTest.expressionsOf(abi, _ -> Optional.empty());
    StringBuilder source =
        new StringBuilder(
            "#include <stddef.h>\n#include <stdio.h>\n#include <mpi.h>\nint main() {\n");
    for (String expression : ours.keySet()) {
      source.append("printf(\"%1$s=%%ld\\n\", (long) (%1$s));\n".formatted(expression));
    }
    Path file = NativeCompiler.source("values.c", source + "}\n");
    String program = file.resolveSibling("values").toString();
    List<String> gcc = new ArrayList<>(List.of("gcc", file.toString(), "-o", program));
    gcc.addAll(AS_ON_WINDOWS);
    Outcome.of(new ProcessBuilder(gcc)).assertSuccess();

    assertThat(ours.entrySet().stream().map(Object::toString))
        .containsExactlyElementsOf(Outcome.of(program).assertSuccess().lines());
  }

  /** It runs on a rank, as {@link SignaturesTest} explains. */
  @MpiTest(ranks = 1)
  void everyFunctionButTheNeighborCollectivesTakesWhatMsMpisHeaderSays()
      throws ReflectiveOperationException {
    Map<String, String> declared = SignaturesTest.signaturesInTheHeader(AS_ON_WINDOWS);
    Map<String, String> ours = SignaturesTest.neededOf(declared);

    assertThat(ours.keySet().removeIf(name -> name.matches("MPI_(N|In)eighbor_.*"))).isTrue();
    assertThat(ours).containsKeys("MPI_Send", "MPI_Fetch_and_op", "MPI_File_write_at");
    assertThat(declared).containsAllEntriesOf(ours);
  }
}
