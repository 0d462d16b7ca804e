package dev.mpirecords;

import static dev.mpirecords.Blocks.layoutOf;
import static dev.mpirecords.internal.ffi.call.Movement.NEIGHBOR_ALL_GATHER;
import static dev.mpirecords.internal.ffi.call.Movement.NEIGHBOR_ALL_TO_ALL;

import dev.mpirecords.internal.collective.BufferCollective;
import dev.mpirecords.internal.collective.ValueCollective;
import dev.mpirecords.internal.ffi.call.Neighborhood;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.NonNull;
import org.jspecify.annotations.Nullable;

/**
 * The verbs of a {@link CartesianGrid} or a {@link Graph} that move data between neighbors (MPI
 * 5.0, section 9.6). Every rank must call them, in the same order. On a graph, the neighbors that
 * are sent to are its {@link Graph#destinations}, and those received from its {@link
 * Graph#sources}.
 */
@SuppressWarnings("exports")
public sealed interface NeighborCollectives permits CartesianGrid, Graph {
  /**
   * Sends one value to all neighbors, and receives one from each.
   *
   * @param <T> the values' type
   * @param type the values' MPI type, the same on all ranks
   * @param value this rank's value
   * @return what each neighbor sent to this rank, which is empty beyond an edge or for null
   */
  default <T extends @Nullable Object> List<Optional<@NonNull T>> neighborAllGather(
      MpiType<T> type, T value) {
    return ValueCollective.fromNeighbors(
            NEIGHBOR_ALL_GATHER, type, Collections.singletonList(value), peers())
        .run(state(), "neighborAllGather");
  }

  /**
   * Starts {@link #neighborAllGather(MpiType, Object)}.
   *
   * @param <T> the values' type
   * @param type a fixed-size type, since others take two MPI calls
   * @param value this rank's value
   * @return a request for the result
   */
  default <T extends @Nullable Object> Request<List<Optional<@NonNull T>>> neighborAllGatherAsync(
      MpiType<T> type, T value) {
    return ValueCollective.fromNeighbors(
            NEIGHBOR_ALL_GATHER, type, Collections.singletonList(value), peers())
        .start(state(), "neighborAllGatherAsync");
  }

  /**
   * Sends a value of its own to each neighbor, and receives one from each.
   *
   * @param <T> the values' type
   * @param type the values' MPI type, the same on all ranks
   * @param values one value for each neighbor; one that would go beyond an edge is not sent
   * @return what each neighbor sent to this rank, which is empty beyond an edge or for null
   */
  default <T extends @Nullable Object> List<Optional<@NonNull T>> neighborAllToAll(
      MpiType<T> type, List<? extends T> values) {
    return ValueCollective.<T>fromNeighbors(NEIGHBOR_ALL_TO_ALL, type, values, peers())
        .run(state(), "neighborAllToAll");
  }

  /**
   * Starts {@link #neighborAllToAll(MpiType, List)}.
   *
   * @param <T> the values' type
   * @param type a fixed-size type, since others take two MPI calls
   * @param values one value for each neighbor; one that would go beyond an edge is not sent
   * @return a request for the result
   */
  default <T extends @Nullable Object> Request<List<Optional<@NonNull T>>> neighborAllToAllAsync(
      MpiType<T> type, List<? extends T> values) {
    return ValueCollective.<T>fromNeighbors(NEIGHBOR_ALL_TO_ALL, type, values, peers())
        .start(state(), "neighborAllToAllAsync");
  }

  /**
   * Sends one block to all neighbors, and receives an equal one from each.
   *
   * @param send this rank's block, of the same size on all ranks
   * @param receive room for a block from each neighbor; one beyond an edge is left as it is
   */
  default void neighborAllGather(MpiData send, MpiData receive) {
    blocking()
        .moving(NEIGHBOR_ALL_GATHER, send, receive)
        .among(peers())
        .run(state(), "neighborAllGather");
  }

  /**
   * Starts {@link #neighborAllGather(MpiData, MpiData)}.
   *
   * @param send this rank's block, of the same size on all ranks
   * @param receive room for a block from each neighbor; one beyond an edge is left as it is
   * @return a request, which owns the memory until it ends
   */
  default Request<@Nullable Void> neighborAllGatherAsync(MpiData send, MpiData receive) {
    return async()
        .moving(NEIGHBOR_ALL_GATHER, send, receive)
        .among(peers())
        .start(state(), "neighborAllGatherAsync");
  }

  /**
   * Sends one block to all neighbors, and receives blocks of different sizes ({@code
   * MPI_Neighbor_allgatherv}).
   *
   * @param <T> the elements' type
   * @param send this rank's block
   * @param receive room for a block from each neighbor; one beyond an edge is left as it is
   * @param blocks where the block from each neighbor goes, with the count that it sends
   */
  default <T> void neighborAllGather(MpiBuffer<T> send, MpiBuffer<T> receive, Blocks blocks) {
    blocking()
        .moving(NEIGHBOR_ALL_GATHER, send, receive)
        .counted(layoutOf(blocks))
        .among(peers())
        .run(state(), "neighborAllGather");
  }

  /**
   * Starts {@link #neighborAllGather(MpiBuffer, MpiBuffer, Blocks)}.
   *
   * @param <T> the elements' type
   * @param send this rank's block
   * @param receive room for a block from each neighbor; one beyond an edge is left as it is
   * @param blocks where the block from each neighbor goes, with the count that it sends
   * @return a request, which owns the memory until it ends
   */
  default <T> Request<@Nullable Void> neighborAllGatherAsync(
      MpiBuffer<T> send, MpiBuffer<T> receive, Blocks blocks) {
    return async()
        .moving(NEIGHBOR_ALL_GATHER, send, receive)
        .counted(layoutOf(blocks))
        .among(peers())
        .start(state(), "neighborAllGatherAsync");
  }

  /**
   * Sends each neighbor an equal block of its own, and receives one from each. On a rank of a graph
   * that has no destination, {@code receive} gives the size, and must be exactly its blocks.
   *
   * @param send exactly one block for each neighbor
   * @param receive room for a block from each neighbor; one beyond an edge is left as it is
   */
  default void neighborAllToAll(MpiData send, MpiData receive) {
    blocking()
        .moving(NEIGHBOR_ALL_TO_ALL, send, receive)
        .among(peers())
        .run(state(), "neighborAllToAll");
  }

  /**
   * Starts {@link #neighborAllToAll(MpiData, MpiData)}.
   *
   * @param send exactly one block for each neighbor
   * @param receive room for a block from each neighbor; one beyond an edge is left as it is
   * @return a request, which owns the memory until it ends
   */
  default Request<@Nullable Void> neighborAllToAllAsync(MpiData send, MpiData receive) {
    return async()
        .moving(NEIGHBOR_ALL_TO_ALL, send, receive)
        .among(peers())
        .start(state(), "neighborAllToAllAsync");
  }

  /**
   * Exchanges blocks of different sizes with the neighbors ({@code MPI_Neighbor_alltoallv}).
   *
   * @param <T> the elements' type
   * @param send the blocks to send
   * @param sendBlocks where the block for each neighbor lies
   * @param receive room for the blocks that arrive
   * @param receiveBlocks where the block from each neighbor goes, with the count that it sends
   */
  default <T> void neighborAllToAll(
      MpiBuffer<T> send, Blocks sendBlocks, MpiBuffer<T> receive, Blocks receiveBlocks) {
    blocking()
        .moving(NEIGHBOR_ALL_TO_ALL, send, receive)
        .counted(layoutOf(sendBlocks), layoutOf(receiveBlocks))
        .among(peers())
        .run(state(), "neighborAllToAll");
  }

  /**
   * Starts {@link #neighborAllToAll(MpiBuffer, Blocks, MpiBuffer, Blocks)}.
   *
   * @param <T> the elements' type
   * @param send the blocks to send
   * @param sendBlocks where the block for each neighbor lies
   * @param receive room for the blocks that arrive
   * @param receiveBlocks where the block from each neighbor goes, with the count that it sends
   * @return a request, which owns the memory until it ends
   */
  default <T> Request<@Nullable Void> neighborAllToAllAsync(
      MpiBuffer<T> send, Blocks sendBlocks, MpiBuffer<T> receive, Blocks receiveBlocks) {
    return async()
        .moving(NEIGHBOR_ALL_TO_ALL, send, receive)
        .counted(layoutOf(sendBlocks), layoutOf(receiveBlocks))
        .among(peers())
        .start(state(), "neighborAllToAllAsync");
  }

  private static BufferCollective blocking() {
    return BufferCollective.CACHE.borrow();
  }

  private static BufferCollective async() {
    return new BufferCollective();
  }

  private CommunicatorState state() {
    return switch (this) {
      case CartesianGrid grid -> grid.communicator().state;
      case Graph graph -> graph.communicator().state;
    };
  }

  private Neighborhood peers() {
    return switch (this) {
      case CartesianGrid grid -> grid.neighbors;
      case Graph graph -> graph.neighbors;
    };
  }
}
