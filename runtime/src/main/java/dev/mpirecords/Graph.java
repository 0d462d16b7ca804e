package dev.mpirecords;

import dev.mpirecords.internal.ffi.call.Neighborhood;
import java.util.Arrays;
import java.util.List;

/**
 * Ranks joined by directed edges, from {@link Communicator#graph(int...)}. The verbs here send a
 * value or block along each edge that leaves the caller, in the order of {@link #destinations}, and
 * receive one along each that arrives, in the order of {@link #sources}. They are collective: every
 * rank must call them, even one with no edges.
 *
 * <p>An edge may lead to its own rank. Several may join the same two ranks, and then what is sent
 * along the first arrives along the first, and so on.
 */
public final class Graph implements NeighborCollectives, AutoCloseable {
  final Neighborhood neighbors;
  private final Communicator communicator;
  private final List<Integer> sources;
  private final List<Integer> destinations;

  Graph(Communicator communicator, Neighborhood neighbors) {
    this.communicator = communicator;
    this.neighbors = neighbors;
    sources = Arrays.stream(neighbors.sources).boxed().toList();
    destinations = Arrays.stream(neighbors.destinations).boxed().toList();
  }

  /** {@return the graph's ranks, for all other verbs; it is closed with the graph} */
  public Communicator communicator() {
    return communicator;
  }

  /** {@return the rank at the start of each edge that leads to the caller, in rising order} */
  public List<Integer> sources() {
    return sources;
  }

  /** {@return the rank at the end of each edge that leaves the caller, in the order given} */
  public List<Integer> destinations() {
    return destinations;
  }

  /** Does {@link Communicator#close} on the graph's communicator. */
  @Override
  public void close() {
    communicator.close();
  }

  @Override
  public String toString() {
    return "graph (rank %d, from %s, to %s)".formatted(communicator.rank(), sources, destinations);
  }
}
