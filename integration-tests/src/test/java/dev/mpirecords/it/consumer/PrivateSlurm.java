package dev.mpirecords.it.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A real Slurm with one node, which only the tests can reach. Starting it takes a second, and root.
 */
final class PrivateSlurm implements AutoCloseable {
  private static final Duration STOP_LIMIT = Duration.ofSeconds(30);

  private final Path folder;
  private final Process cluster;

  PrivateSlurm(Path folder) throws IOException {
    this.folder = folder;
    Path root = MpiUnderTest.projectRoot();
    Path packages = root.resolve(".tools/slurm");
    assertThat(packages).as("the Slurm that ./dev test --matrix unpacks").isDirectory();
    Path script = root.resolve("integration-tests/src/test/sh/private-slurm");
    // A clone's path may have a space in it.
    Path link = Files.createSymbolicLink(folder.resolve("the packages"), packages);
    cluster =
        new ProcessBuilder(script.toString(), link.toString(), folder.toString())
            .redirectError(folder.resolve("errors.log").toFile())
            .start();
    if (!"ready".equals(cluster.inputReader().readLine())) {
      throw new AssertionError(
          "Slurm did not start:\n"
              + Outcome.of("sh", "-c", "tail \"$0\"/*.log", folder.toString()).output());
    }
  }

  /** Runs lines in the shell of a user who is logged in to the cluster. */
  Outcome login(Project project, String lines) throws IOException {
    Path script = Files.writeString(Files.createTempFile(folder, "login", ".sh"), lines);
    return project.attempt("'%s' bash -e '%s'".formatted(folder.resolve("enter"), script));
  }

  /**
   * Gives sbatch these words and waits. The exit code is 0 if the job completed, and 1 if it
   * failed.
   */
  Outcome batch(Project project, String arguments) throws IOException {
    // sbatch --wait would look only after 2, 10 and 42 seconds.
    return login(
        project,
        """
      : >job.out
      job=$(sbatch --parsable --output=job.out %s)
      until [[ -z $(squeue --noheader --jobs=$job) ]]; do
        if ((SECONDS > 120)); then scancel $job; cat job.out; echo "The job did not end."; exit 124; fi
        sleep 0.2
      done
      cat job.out
      [[ $(squeue --noheader --jobs=$job --states=all --format=%%T) == COMPLETED ]]
      """
            .formatted(arguments));
  }

  @Override
  public void close() throws IOException {
    cluster.getOutputStream().close();
    try {
      cluster.waitFor(STOP_LIMIT);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
    cluster.destroyForcibly();
  }
}
