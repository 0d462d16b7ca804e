package dev.mpirecords.internal.topology;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.collective.ValueCollective;
import dev.mpirecords.internal.ffi.call.Movement;
import dev.mpirecords.internal.ffi.call.Neighborhood;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a graph's sources. {@code MPI_Dist_graph_create} would too, but leaves the order of the
 * edges to the library, and could not tell the other ranks of bad input.
 */
public final class GraphEdges {
  private static final String VERB = "graph";
  private static final int REFUSED = -1;

  private GraphEdges() {}

  /** Tells every rank how many edges lead to it from this one. It is collective. */
  public static Neighborhood find(
      CommunicatorState communicator, @Nullable Collection<Integer> given) {
    int[] destinations = {};
    int[] edgesTo = new int[communicator.size()];
    RuntimeException refusal = null;
    try {
      destinations = checked(given, communicator.size());
      for (int destination : destinations) {
        edgesTo[destination]++;
      }
    } catch (RuntimeException e) {
      refusal = e;
      Arrays.fill(edgesTo, REFUSED);
    }
    List<Integer> edgesFrom =
        ValueCollective.<Integer>fromRanks(
                Movement.ALL_TO_ALL, MpiType.INT, Arrays.stream(edgesTo).boxed().toList())
            .run(communicator, VERB);
    if (edgesFrom.contains(REFUSED)) {
      throw JointRefusal.of(communicator, VERB, edgesFrom.indexOf(REFUSED), refusal);
    }
    int[] sources =
        IntStream.range(0, communicator.size())
            .flatMap(rank -> IntStream.range(0, edgesFrom.get(rank)).map(_ -> rank))
            .toArray();
    return Neighborhood.ofGraph(sources, destinations);
  }

  private static int[] checked(@Nullable Collection<Integer> given, int size) {
    if (given == null) {
      throw new MpiUsageException("graph: destinations is null. For no edges, give an empty list.");
    }
    List<@Nullable Integer> ranks = new ArrayList<>(given);
    int[] destinations = new int[ranks.size()];
    for (int i = 0; i < destinations.length; i++) {
      Integer rank = ranks.get(i);
      if (rank == null || rank < 0 || rank >= size) {
        throw new MpiUsageException(
            "graph: destination %d is %s, but this communicator has ranks 0 to %d. Leave out an edge that leads nowhere."
                .formatted(i, rank, size - 1));
      }
      destinations[i] = rank;
    }
    return destinations;
  }
}
