package dev.mpirecords.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What is known to go wrong with the library, binding and JVM that the self-test found. */
final class Hazards {
  private static final int SMALL_HEAP_MEBIBYTES = 1024;

  static final String UCX_WITHOUT_THREADS =
      "UCX was built without thread support, so at the thread level multiple Open MPI drops it for a slower transport, or fails if it may use no other. Use a UCX built with --enable-mt, or set mpirecords.threads=serialized and do without futures.";

  private Hazards() {}

  static List<String> of(SelfTest.Result selfTest, int coresHere, int installations) {
    Map<String, String> facts = selfTest.facts();
    List<String> hazards = new ArrayList<>();
    String version = facts.getOrDefault("version", "");
    if ("1".equals(facts.get("cores")) && coresHere > 1) {
      hazards.add(
          "The launcher binds each rank to one core, which the JVM's compiler and collector must share with your code. Use mpi-records run, or mpiexec --bind-to none.");
    }
    // "Copy" is the serial collector's young half.
    if ("Copy".equals(facts.get("collector"))) {
      hazards.add(
          "The ranks get the serial collector, which makes receiving many objects slow. Use mpi-records run, or java -XX:+UseParallelGC.");
    }
    if (Long.parseLong(facts.getOrDefault("heap", "0")) < SMALL_HEAP_MEBIBYTES) {
      hazards.add(
          "The ranks start with a heap of %s MiB, so a message of a million objects is collected several times while it is unpacked. Use mpi-records run, or java -Xms2g."
              .formatted(facts.get("heap")));
    }
    if (!"multiple".equals(facts.get("threads"))) {
      hazards.add(
          "The thread level is below multiple, so futures and whatever else needs a background thread are refused. Leave mpirecords.threads unset, and use an MPI built with thread support.");
    }
    if (selfTest.ucxLacksThreads()) {
      hazards.add(UCX_WITHOUT_THREADS);
    }
    if (installations > 1) {
      hazards.add(
          "There are several MPIs here. Build C, Fortran and Python ranks against the one whose mpiexec you use.");
    }
    if (version.startsWith("Open MPI") || version.startsWith("Intel")) {
      hazards.add(
          "This MPI mishandles a message that is too long for a non-blocking buffer receive: it may write past the buffer or report success. Size such buffers for the longest message.");
    }
    if (version.startsWith("MPICH") || version.startsWith("MVAPICH")) {
      hazards.add(
          "This MPI spins while it waits, so more ranks than cores are very slow. Start at most %d ranks on this machine."
              .formatted(coresHere));
    }
    String signals = System.getenv("UCX_ERROR_SIGNALS");
    if (signals != null && !signals.isBlank()) {
      hazards.add(
          "UCX_ERROR_SIGNALS is set, so UCX may take the SIGSEGV that the JVM needs, and crash it. Unset it.");
    }
    return hazards;
  }
}
