package dev.mpirecords.junit;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.Request;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.internal.request.Outstanding;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Looks on one rank for what a class has left behind that could disturb the next. */
final class Leftovers {
  private static final int MARKER_TAG = 32_749;

  /** Tells the marker from a message of a test that has its tag. */
  private static final int MARKER = 0x4c656674;

  private Leftovers() {}

  /** Whether MPI has finished, or a request or a thread could still send or receive. */
  static boolean anyActivity() {
    return !Mpi.isRunning()
        || Outstanding.count() > 0
        || Thread.getAllStackTraces().entrySet().stream()
            .anyMatch(thread -> belongsToATest(thread.getKey(), thread.getValue()));
  }

  private static boolean belongsToATest(Thread thread, StackTraceElement[] stack) {
    if (thread.equals(Thread.currentThread()) || thread.getName().startsWith("mpi-")) {
      return false;
    }
    // Only the JDK's code is in named modules here.
    return !thread.isDaemon() || Arrays.stream(stack).anyMatch(at -> at.getModuleName() == null);
  }

  /**
   * Whether a message to this rank was never received. All ranks must call it, with no activity.
   */
  static boolean anyMessage(Communicator world) {
    // Messages keep their order, so whatever was sent before a marker is here once the marker is.
    List<Request<?>> markers = new ArrayList<>();
    for (int rank = 0; rank < world.size(); rank++) {
      markers.add(world.sendAsync(MpiType.INT, MARKER, rank, MARKER_TAG));
    }
    boolean found = false;
    for (int rank = 0; rank < world.size(); rank++) {
      try {
        found |= world.receive(MpiType.INT, rank, MARKER_TAG) != MARKER;
      } catch (MpiException notTheMarker) {
        found = true;
      }
    }
    markers.forEach(Request::await);
    // This also settles a collective that a test made the ranks refuse.
    world.barrier();
    return found
        || Stream.of(world, Mpi.self())
            .anyMatch(
                peers -> peers.tryProbe(Communicator.ANY_SOURCE, Communicator.ANY_TAG).isPresent());
  }
}
