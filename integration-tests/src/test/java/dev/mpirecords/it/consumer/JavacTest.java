package dev.mpirecords.it.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Outcome;
import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class JavacTest extends ConsumerTest {
  /** Most kinds of generated code, and calls of API whose nullness annotations the user lacks. */
  private static final String VARIETY =
      """
      package dev.mpirecords.samples.hello;

      import dev.mpirecords.Communicator;
      import dev.mpirecords.annotation.*;
      import java.util.*;

      /** Holds the types. */
      public final class Variety {
        private Variety() {}

        enum Colour { RED, GREEN }

        @MpiSerializable
        record Fixed(@Length(8) String name, @Length({2, 2}) double[][] matrix, Colour colour) {}

        @MpiSerializable
        record Tree(@Nullable Tree left, Map<String, List<Vec3>> paths, Optional<UUID> id) {}

        @MpiSerializable
        public record Tuple<A, B>(A first, B second) {}

        @MpiSerializable
        public sealed interface Command {
          record Stop() implements Command {}
          record Work(Tuple<Integer, String> job) implements Command {}
        }

        @MpiSerializable
        static final class Counter {
          private long count;
          @Deprecated int old;
        }

        @MpiSerializable
        public record Totals(@Reduce(Reduction.SUM) long count) {}

        static Tree share(Communicator world, Tree tree) {
          return world.broadcast(Variety_TreeMpi.TYPE, tree, 0);
        }
      }
      """;

  @BeforeEach
  void copyExample() throws IOException {
    project.withExample().withJars();
  }

  @Test
  void theExampleRunsUnderOurCommandAndUnderABareLauncher() {
    project.assertRunsExample(manual.blocks("javac", "sh").getLast());

    String launcher = "mpiexec() { \"$MPIRECORDS_LAUNCHER\" \"$@\"; }\n";
    String openMpi =
        """
        export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
        export OMPI_MCA_rmaps_base_oversubscribe=1
        """;
    project.assertRunsExample(launcher + openMpi + manual.block("Running", "sh"));
  }

  @Test
  void aProcessorThatWasOnlyOnTheClassPathIsNamedAtRunTime() {
    String script = manual.blocks("javac", "sh").getLast();

    Outcome outcome = project.attempt(script.replace("-proc:full ", ""));

    assertThat(outcome.exitCode()).isNotZero();
    assertThat(outcome.output()).contains("MpiSetupException", "ParticleMpi", "processor path");
  }

  @Test
  void generatedCodeGivesNoWarning() throws IOException {
    project.write(Project.EXAMPLE + "Variety.java", VARIETY);

    project.run(strict(manual.blocks("javac", "sh").getLast()).lines().findFirst().orElseThrow());
  }

  @Test
  void aModuleNeedsNoOpensAndNoJSpecifyAndGetsNoWarning() throws IOException {
    project
        .write("src/main/java/module-info.java", manual.block("Modules", "text"))
        .write(Project.EXAMPLE + "Variety.java", VARIETY);

    project.assertRunsExample(strict(manual.block("Modules", "sh")));
  }

  private static String strict(String script) {
    assertThat(script).startsWith("javac ");
    return script.replaceFirst("javac ", "javac -Xlint:all,-processing -Werror ");
  }
}
