package dev.mpirecords.cli;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;

/**
 * What one rank may use of its machine.
 *
 * @param ranksPerMachine the most that any machine gets
 * @param mebibytes all that the rank's process may use; 0 if only its own machine can tell
 */
record Share(Source source, int ranksPerMachine, int cores, long mebibytes) {
  enum Source {
    /** All ranks run here. */
    THIS_MACHINE,
    /** The launcher places the ranks, and each one works out its heap as it starts. */
    OTHER_MACHINES,
    SLURM_JOB
  }

  /** The rest is for buffers off the heap, MPI's own memory and the system. */
  private static final int HEAPS_PERCENT = 60;

  /** What a rank needs beside its heap, for the JVM and MPI. */
  private static final long RANK_MEBIBYTES = 96;

  /** What this command and the launcher need while they wait. */
  private static final long LAUNCH_MEBIBYTES = 128;

  private static final long LEAST_HEAP_MEBIBYTES = 16;

  /** The JVM rounds a percentage up to about half of this, so smaller heaps get their size. */
  private static final long SMALL_HEAP_MEBIBYTES = 256;

  /** In a container, the JDK reports the limit of the cgroup. */
  static long mebibytesHere() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize()
        >> 20;
  }

  static Share ofThisMachine(int ranks, int cores, long mebibytes) {
    return new Share(
        Source.THIS_MACHINE, ranks, Math.max(cores / ranks, 1), divide(mebibytes, ranks));
  }

  /**
   * The other machines are taken to have as many cores as this one, and one rank a core at most.
   */
  static Share ofOtherMachines(int ranks, int cores) {
    return new Share(Source.OTHER_MACHINES, Math.min(ranks, cores), Math.max(cores / ranks, 1), 0);
  }

  static Share of(Allocation job, int ranks) {
    // Under salloc, this command runs on a login node, whose limits are not the job's.
    boolean onNode = System.getenv("SLURMD_NODENAME") != null;
    return of(job, ranks, onNode ? mebibytesHere() : Long.MAX_VALUE);
  }

  /**
   * All ranks get the same flags, so the node with the least to give decides.
   *
   * @param firstNodeLimit in mebibytes; a container there may have less than the job
   */
  static Share of(Allocation job, int ranks, long firstNodeLimit) {
    int most = 0;
    int cores = Integer.MAX_VALUE;
    long memory = Long.MAX_VALUE;
    long limit = firstNodeLimit;
    for (Allocation.Node node : job.nodes()) {
      int here = job.ranksOn(node, ranks);
      most = Math.max(most, here);
      cores = Math.min(cores, Math.max(node.cpus() / here, 1));
      long own = Math.min(node.mebibytes(), limit);
      memory = Math.min(memory, own == 0 ? 0 : divide(own, here));
      limit = Long.MAX_VALUE;
    }
    return new Share(Source.SLURM_JOB, most, cores, memory);
  }

  private static long divide(long mebibytes, int ranks) {
    return Math.max((mebibytes - LAUNCH_MEBIBYTES) / ranks, 1);
  }

  /**
   * The largest and the first size of the heap, as options. A percentage is used where it can be,
   * so that a printed command suits another machine too.
   *
   * @param leastMebibytes a first size that the user has given, or 0
   */
  List<String> heapFlags(long leastMebibytes) {
    if (source == Source.OTHER_MACHINES) {
      return List.of();
    }
    // One rank leaves room for whatever else runs on the machine.
    double percent = (double) HEAPS_PERCENT / Math.max(ranksPerMachine, 2);
    long heap = heapMebibytes();
    if (source == Source.THIS_MACHINE) {
      heap = Math.min(heap, (long) (mebibytes * ranksPerMachine * percent / 100));
    }
    if (mebibytes == 0 || (source == Source.THIS_MACHINE && heap >= SMALL_HEAP_MEBIBYTES)) {
      return List.of(
          String.format(Locale.ROOT, "-XX:MaxRAMPercentage=%.2f", percent),
          String.format(Locale.ROOT, "-XX:InitialRAMPercentage=%.2f", percent / 2));
    }
    heap = Math.max(heap, Math.max(LEAST_HEAP_MEBIBYTES, leastMebibytes));
    return List.of("-Xmx" + heap + "m", "-Xms" + heap / 2 + "m");
  }

  private long heapMebibytes() {
    return Math.min(mebibytes * HEAPS_PERCENT / 100, mebibytes - RANK_MEBIBYTES);
  }

  /**
   * A line of sh that puts a rank's heap flags before its arguments. The launchers say how many
   * ranks share the machine, and under one that does not, each core may have one. Slurm gives a
   * list for all nodes, such as 1,4(x2), of which the largest counts. The subshell spares variables
   * of the user's that have the same names.
   */
  String heapScript(boolean withFirstSize) {
    return "set -- $(IFS=,; n=2; for c in ${OMPI_COMM_WORLD_LOCAL_SIZE:-${MPI_LOCALNRANKS:-${SLURM_STEP_TASKS_PER_NODE:-"
        + ranksPerMachine
        + "}}}; do c=${c%%[!0-9]*}; n=$((c > n ? c : n)); done; p=$(("
        + HEAPS_PERCENT * 1000
        + " / n)); echo -XX:MaxRAMPercentage=${p}e-3"
        + (withFirstSize ? " -XX:InitialRAMPercentage=$((p / 2))e-3" : "")
        + ") \"$@\"; ";
  }

  /**
   * What a rank needs with this heap, or with the smallest, if that is more than it has; else 0.
   */
  long shortfallWith(long heapMebibytes) {
    long needed = Math.max(heapMebibytes, LEAST_HEAP_MEBIBYTES) + RANK_MEBIBYTES;
    return mebibytes > 0 && needed > mebibytes ? needed : 0;
  }
}
