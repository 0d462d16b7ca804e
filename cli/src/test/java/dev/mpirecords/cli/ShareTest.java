package dev.mpirecords.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShareTest {
  private static Allocation job(String settings) {
    Map<String, String> variables = new HashMap<>(Map.of("SLURM_JOB_ID", "7"));
    for (String setting : settings.split(" ", -1)) {
      String[] parts = setting.split("=", 2);
      variables.put("SLURM_" + parts[0], parts[1]);
    }
    return Objects.requireNonNull(Allocation.of(variables));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TASKS_PER_NODE=4(x3) JOB_CPUS_PER_NODE=8(x3) MEM_PER_CPU=516       | 12 | 12 | 2 | -Xmx600m
          TASKS_PER_NODE=4(x3) JOB_CPUS_PER_NODE=8(x3) MEM_PER_CPU=516       | 12 |  2 | 4 | -Xmx1200m
          TASKS_PER_NODE=4(x3) JOB_CPUS_PER_NODE=8(x3) MEM_PER_CPU=516       | 12 | 24 | 1 | -Xmx300m
          TASKS_PER_NODE=2,8,2 JOB_CPUS_PER_NODE=16(x3) MEM_PER_NODE=8128    | 12 | 12 | 2 | -Xmx600m
          TASKS_PER_NODE=8,1 JOB_CPUS_PER_NODE=8,1 MEM_PER_CPU=1128          |  9 |  9 | 1 | -Xmx600m
          TASKS_PER_NODE=2 CPUS_PER_TASK=4 MEM_PER_GPU=1064 GPUS_ON_NODE=2   |  2 |  2 | 4 | -Xmx600m
          TASKS_PER_NODE=6(x9) JOB_CPUS_PER_NODE=64(x9) MEM_PER_NODE=0       | 54 | 54 | 10 | -XX:MaxRAMPercentage=10.00
          """)
  void theNodeWithTheLeastToGiveDecides(
      String variables, int tasks, int ranks, int cores, String heap) {
    Share share = Share.of(job(variables), ranks, Long.MAX_VALUE);

    assertThat(job(variables).tasks()).isEqualTo(tasks);
    assertThat(share.cores()).isEqualTo(cores);
    assertThat(share.heapFlags(0)).first().isEqualTo(heap);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SLURM_STEP_TASKS_PER_NODE  | 2(x3),1    | 30000
          SLURM_STEP_TASKS_PER_NODE  | 1,4(x12),2 | 15000
          OMPI_COMM_WORLD_LOCAL_SIZE | 1          | 30000
          MPI_LOCALNRANKS            | 3          | 20000
          UNKNOWN_LAUNCHER           | 3          | 2500
          """)
  void aRankSizesItsHeapForTheFullestNodeAndKeepsTheUsersVariables(
      String variable, String value, int thousandths) throws IOException {
    String script = Share.ofOtherMachines(600, 24).heapScript(false) + "echo \"$@\" $n $c $p";
    ProcessBuilder shell = new ProcessBuilder("/bin/sh", "-c", script, "java", "Main");
    shell.environment().clear();
    shell.environment().putAll(Map.of(variable, value, "n", "all", "c", "are", "p", "mine"));

    assertThat(shell.start().inputReader().lines())
        .containsExactly("-XX:MaxRAMPercentage=" + thousandths + "e-3 Main all are mine");
  }

  @Test
  void aContainerWithLessThanItsJobDecides() {
    assertThat(Share.of(job("TASKS_PER_NODE=2 MEM_PER_NODE=64000"), 2, 2128).heapFlags(0))
        .containsExactly("-Xmx600m", "-Xms300m");
  }

  @ParameterizedTest
  @CsvSource({
    "MinMemoryCPU=700M, SLURM_MEM_PER_CPU, 700",
    "MinMemoryNode=1.50G, SLURM_MEM_PER_NODE, 1536",
    "MinMemoryNode=0, SLURM_MEM_PER_NODE, 0"
  })
  void scontrolsSizesHaveUnits(String field, String variable, String mebibytes) {
    assertThat(Allocation.memoryIn("MinCPUsNode=2 " + field + " MinTmpDiskNode=0"))
        .isEqualTo(Map.of(variable, mebibytes));
  }

  @Test
  void aVariableThatSlurmCannotHaveSetIsNamed() {
    assertThatThrownBy(() -> job("TASKS_PER_NODE=4x2"))
        .hasMessageStartingWith("SLURM_TASKS_PER_NODE is \"4x2\"");
  }

  @Test
  void theHeapsOnOneMachineFitOrElseThereIsAWarning() {
    Random random = new Random(18);
    for (int round = 0; round < 5000; round++) {
      int ranks = 1 + random.nextInt(1 << random.nextInt(9));
      long memory = 200 + random.nextLong(1L << random.nextInt(8, 22));
      Share share = Share.ofThisMachine(ranks, 1 + random.nextInt(64), memory);
      String flag = share.heapFlags(0).getFirst();
      double size = Double.parseDouble(flag.replaceAll("[^\\d.]", ""));
      // The JVM raises a percentage to its default largest heap of about 128 MiB.
      double heap = flag.startsWith("-Xmx") ? size : Math.max(memory * size / 100, 128);

      assertThat(ranks * (heap + 96) <= memory || share.shortfallWith(0) > 0)
          .as("%s for %d ranks in %d MiB", flag, ranks, memory)
          .isTrue();
      assertThat(share.shortfallWith(0) > 0).isEqualTo(memory < 128 + ranks * 112L);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Main -Xmx1g               | -Xmx600m -Xms300m | 0
          -Xms100m Main             | -Xmx600m          | 100
          -Xms2G Main               | -Xmx2048m         | 2048
          -Xmx9g -Xmx524288k Main   | ''                | 512
          -XX:MaxRAMPercentage=9 Main | ''              | 0
          """)
  void aUsersHeapSizeIsKept(String arguments, String added, long given) throws IOException {
    Share share = Share.of(job("TASKS_PER_NODE=1 MEM_PER_NODE=1128"), 1, Long.MAX_VALUE);
    RankFlags flags = new RankFlags(share, List.of(arguments.split(" ")));

    assertThat(String.join(" ", flags.options())).endsWith(("GCThreads=1 " + added).strip());
    assertThat(flags.givenHeapMebibytes()).isEqualTo(given);
  }
}
