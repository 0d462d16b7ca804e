package dev.mpirecords.it.datatype;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs whose ranks were compiled, or are set up, differently. */
@Tag("once")
class VerifyTest {
  private static final String CLASS_PATH = System.getProperty("java.class.path");

  /** Each rank writes the outcome of each step to a file of its own. */
  private static final String MAIN =
      """
      import dev.mpirecords.*;
      import dev.mpirecords.error.MpiMismatchException;
      import dev.mpirecords.type.*;
      import java.nio.file.*;

      public class Main {
        public static void main(String[] arguments) {
          Mpi.run(world -> {
            Path folder = Path.of(arguments[0]);
            int rank = world.rank();
            step(folder.resolve("same" + rank), () -> world.verify(MpiType.INT, MpiType.STRING));
            step(folder.resolve("cell" + rank), () -> world.verify(MpiType.INT, CellMpi.TYPE));
            step(folder.resolve("count" + rank), () -> world.verify(
                rank == 1 ? new MpiType<?>[0] : new MpiType<?>[] {MpiType.INT}));
            step(folder.resolve("message" + rank), () -> {
              MpiBuffer<Integer> target = MpiBuffer.of(new int[300]);
              Request<Status> posted = world.receiveAsync(target, rank ^ 1, 0);
              world.send(MpiType.INT, 42, rank ^ 1, 0);
              if (posted.await().count() == 1 && target.get(0) != 42) {
                throw new AssertionError(target.get(0));
              }
            });
          });
        }

        static void step(Path file, Runnable action) throws Exception {
          try {
            action.run();
            Files.writeString(file, "agreed");
          } catch (MpiMismatchException e) {
            Files.writeString(file, e.getMessage());
          }
        }
      }
      """;

  @TempDir Path folder;

  private Path compile(String version, String fields) throws IOException {
    Path classes = Files.createDirectory(folder.resolve(version));
    String cell = "@dev.mpirecords.annotation.MpiSerializable record Cell(" + fields + ") {}";
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                null,
                null,
                "-proc:full",
                "-cp",
                CLASS_PATH,
                "-d",
                classes.toString(),
                Files.writeString(classes.resolve("Cell.java"), cell).toString(),
                Files.writeString(classes.resolve("Main.java"), MAIN).toString());
    assertThat(status).isZero();
    return classes;
  }

  private Program rank(Path classes, String... settings) {
    List<String> options = new ArrayList<>(List.of(settings));
    options.addAll(List.of("-cp", classes + File.pathSeparator + CLASS_PATH));
    return Program.java(options, "Main", folder.toString());
  }

  @Test
  void ranksCompiledWithTwoFieldsSwappedAreToldSo() throws IOException {
    // With no thread to probe, checked mode must post its buffer receives straight to MPI.
    String[] settings = {"-Dmpirecords.checked=true", "-Dmpirecords.threads=funneled"};
    Program old = rank(compile("old", "int id, double heat, double mass"), settings);
    Program swapped = rank(compile("new", "int id, double mass, double heat"), settings);
    Outcome outcome = Job.of(1, old).and(1, swapped).and(2, old).run();
    assertThat(outcome.assertSuccess().output()).isEmpty();
    for (int rank = 0; rank < 4; rank++) {
      assertThat(folder.resolve("same" + rank)).hasContent("agreed");
      assertThat(folder.resolve("message" + rank)).hasContent("agreed");
      assertThat(folder.resolve("cell" + rank))
          .hasContent(
              """
              verify failed.
              The ranks disagree on type 2: ranks 0, 2-3 have Cell; rank 1 has Cell.
                ranks 0, 2-3 have `value.heat: double` where rank 1 has `value.mass: double`
                ranks 0, 2-3 have `value.mass: double` where rank 1 has `value.heat: double`
              Start every rank with the same settings and the same version of these types.\
              """);
      assertThat(folder.resolve("count" + rank))
          .content()
          .contains("the number of types: ranks 0, 2-3 have 1; rank 1 has 0.");
    }
  }

  @Test
  void differentSettingsAndAnAddedFieldAreReportedTogether() throws IOException {
    Path old = compile("old", "int id, double mass");
    Path grown = compile("new", "int id, String label, double mass");
    Job.of(1, rank(old, "-Dmpirecords.wire=datatype"))
        .and(1, rank(grown, "-Dmpirecords.wire=bytes", "-Dmpirecords.checked=true"))
        .run()
        .assertSuccess();
    for (int rank = 0; rank < 2; rank++) {
      assertThat(folder.resolve("cell" + rank))
          .content()
          .contains("rank 0 has mpirecords.wire=datatype; rank 1 has mpirecords.wire=bytes")
          .contains("rank 0 has mpirecords.checked=false; rank 1 has mpirecords.checked=true")
          .contains("only rank 1 has `value.label")
          .doesNotContain("value.mass");
    }
    assertThat(folder.resolve("message1")).content().contains("it has no type header");
  }
}
