package dev.mpirecords.it.languages;

import dev.mpirecords.internal.launch.Launcher;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import java.util.List;

/** The system's mpi4py is built on its Open MPI, so these jobs ignore the MPI under test. */
final class SystemOpenMpi {
  private SystemOpenMpi() {}

  static ProcessBuilder job() {
    ProcessBuilder job = Launcher.named("mpiexec.openmpi").job();
    job.environment().keySet().removeIf(name -> name.startsWith("MPIRECORDS_"));
    return job;
  }

  /** Runs a Java rank with default settings as rank 0, and another program as rank 1. */
  static Outcome run(Class<?> main, String argument, Program peer) {
    ProcessBuilder job = job();
    job.command().addAll(List.of("-n", "1"));
    job.command().addAll(Program.java(main, argument).command());
    job.command().removeIf(word -> word.startsWith("-Dmpirecords."));
    job.command().addAll(List.of(":", "-n", "1"));
    job.command().addAll(peer.command());
    return Outcome.of(job);
  }
}
