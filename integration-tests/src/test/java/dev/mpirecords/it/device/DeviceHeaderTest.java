package dev.mpirecords.it.device;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Mailbox;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("once")
@Tag("debian")
class DeviceHeaderTest {
  @ParameterizedTest
  @CsvSource({
    "gcc -std=c99 -pedantic, sched_yield",
    "clang -x c++, sched_yield",
    "clang --target=nvptx64-nvidia-cuda, membar.sys",
    "clang --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib, atomic_add",
    "clang -x cuda --cuda-device-only --cuda-gpu-arch=sm_70 -nocudainc -nocudalib -Wno-unknown-cuda-version, membar.sys",
    "clang -x hip --cuda-device-only --offload-arch=gfx90a -nogpuinc -nogpulib, atomic_add"
  })
  void aKernelWithAllFourCallsCompilesWithNoWarning(String compiler, String instruction) {
    Path header = NativeCompiler.source("mpi_records_device.h", Mailbox.header());
    List<String> command = new ArrayList<>(List.of(compiler.split(" ")));
    command.addAll(
        List.of("-O2", "-Wall", "-Wextra", "-Werror", "-S", "-o", "-", "-I" + header.getParent()));
    command.add(NativeCompiler.resource(getClass(), "kernel.c").toString());
    assertThat(Outcome.of(new ProcessBuilder(command)).assertSuccess().output())
        .contains(instruction);
  }
}
