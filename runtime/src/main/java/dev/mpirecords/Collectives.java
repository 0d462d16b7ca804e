package dev.mpirecords;

import static dev.mpirecords.Blocks.layoutOf;
import static dev.mpirecords.internal.ffi.call.Movement.ALL_GATHER;
import static dev.mpirecords.internal.ffi.call.Movement.ALL_TO_ALL;
import static dev.mpirecords.internal.ffi.call.Movement.BROADCAST;
import static dev.mpirecords.internal.ffi.call.Movement.GATHER;
import static dev.mpirecords.internal.ffi.call.Movement.SCATTER;

import dev.mpirecords.internal.collective.Barrier;
import dev.mpirecords.internal.collective.BufferCollective;
import dev.mpirecords.internal.collective.TypedAllToAll;
import dev.mpirecords.internal.collective.ValueCollective;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verbs of a {@link Communicator} that move values or memory among all its ranks (MPI 5.0,
 * chapter 6). Every rank must call them, in the same order.
 */
@SuppressWarnings("exports")
public sealed interface Collectives permits Communicator {
  /** Waits until every rank has called it. */
  default void barrier() {
    Barrier.CACHE.borrow().run(state(), "barrier");
  }

  /** {@return a request that ends once every rank has called this} */
  default Request<@Nullable Void> barrierAsync() {
    return new Barrier().start(state(), "barrierAsync");
  }

  /**
   * Gives the root's value to every rank.
   *
   * @param <T> the values' type
   * @param type the values' MPI type, the same on all ranks
   * @param value what the root sends; ignored on other ranks
   * @param root the root's rank, the same on all ranks
   * @return the root's value, which at the root is the argument itself
   */
  default <T extends @Nullable Object> T broadcast(MpiType<T> type, @Nullable T value, int root) {
    return ValueCollective.broadcast(type, value).rootedAt(root).run(state(), "broadcast");
  }

  /**
   * Starts {@link #broadcast(MpiType, Object, int)}.
   *
   * @param <T> the values' type
   * @param type a fixed-size type, since others take two MPI calls
   * @param value what the root sends; ignored on other ranks
   * @param root the root's rank, the same on all ranks
   * @return a request for the result
   */
  default <T extends @Nullable Object> Request<T> broadcastAsync(
      MpiType<T> type, @Nullable T value, int root) {
    return ValueCollective.broadcast(type, value).rootedAt(root).start(state(), "broadcastAsync");
  }

  /**
   * Collects a value from every rank at the root.
   *
   * @param <T> the values' type
   * @param type the values' MPI type, the same on all ranks
   * @param value this rank's value
   * @param root the root's rank, the same on all ranks
   * @return at the root the values in rank order, and elsewhere an empty list
   */
  default <T extends @Nullable Object> List<T> gather(MpiType<T> type, T value, int root) {
    return ValueCollective.fromRanks(GATHER, type, Collections.singletonList(value))
        .rootedAt(root)
        .run(state(), "gather");
  }

  /**
   * Starts {@link #gather(MpiType, Object, int)}.
   *
   * @param <T> the values' type
   * @param type a fixed-size type, since others take two MPI calls
   * @param value this rank's value
   * @param root the root's rank, the same on all ranks
   * @return a request for the result
   */
  default <T extends @Nullable Object> Request<List<T>> gatherAsync(
      MpiType<T> type, T value, int root) {
    return ValueCollective.fromRanks(GATHER, type, Collections.singletonList(value))
        .rootedAt(root)
        .start(state(), "gatherAsync");
  }

  /**
   * Gives every rank the value of every rank.
   *
   * @param <T> the values' type
   * @param type the values' MPI type, the same on all ranks
   * @param value this rank's value
   * @return the values in rank order
   */
  default <T extends @Nullable Object> List<T> allGather(MpiType<T> type, T value) {
    return ValueCollective.fromRanks(ALL_GATHER, type, Collections.singletonList(value))
        .run(state(), "allGather");
  }

  /**
   * Starts {@link #allGather(MpiType, Object)}.
   *
   * @param <T> the values' type
   * @param type a fixed-size type, since others take two MPI calls
   * @param value this rank's value
   * @return a request for the result
   */
  default <T extends @Nullable Object> Request<List<T>> allGatherAsync(MpiType<T> type, T value) {
    return ValueCollective.fromRanks(ALL_GATHER, type, Collections.singletonList(value))
        .start(state(), "allGatherAsync");
  }

  /**
   * Gives each rank one of the root's values.
   *
   * @param <T> the values' type
   * @param type the values' MPI type, the same on all ranks
   * @param values at the root one value for each rank; ignored on other ranks
   * @param root the root's rank, the same on all ranks
   * @return this rank's value
   */
  default <T extends @Nullable Object> T scatter(
      MpiType<T> type, @Nullable List<? extends T> values, int root) {
    return ValueCollective.scatter(type, values).rootedAt(root).run(state(), "scatter");
  }

  /**
   * Starts {@link #scatter(MpiType, List, int)}.
   *
   * @param <T> the values' type
   * @param type a fixed-size type, since others take two MPI calls
   * @param values at the root one value for each rank; ignored on other ranks
   * @param root the root's rank, the same on all ranks
   * @return a request for the result
   */
  default <T extends @Nullable Object> Request<T> scatterAsync(
      MpiType<T> type, @Nullable List<? extends T> values, int root) {
    return ValueCollective.scatter(type, values).rootedAt(root).start(state(), "scatterAsync");
  }

  /**
   * Sends a value of its own to each rank. With {@code type.list()} this does the work of {@code
   * MPI_Alltoallv}.
   *
   * @param <T> the values' type
   * @param type the values' MPI type, the same on all ranks
   * @param values one value for each rank, this one included
   * @return what each rank sent to this one, in rank order
   */
  default <T extends @Nullable Object> List<T> allToAll(MpiType<T> type, List<? extends T> values) {
    return ValueCollective.<T>fromRanks(ALL_TO_ALL, type, values).run(state(), "allToAll");
  }

  /**
   * Starts {@link #allToAll(MpiType, List)}.
   *
   * @param <T> the values' type
   * @param type a fixed-size type, since others take two MPI calls
   * @param values one value for each rank, this one included
   * @return a request for the result
   */
  default <T extends @Nullable Object> Request<List<T>> allToAllAsync(
      MpiType<T> type, List<? extends T> values) {
    return ValueCollective.<T>fromRanks(ALL_TO_ALL, type, values).start(state(), "allToAllAsync");
  }

  /**
   * Copies the root's memory to every rank.
   *
   * @param data what the root sends and the others receive into, of the same size on all ranks
   * @param root the root's rank, the same on all ranks
   */
  default void broadcast(MpiData data, int root) {
    blocking().within(BROADCAST, data).rootedAt(root).run(state(), "broadcast");
  }

  /**
   * Starts {@link #broadcast(MpiData, int)}.
   *
   * @param data what the root sends and the others receive into, of the same size on all ranks
   * @param root the root's rank, the same on all ranks
   * @return a request, which owns the memory until it ends
   */
  default Request<@Nullable Void> broadcastAsync(MpiData data, int root) {
    return async().within(BROADCAST, data).rootedAt(root).start(state(), "broadcastAsync");
  }

  /**
   * Collects a block from every rank at the root, in rank order.
   *
   * @param send this rank's block, of the same size on all ranks
   * @param receive at the root, room for all blocks; ignored on other ranks
   * @param root the root's rank, the same on all ranks
   */
  default void gather(MpiData send, @Nullable MpiData receive, int root) {
    blocking().moving(GATHER, send, receive).rootedAt(root).run(state(), "gather");
  }

  /**
   * Starts {@link #gather(MpiData, MpiData, int)}.
   *
   * @param send this rank's block, of the same size on all ranks
   * @param receive at the root, room for all blocks; ignored on other ranks
   * @param root the root's rank, the same on all ranks
   * @return a request, which owns the memory until it ends
   */
  default Request<@Nullable Void> gatherAsync(MpiData send, @Nullable MpiData receive, int root) {
    return async().moving(GATHER, send, receive).rootedAt(root).start(state(), "gatherAsync");
  }

  /**
   * Collects blocks of different sizes at the root ({@code MPI_Gatherv}).
   *
   * @param <T> the elements' type
   * @param send this rank's block
   * @param receive at the root, room for all blocks; ignored on other ranks
   * @param blocks where each rank's block lies at the root; other ranks give the same counts or
   *     null
   * @param root the root's rank, the same on all ranks
   */
  default <T> void gather(
      MpiBuffer<T> send, @Nullable MpiBuffer<T> receive, @Nullable Blocks blocks, int root) {
    blocking()
        .moving(GATHER, send, receive)
        .counted(layoutOf(blocks))
        .rootedAt(root)
        .run(state(), "gather");
  }

  /**
   * Starts {@link #gather(MpiBuffer, MpiBuffer, Blocks, int)}.
   *
   * @param <T> the elements' type
   * @param send this rank's block
   * @param receive at the root, room for all blocks; ignored on other ranks
   * @param blocks where each rank's block lies at the root; other ranks give the same counts or
   *     null
   * @param root the root's rank, the same on all ranks
   * @return a request, which owns the memory until it ends
   */
  default <T> Request<@Nullable Void> gatherAsync(
      MpiBuffer<T> send, @Nullable MpiBuffer<T> receive, @Nullable Blocks blocks, int root) {
    return async()
        .moving(GATHER, send, receive)
        .counted(layoutOf(blocks))
        .rootedAt(root)
        .start(state(), "gatherAsync");
  }

  /**
   * Gives each rank an equal block of the root's memory, in rank order.
   *
   * @param send at the root, exactly one block for each rank; ignored on other ranks
   * @param receive this rank's block, of the same size on all ranks
   * @param root the root's rank, the same on all ranks
   */
  default void scatter(@Nullable MpiData send, MpiData receive, int root) {
    blocking().moving(SCATTER, send, receive).rootedAt(root).run(state(), "scatter");
  }

  /**
   * Starts {@link #scatter(MpiData, MpiData, int)}.
   *
   * @param send at the root, exactly one block for each rank; ignored on other ranks
   * @param receive this rank's block, of the same size on all ranks
   * @param root the root's rank, the same on all ranks
   * @return a request, which owns the memory until it ends
   */
  default Request<@Nullable Void> scatterAsync(@Nullable MpiData send, MpiData receive, int root) {
    return async().moving(SCATTER, send, receive).rootedAt(root).start(state(), "scatterAsync");
  }

  /**
   * Gives each rank a block of its own size from the root's buffer ({@code MPI_Scatterv}).
   *
   * @param <T> the elements' type
   * @param send at the root, all blocks; ignored on other ranks
   * @param blocks where each rank's block lies at the root; other ranks give the same counts or
   *     null
   * @param receive room for this rank's block; exactly its size if {@code blocks} is null
   * @param root the root's rank, the same on all ranks
   */
  default <T> void scatter(
      @Nullable MpiBuffer<T> send, @Nullable Blocks blocks, MpiBuffer<T> receive, int root) {
    blocking()
        .moving(SCATTER, send, receive)
        .counted(layoutOf(blocks))
        .rootedAt(root)
        .run(state(), "scatter");
  }

  /**
   * Starts {@link #scatter(MpiBuffer, Blocks, MpiBuffer, int)}.
   *
   * @param <T> the elements' type
   * @param send at the root, all blocks; ignored on other ranks
   * @param blocks where each rank's block lies at the root; other ranks give the same counts or
   *     null
   * @param receive room for this rank's block; exactly its size if {@code blocks} is null
   * @param root the root's rank, the same on all ranks
   * @return a request, which owns the memory until it ends
   */
  default <T> Request<@Nullable Void> scatterAsync(
      @Nullable MpiBuffer<T> send, @Nullable Blocks blocks, MpiBuffer<T> receive, int root) {
    return async()
        .moving(SCATTER, send, receive)
        .counted(layoutOf(blocks))
        .rootedAt(root)
        .start(state(), "scatterAsync");
  }

  /**
   * Gives every rank the block of every rank, in rank order.
   *
   * @param send this rank's block, of the same size on all ranks
   * @param receive room for all blocks
   */
  default void allGather(MpiData send, MpiData receive) {
    blocking().moving(ALL_GATHER, send, receive).run(state(), "allGather");
  }

  /**
   * Starts {@link #allGather(MpiData, MpiData)}.
   *
   * @param send this rank's block, of the same size on all ranks
   * @param receive room for all blocks
   * @return a request, which owns the memory until it ends
   */
  default Request<@Nullable Void> allGatherAsync(MpiData send, MpiData receive) {
    return async().moving(ALL_GATHER, send, receive).start(state(), "allGatherAsync");
  }

  /**
   * Gives every rank blocks of different sizes from all ranks ({@code MPI_Allgatherv}).
   *
   * @param <T> the elements' type
   * @param send this rank's block
   * @param receive room for all blocks
   * @param blocks where each rank's block lies, with the same counts on all ranks
   */
  default <T> void allGather(MpiBuffer<T> send, MpiBuffer<T> receive, Blocks blocks) {
    blocking()
        .moving(ALL_GATHER, send, receive)
        .counted(layoutOf(blocks))
        .run(state(), "allGather");
  }

  /**
   * Starts {@link #allGather(MpiBuffer, MpiBuffer, Blocks)}.
   *
   * @param <T> the elements' type
   * @param send this rank's block
   * @param receive room for all blocks
   * @param blocks where each rank's block lies, with the same counts on all ranks
   * @return a request, which owns the memory until it ends
   */
  default <T> Request<@Nullable Void> allGatherAsync(
      MpiBuffer<T> send, MpiBuffer<T> receive, Blocks blocks) {
    return async()
        .moving(ALL_GATHER, send, receive)
        .counted(layoutOf(blocks))
        .start(state(), "allGatherAsync");
  }

  /**
   * Sends each rank an equal block of its own, and receives one from each, in rank order.
   *
   * @param send exactly one block for each rank
   * @param receive room for as many blocks
   */
  default void allToAll(MpiData send, MpiData receive) {
    blocking().moving(ALL_TO_ALL, send, receive).run(state(), "allToAll");
  }

  /**
   * Starts {@link #allToAll(MpiData, MpiData)}.
   *
   * @param send exactly one block for each rank
   * @param receive room for as many blocks
   * @return a request, which owns the memory until it ends
   */
  default Request<@Nullable Void> allToAllAsync(MpiData send, MpiData receive) {
    return async().moving(ALL_TO_ALL, send, receive).start(state(), "allToAllAsync");
  }

  /**
   * Exchanges blocks of different sizes with every rank ({@code MPI_Alltoallv}).
   *
   * @param <T> the elements' type
   * @param send the blocks to send
   * @param sendBlocks where the block for each rank lies
   * @param receive room for the blocks that arrive
   * @param receiveBlocks where the block from each rank goes, with the count that it sends
   */
  default <T> void allToAll(
      MpiBuffer<T> send, Blocks sendBlocks, MpiBuffer<T> receive, Blocks receiveBlocks) {
    blocking()
        .moving(ALL_TO_ALL, send, receive)
        .counted(layoutOf(sendBlocks), layoutOf(receiveBlocks))
        .run(state(), "allToAll");
  }

  /**
   * Starts {@link #allToAll(MpiBuffer, Blocks, MpiBuffer, Blocks)}.
   *
   * @param <T> the elements' type
   * @param send the blocks to send
   * @param sendBlocks where the block for each rank lies
   * @param receive room for the blocks that arrive
   * @param receiveBlocks where the block from each rank goes, with the count that it sends
   * @return a request, which owns the memory until it ends
   */
  default <T> Request<@Nullable Void> allToAllAsync(
      MpiBuffer<T> send, Blocks sendBlocks, MpiBuffer<T> receive, Blocks receiveBlocks) {
    return async()
        .moving(ALL_TO_ALL, send, receive)
        .counted(layoutOf(sendBlocks), layoutOf(receiveBlocks))
        .start(state(), "allToAllAsync");
  }

  /**
   * Exchanges a buffer or an overlay of its own with every rank ({@code MPI_Alltoallw}). They may
   * differ in type and size, and lie in different memory.
   *
   * @param send what goes to each rank, or null for nothing
   * @param receive where the block from each rank goes, of exactly its size, or null for nothing
   */
  default void allToAll(
      List<? extends @Nullable MpiData> send, List<? extends @Nullable MpiData> receive) {
    new TypedAllToAll(send, receive).run(state(), "allToAll");
  }

  /**
   * Starts {@link #allToAll(List, List)}.
   *
   * @param send what goes to each rank, or null for nothing
   * @param receive where the block from each rank goes, of exactly its size, or null for nothing
   * @return a request, which owns the memory until it ends
   */
  default Request<@Nullable Void> allToAllAsync(
      List<? extends @Nullable MpiData> send, List<? extends @Nullable MpiData> receive) {
    return new TypedAllToAll(send, receive).start(state(), "allToAllAsync");
  }

  /**
   * Collects equal blocks at the root, whose own block is in its place already.
   *
   * @param data at the root exactly one block for each rank, and elsewhere this rank's block
   * @param root the root's rank, the same on all ranks
   */
  default void gatherInPlace(MpiData data, int root) {
    blocking().within(GATHER, data).rootedAt(root).run(state(), "gatherInPlace");
  }

  /**
   * Starts {@link #gatherInPlace(MpiData, int)}.
   *
   * @param data at the root exactly one block for each rank, and elsewhere this rank's block
   * @param root the root's rank, the same on all ranks
   * @return a request, which owns the memory until it ends
   */
  default Request<@Nullable Void> gatherInPlaceAsync(MpiData data, int root) {
    return async().within(GATHER, data).rootedAt(root).start(state(), "gatherInPlaceAsync");
  }

  /**
   * Collects blocks of different sizes at the root, whose own block is in its place already.
   *
   * @param <T> the elements' type
   * @param buffer at the root all blocks, and elsewhere this rank's block
   * @param blocks where each rank's block lies at the root; other ranks give the same counts or
   *     null
   * @param root the root's rank, the same on all ranks
   */
  default <T> void gatherInPlace(MpiBuffer<T> buffer, @Nullable Blocks blocks, int root) {
    blocking()
        .within(GATHER, buffer)
        .counted(layoutOf(blocks))
        .rootedAt(root)
        .run(state(), "gatherInPlace");
  }

  /**
   * Starts {@link #gatherInPlace(MpiBuffer, Blocks, int)}.
   *
   * @param <T> the elements' type
   * @param buffer at the root all blocks, and elsewhere this rank's block
   * @param blocks where each rank's block lies at the root; other ranks give the same counts or
   *     null
   * @param root the root's rank, the same on all ranks
   * @return a request, which owns the memory until it ends
   */
  default <T> Request<@Nullable Void> gatherInPlaceAsync(
      MpiBuffer<T> buffer, @Nullable Blocks blocks, int root) {
    return async()
        .within(GATHER, buffer)
        .counted(layoutOf(blocks))
        .rootedAt(root)
        .start(state(), "gatherInPlaceAsync");
  }

  /**
   * Gives each rank an equal block from the root, whose own block stays where it is.
   *
   * @param data at the root exactly one block for each rank, and elsewhere this rank's block
   * @param root the root's rank, the same on all ranks
   */
  default void scatterInPlace(MpiData data, int root) {
    blocking().within(SCATTER, data).rootedAt(root).run(state(), "scatterInPlace");
  }

  /**
   * Starts {@link #scatterInPlace(MpiData, int)}.
   *
   * @param data at the root exactly one block for each rank, and elsewhere this rank's block
   * @param root the root's rank, the same on all ranks
   * @return a request, which owns the memory until it ends
   */
  default Request<@Nullable Void> scatterInPlaceAsync(MpiData data, int root) {
    return async().within(SCATTER, data).rootedAt(root).start(state(), "scatterInPlaceAsync");
  }

  /**
   * Gives each rank a block of its own size from the root, whose own block stays where it is.
   *
   * @param <T> the elements' type
   * @param buffer at the root all blocks, and elsewhere this rank's block
   * @param blocks where each rank's block lies at the root; other ranks give the same counts or
   *     null
   * @param root the root's rank, the same on all ranks
   */
  default <T> void scatterInPlace(MpiBuffer<T> buffer, @Nullable Blocks blocks, int root) {
    blocking()
        .within(SCATTER, buffer)
        .counted(layoutOf(blocks))
        .rootedAt(root)
        .run(state(), "scatterInPlace");
  }

  /**
   * Starts {@link #scatterInPlace(MpiBuffer, Blocks, int)}.
   *
   * @param <T> the elements' type
   * @param buffer at the root all blocks, and elsewhere this rank's block
   * @param blocks where each rank's block lies at the root; other ranks give the same counts or
   *     null
   * @param root the root's rank, the same on all ranks
   * @return a request, which owns the memory until it ends
   */
  default <T> Request<@Nullable Void> scatterInPlaceAsync(
      MpiBuffer<T> buffer, @Nullable Blocks blocks, int root) {
    return async()
        .within(SCATTER, buffer)
        .counted(layoutOf(blocks))
        .rootedAt(root)
        .start(state(), "scatterInPlaceAsync");
  }

  /**
   * Fills in the equal blocks of all other ranks around this rank's own.
   *
   * @param data exactly one block for each rank, with this rank's filled
   */
  default void allGatherInPlace(MpiData data) {
    blocking().within(ALL_GATHER, data).run(state(), "allGatherInPlace");
  }

  /**
   * Starts {@link #allGatherInPlace(MpiData)}.
   *
   * @param data exactly one block for each rank, with this rank's filled
   * @return a request, which owns the memory until it ends
   */
  default Request<@Nullable Void> allGatherInPlaceAsync(MpiData data) {
    return async().within(ALL_GATHER, data).start(state(), "allGatherInPlaceAsync");
  }

  /**
   * Fills in the blocks of all other ranks, of different sizes, around this rank's own.
   *
   * @param <T> the elements' type
   * @param buffer all blocks, with this rank's filled
   * @param blocks where each rank's block lies, with the same counts on all ranks
   */
  default <T> void allGatherInPlace(MpiBuffer<T> buffer, Blocks blocks) {
    blocking()
        .within(ALL_GATHER, buffer)
        .counted(layoutOf(blocks))
        .run(state(), "allGatherInPlace");
  }

  /**
   * Starts {@link #allGatherInPlace(MpiBuffer, Blocks)}.
   *
   * @param <T> the elements' type
   * @param buffer all blocks, with this rank's filled
   * @param blocks where each rank's block lies, with the same counts on all ranks
   * @return a request, which owns the memory until it ends
   */
  default <T> Request<@Nullable Void> allGatherInPlaceAsync(MpiBuffer<T> buffer, Blocks blocks) {
    return async()
        .within(ALL_GATHER, buffer)
        .counted(layoutOf(blocks))
        .start(state(), "allGatherInPlaceAsync");
  }

  /**
   * Sends each rank an equal block, and replaces it with that rank's block for this one.
   *
   * @param data exactly one block for each rank
   */
  default void allToAllInPlace(MpiData data) {
    blocking().within(ALL_TO_ALL, data).run(state(), "allToAllInPlace");
  }

  /**
   * Starts {@link #allToAllInPlace(MpiData)}.
   *
   * @param data exactly one block for each rank
   * @return a request, which owns the memory until it ends
   */
  default Request<@Nullable Void> allToAllInPlaceAsync(MpiData data) {
    return async().within(ALL_TO_ALL, data).start(state(), "allToAllInPlaceAsync");
  }

  /**
   * Sends each rank a block of its own size, and replaces it with that rank's block for this one.
   *
   * @param <T> the elements' type
   * @param buffer all blocks
   * @param blocks where each rank's block lies; any two ranks give each other the same count
   */
  default <T> void allToAllInPlace(MpiBuffer<T> buffer, Blocks blocks) {
    blocking().within(ALL_TO_ALL, buffer).counted(layoutOf(blocks)).run(state(), "allToAllInPlace");
  }

  /**
   * Starts {@link #allToAllInPlace(MpiBuffer, Blocks)}.
   *
   * @param <T> the elements' type
   * @param buffer all blocks
   * @param blocks where each rank's block lies; any two ranks give each other the same count
   * @return a request, which owns the memory until it ends
   */
  default <T> Request<@Nullable Void> allToAllInPlaceAsync(MpiBuffer<T> buffer, Blocks blocks) {
    return async()
        .within(ALL_TO_ALL, buffer)
        .counted(layoutOf(blocks))
        .start(state(), "allToAllInPlaceAsync");
  }

  private static BufferCollective blocking() {
    return BufferCollective.CACHE.borrow();
  }

  private static BufferCollective async() {
    return new BufferCollective();
  }

  private CommunicatorState state() {
    return ((Communicator) this).state;
  }
}
