package dev.mpirecords.it.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs all of the CUDA sample but swap.cu, with headers that the command line wrote. */
@Tag("once")
@Tag("c")
class GpuSampleTest {
  private static void cli(String... arguments) {
    Outcome.of(new ProcessBuilder(Program.java("dev.mpirecords.cli.Main", arguments).command()))
        .assertSuccess();
  }

  @Test
  void nativeThreadsSwapAnExportedStruct(@TempDir Path headers) {
    cli("header", "-o", headers.resolve("mpi_records_device.h").toString());
    cli(
        "export",
        "--language",
        "c",
        "-cp",
        System.getProperty("java.class.path"),
        "-o",
        headers.resolve("body.h").toString(),
        "dev.mpirecords.samples.gpu.Body");
    Path sample =
        MpiUnderTest.projectRoot().resolve("samples/src/main/java/dev/mpirecords/samples/gpu");
    Path library =
        NativeCompiler.sharedLibrary(
            NativeCompiler.resource(getClass(), "swap_threads.c"),
            "-pthread",
            "-I" + headers,
            "-I" + sample);

    Outcome outcome =
        Job.of(2, Program.java("dev.mpirecords.samples.gpu.KernelSwap", library.toString())).run();

    assertThat(outcome.assertSuccess().lines())
        .contains(
            "rank 0 got Body[id=131, mass=2.0] last, and the total mass is 96.0",
            "rank 1 got Body[id=31, mass=1.0] last, and the total mass is 96.0");
  }
}
