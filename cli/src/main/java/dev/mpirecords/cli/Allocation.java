package dev.mpirecords.cli;

import dev.mpirecords.error.MpiSetupException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What Slurm has given to the job that this command runs in.
 *
 * @param cpusPerTask 0 if the job did not say
 */
record Allocation(String id, List<Node> nodes, int cpusPerTask) {
  /**
   * The job's part of one machine.
   *
   * @param mebibytes 0 if the job may use all of the machine's memory
   */
  record Node(int tasks, int cpus, long mebibytes) {}

  private static final Pattern REPEATED =
      Pattern.compile("([1-9]\\d{0,5})(?:\\(x([1-9]\\d{0,5})\\))?");
  private static final Pattern MEMORY =
      Pattern.compile("\\bMinMemory(CPU|Node)=(\\d+(?:\\.\\d+)?)([MGT]?)\\s");
  private static final int ANSWER_SECONDS = 20;

  /** Null outside a job. */
  static @Nullable Allocation current() throws InterruptedException {
    Map<String, String> variables = new HashMap<>(System.getenv());
    Allocation allocation = of(variables);
    // A batch job's variables tell all, and thousands of jobs must not ask the controller at once.
    boolean isBatch = "BATCH".equals(variables.get("ENVIRONMENT"));
    if (allocation == null || isBatch || allocation.nodes.getFirst().mebibytes > 0) {
      return allocation;
    }
    variables.putAll(memoryIn(describeJob(allocation.id)));
    return of(variables);
  }

  static @Nullable Allocation of(Map<String, String> variables) {
    String id = variables.get("SLURM_JOB_ID");
    List<Integer> tasks = counts(variables, "SLURM_TASKS_PER_NODE");
    if (id == null || tasks.isEmpty()) {
      return null;
    }
    int cpusPerTask = (int) number(variables, "SLURM_CPUS_PER_TASK");
    List<Integer> cpus = counts(variables, "SLURM_JOB_CPUS_PER_NODE");
    long perNode = number(variables, "SLURM_MEM_PER_NODE");
    long perCpu = number(variables, "SLURM_MEM_PER_CPU");
    long ofGpus = number(variables, "SLURM_MEM_PER_GPU") * number(variables, "SLURM_GPUS_ON_NODE");
    List<Node> nodes = new ArrayList<>();
    for (int i = 0; i < tasks.size(); i++) {
      // Within a step, the tasks are the step's, which may be on only some of the job's nodes.
      int own = cpus.size() == tasks.size() ? cpus.get(i) : tasks.get(i) * Math.max(cpusPerTask, 1);
      long memory = perNode > 0 ? perNode : perCpu > 0 ? perCpu * own : ofGpus;
      nodes.add(new Node(tasks.get(i), own, memory));
    }
    return new Allocation(id, nodes, cpusPerTask);
  }

  /** Reads a count for each node, where {@code 4(x2),3} means 4, 4 and 3. */
  private static List<Integer> counts(Map<String, String> variables, String name) {
    List<Integer> counts = new ArrayList<>();
    String text = variables.getOrDefault(name, "");
    for (String item : text.isEmpty() ? new String[0] : text.split(",", -1)) {
      Matcher run = REPEATED.matcher(item);
      if (!run.matches()) {
        throw unreadable(name, text, "a list such as 4(x2),3");
      }
      int times = run.group(2) == null ? 1 : Integer.parseInt(run.group(2));
      counts.addAll(Collections.nCopies(times, Integer.valueOf(run.group(1))));
    }
    return counts;
  }

  private static long number(Map<String, String> variables, String name) {
    String text = variables.getOrDefault(name, "");
    if (!text.matches("\\d{0,9}")) {
      throw unreadable(name, text, "a whole number");
    }
    return text.isEmpty() ? 0 : Long.parseLong(text);
  }

  private static MpiSetupException unreadable(String name, String text, String expected) {
    return new MpiSetupException(
        "%s is \"%s\", where Slurm puts %s. Leave it as Slurm sets it."
            .formatted(name, text, expected));
  }

  /** salloc sets no variable for memory that the job has by default, so the controller is asked. */
  private static String describeJob(String id) throws InterruptedException {
    try {
      Process scontrol =
          new ProcessBuilder("scontrol", "show", "job", id).redirectErrorStream(true).start();
      try {
        return scontrol.waitFor(ANSWER_SECONDS, TimeUnit.SECONDS)
            ? new String(scontrol.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
            : "";
      } finally {
        scontrol.destroyForcibly();
      }
    } catch (IOException _) {
      // A container has no scontrol, and its cgroup tells the JVM how much memory there is.
      return "";
    }
  }

  /** Turns what scontrol prints into the variable that sbatch would have set. */
  static Map<String, String> memoryIn(String description) {
    Matcher memory = MEMORY.matcher(description);
    if (!memory.find()) {
      return Map.of();
    }
    double size =
        Math.scalb(Double.parseDouble(memory.group(2)), 10 * "MGT".indexOf(memory.group(3)));
    return Map.of(
        memory.group(1).equals("CPU") ? "SLURM_MEM_PER_CPU" : "SLURM_MEM_PER_NODE",
        String.valueOf((long) size));
  }

  int tasks() {
    return nodes.stream().mapToInt(Node::tasks).sum();
  }

  /** The most ranks that a launcher puts on this node. */
  int ranksOn(Node node, int ranks) {
    int extra = Math.max(ranks - tasks(), 0);
    // With more ranks than tasks, MPICH goes round again, and Open MPI spreads the rest evenly.
    int again = node.tasks * Math.ceilDiv(ranks, tasks());
    int evenly = node.tasks + Math.ceilDiv(extra, nodes.size());
    return Math.min(ranks, Math.max(again, evenly));
  }

  /** Some versions of srun do not take this from the job, and give each task one core. */
  List<String> srunOptions(int ranks) {
    return cpusPerTask > 0 && ranks <= tasks()
        ? List.of("--cpus-per-task=" + cpusPerTask)
        : List.of();
  }
}
