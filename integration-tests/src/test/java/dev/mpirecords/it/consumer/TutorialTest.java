package dev.mpirecords.it.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the tutorial as a reader would, with every file, command and output from the page. */
@Tag("slow")
final class TutorialTest extends ConsumerTest {
  private static final String RECORD = "1. Send a record";
  private static final String REDUCTION = "2. Combine the results";
  private static final String TEST = "3. Test it";
  private static final String CHECKPOINT = "4. Save a checkpoint";
  private static final String BATCH_JOB = "5. Submit a batch job";
  private static final String IN_MAVEN = "src/main/java/Sum.java";
  private static final String MAIN = "(?s)  static void main.*?\n  }\n";

  private Page tutorial;

  @BeforeEach
  void openThePage(Installation installation) {
    tutorial = installation.page("tutorial.md");
  }

  @Test
  void theFirstFourStepsPrintWhatThePageShows() throws IOException {
    sendARecord();
    combineTheResults();
    testIt();
    saveACheckpoint();
  }

  @Test
  @Tag("debian")
  @Tag("slurm")
  void theBatchJobGoesOnFromTheCheckpoint(@TempDir Path cluster) throws IOException {
    List<String> commands = tutorial.blocks(BATCH_JOB, "sh");
    project
        .write(IN_MAVEN, Files.readString(sampleAfter("checkpoint")))
        .write("pom.xml", tutorial.block(TEST, "xml"))
        .write("sum.sh", commands.get(0))
        .run(String.join("", tutorial.blocks(CHECKPOINT, "sh")));

    try (PrivateSlurm slurm = new PrivateSlurm(cluster)) {
      assertThat(slurm.login(project, commands.get(1)).assertSuccess().output())
          .isEqualTo(tutorial.block(BATCH_JOB, "text"));
    }
  }

  @Test
  void theCommandInTheIndexOfSamplesRunsOne(Installation installation) {
    String command = installation.page("samples.md").block("Samples", "sh");

    assertThat(installation.run(installation.checkout(), command).assertSuccess().output())
        .contains("3 ranks found the same clusters as one");
  }

  private void sendARecord() throws IOException {
    project.write("Sum.java", tutorial.block(RECORD, "java"));

    assertIsSample("Sum.java", "record");
    assertPrints(RECORD, 0);
  }

  private void combineTheResults() throws IOException {
    List<String> code = tutorial.blocks(REDUCTION, "java");
    project
        .replace("Sum.java", "@MpiSerializable\n.*\n", code.get(0))
        .replace("Sum.java", MAIN, inClass(code.get(2)) + "\n" + inClass(code.get(1)));

    assertIsSample("Sum.java", "reduction");
    assertPrints(REDUCTION, 0);
  }

  private void testIt() throws IOException {
    List<String> commands = tutorial.blocks(TEST, "sh");
    project.run(commands.get(0));
    project
        .write("pom.xml", tutorial.block(TEST, "xml"))
        .write("src/test/java/SumTest.java", tutorial.block(TEST, "java"));

    assertThat(project.run(commands.get(1)).output()).contains(tutorial.block(TEST, "text"));
  }

  private void saveACheckpoint() throws IOException {
    List<String> code = tutorial.blocks(CHECKPOINT, "java");
    project
        .replace(IN_MAVEN, "\n(?=@MpiSerializable)", code.get(0) + "\n")
        .replace(IN_MAVEN, "(?=class Sum)", code.get(1) + "\n")
        .replace(IN_MAVEN, MAIN, inClass(code.get(2)));

    assertIsSample(IN_MAVEN, "checkpoint");
    // Maven's own output comes first.
    assertThat(project.run(tutorial.block(CHECKPOINT, "sh")).output())
        .endsWith(tutorial.block(CHECKPOINT, "text"));
    assertPrints(CHECKPOINT, 1);
  }

  private static String inClass(String method) {
    return method.indent(2);
  }

  private void assertPrints(String step, int block) {
    assertThat(project.run(tutorial.blocks(step, "sh").get(block)).output())
        .isEqualTo(tutorial.blocks(step, "text").get(block));
  }

  /** The index of samples offers the whole file after each step. */
  private void assertIsSample(String file, String step) {
    assertThat(project.folder().resolve(file)).hasSameTextualContentAs(sampleAfter(step));
  }

  private Path sampleAfter(String step) {
    return project.installation().checkout().resolve("samples/src/tutorial", step, "Sum.java");
  }
}
