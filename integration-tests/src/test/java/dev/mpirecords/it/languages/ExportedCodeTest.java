package dev.mpirecords.it.languages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.languages.Awkward.Everything;
import dev.mpirecords.it.languages.Awkward.Packed;
import dev.mpirecords.it.support.Cli;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.StructDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.StringJoiner;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiles what {@code export} writes for awkward types, and runs it against a Java rank. */
@Tag("once")
@Tag("debian")
class ExportedCodeTest {
  private static final String STRICT = " -Wall -Wextra -pedantic -Werror";

  @TempDir private static Path folder;

  @BeforeAll
  static void exportTheHeaders() {
    Cli.export("c", folder.resolve("everything.h"), Everything.class).assertSuccess();
    Cli.export("c", folder.resolve("packed.h"), Packed.class).assertSuccess();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mpicc.openmpi -std=gnu11",
        "mpicxx.openmpi -std=gnu++11 -DOMPI_SKIP_MPICXX -xc++"
      })
  void twoHeadersThatShareATypeServeCAndCpp(String compiler) {
    compile(compiler + STRICT + " -I. -o peer", resource("awkward.c")).assertSuccess();

    assertAgreesWithJava("packed", Program.executable(folder.resolve("peer")));
  }

  @Test
  void theFortranModuleIsStandardAndCarriesEveryValue() {
    Path module = folder.resolve("everything.f90");
    Cli.export("fortran", module, Everything.class).assertSuccess();
    compile("mpifort.openmpi -std=f2008 -Wall -Wextra -Werror -c", module).assertSuccess();
    compile("mpifort.openmpi -o peer everything.o", resource("awkward.f90")).assertSuccess();

    assertAgreesWithJava("unpacked", Program.executable(folder.resolve("peer")));
  }

  @Test
  void thePythonModuleCarriesEveryValue() {
    Cli.export("python", folder.resolve("exported.py"), Everything.class, Packed.class)
        .assertSuccess();

    assertAgreesWithJava("packed", Program.python(resource("awkward.py"), folder.toString()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc -std=c11", "g++ -xc++", "mpicc.openmpi -DMPIRECORDS_NO_MPI"})
  void theStructsNeedNoMpi(String compiler) throws IOException {
    Path kernel =
        Files.writeString(
            folder.resolve("kernel.c"),
            """
            #include "everything.h"
            #ifdef MPI_VERSION
            #error mpi.h was included
            #endif
            double first(const Everything *e) { return e->tails[0].value; }
            """);

    compile(compiler + STRICT + " -c", kernel).assertSuccess();
  }

  @Test
  void aCompilerThatLaysAStructOutDifferentlyStopsAtTheAsserts() {
    Outcome outcome = compile("gcc -fsyntax-only -fpack-struct=4", folder.resolve("everything.h"));

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.output()).contains("offsetof(Everything, i64) == 8", "sizeof(Tail) == 16");
  }

  @Test
  void differentTypesWithOneNameInTwoHeadersDoNotCompileTogether() {
    Cli.export("c", folder.resolve("left.h"), Awkward.Left.Point.class).assertSuccess();
    Cli.export("c", folder.resolve("right.h"), Awkward.Right.Point.class).assertSuccess();

    Outcome outcome = compile("gcc -fsyntax-only -include left.h", folder.resolve("right.h"));

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.output()).contains("struct Point");
  }

  private static void assertAgreesWithJava(String types, Program peer) {
    StructDescriptor java = MpiType.of(Everything.class).descriptor();
    StringJoiner offsets = new StringJoiner(" ", "offsets ", " size " + java.extent());
    for (int i = 0; i < java.memberNames().size(); i++) {
      if (!java.memberNames().get(i).equals("nothing")) {
        offsets.add(String.valueOf(java.displacements()[i]));
      }
    }
    assertThat(SystemOpenMpi.run(AwkwardRank.class, types, peer).assertSuccess().lines())
        .contains(offsets.toString());
  }

  private static Outcome compile(String command, Path source) {
    ProcessBuilder compiler = new ProcessBuilder(command.split(" ", -1));
    compiler.command().add(source.toString());
    return Outcome.of(compiler.directory(folder.toFile()));
  }

  private static Path resource(String name) {
    return NativeCompiler.resource(ExportedCodeTest.class, name);
  }
}
