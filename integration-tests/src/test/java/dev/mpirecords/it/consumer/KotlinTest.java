package dev.mpirecords.it.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
final class KotlinTest extends ConsumerTest {
  private static final String SOURCE = "src/main/kotlin/Track.kt";

  @Test
  void theManualsDataClassesTravelAndASealedInterfaceGetsItsRemedy() throws IOException {
    project
        .write("pom.xml", manual.block("Kotlin", "xml"))
        .write(SOURCE, manual.block("Kotlin", "kotlin"));

    // Maven may leave a colour code at the start of the line.
    assertThat(project.run(manual.block("Kotlin", "sh")).lines().getLast())
        .endsWith("Track(name=null, stops=[Stop(code=OSL, day=2030-05-17)], notes=[late, null])");

    project.edit(SOURCE, "fun main", "@MpiSerializable sealed interface Command\nfun main");
    assertThat(project.attempt("mvn process-sources").output())
        .contains("[MpiUnsupportedClass] Command is an abstract or sealed type of Kotlin");
  }
}
