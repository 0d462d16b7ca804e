package dev.mpirecords;

import dev.mpirecords.ffi.Movement;
import dev.mpirecords.internal.collective.BufferCollective;
import dev.mpirecords.internal.session.Channel;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import org.jspecify.annotations.Nullable;

/** The collective verbs of {@link Communicator} that move memory (MPI 5.0, chapter 6). */
abstract class BufferCollectiveVerbs extends InPlaceCollectiveVerbs {
  BufferCollectiveVerbs(Channel channel) {
    super(channel);
  }

  /**
   * Copies the root's memory to every rank.
   *
   * @param data what the root sends and the others receive into, of the same size on all ranks
   * @param root the root's rank, the same on all ranks
   */
  public void broadcast(MpiData data, int root) {
    BufferCollective.SPARE
        .take()
        .within(Movement.BROADCAST, data)
        .rootedAt(root)
        .run(channel, "broadcast");
  }

  /**
   * Starts {@link #broadcast(MpiData, int)}.
   *
   * @param data what the root sends and the others receive into, of the same size on all ranks
   * @param root the root's rank, the same on all ranks
   * @return a request, which owns the memory until it ends
   */
  public Request<@Nullable Void> broadcastAsync(MpiData data, int root) {
    return new BufferCollective()
        .within(Movement.BROADCAST, data)
        .rootedAt(root)
        .start(channel, "broadcastAsync");
  }

  /**
   * Collects a block from every rank at the root, in rank order.
   *
   * @param send this rank's block, of the same size on all ranks
   * @param receive at the root, room for all blocks; ignored on other ranks
   * @param root the root's rank, the same on all ranks
   */
  public void gather(MpiData send, @Nullable MpiData receive, int root) {
    BufferCollective.SPARE
        .take()
        .moving(Movement.GATHER, send, receive)
        .rootedAt(root)
        .run(channel, "gather");
  }

  /**
   * Starts {@link #gather(MpiData, MpiData, int)}.
   *
   * @param send this rank's block, of the same size on all ranks
   * @param receive at the root, room for all blocks; ignored on other ranks
   * @param root the root's rank, the same on all ranks
   * @return a request, which owns the memory until it ends
   */
  public Request<@Nullable Void> gatherAsync(MpiData send, @Nullable MpiData receive, int root) {
    return new BufferCollective()
        .moving(Movement.GATHER, send, receive)
        .rootedAt(root)
        .start(channel, "gatherAsync");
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
  public <T> void gather(
      MpiBuffer<T> send, @Nullable MpiBuffer<T> receive, @Nullable Blocks blocks, int root) {
    BufferCollective.SPARE
        .take()
        .moving(Movement.GATHER, send, receive)
        .counted(Blocks.layoutOf(blocks))
        .rootedAt(root)
        .run(channel, "gather");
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
  public <T> Request<@Nullable Void> gatherAsync(
      MpiBuffer<T> send, @Nullable MpiBuffer<T> receive, @Nullable Blocks blocks, int root) {
    return new BufferCollective()
        .moving(Movement.GATHER, send, receive)
        .counted(Blocks.layoutOf(blocks))
        .rootedAt(root)
        .start(channel, "gatherAsync");
  }

  /**
   * Gives each rank an equal block of the root's memory, in rank order.
   *
   * @param send at the root, exactly one block for each rank; ignored on other ranks
   * @param receive this rank's block, of the same size on all ranks
   * @param root the root's rank, the same on all ranks
   */
  public void scatter(@Nullable MpiData send, MpiData receive, int root) {
    BufferCollective.SPARE
        .take()
        .moving(Movement.SCATTER, send, receive)
        .rootedAt(root)
        .run(channel, "scatter");
  }

  /**
   * Starts {@link #scatter(MpiData, MpiData, int)}.
   *
   * @param send at the root, exactly one block for each rank; ignored on other ranks
   * @param receive this rank's block, of the same size on all ranks
   * @param root the root's rank, the same on all ranks
   * @return a request, which owns the memory until it ends
   */
  public Request<@Nullable Void> scatterAsync(@Nullable MpiData send, MpiData receive, int root) {
    return new BufferCollective()
        .moving(Movement.SCATTER, send, receive)
        .rootedAt(root)
        .start(channel, "scatterAsync");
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
  public <T> void scatter(
      @Nullable MpiBuffer<T> send, @Nullable Blocks blocks, MpiBuffer<T> receive, int root) {
    BufferCollective.SPARE
        .take()
        .moving(Movement.SCATTER, send, receive)
        .counted(Blocks.layoutOf(blocks))
        .rootedAt(root)
        .run(channel, "scatter");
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
  public <T> Request<@Nullable Void> scatterAsync(
      @Nullable MpiBuffer<T> send, @Nullable Blocks blocks, MpiBuffer<T> receive, int root) {
    return new BufferCollective()
        .moving(Movement.SCATTER, send, receive)
        .counted(Blocks.layoutOf(blocks))
        .rootedAt(root)
        .start(channel, "scatterAsync");
  }

  /**
   * Gives every rank the block of every rank, in rank order.
   *
   * @param send this rank's block, of the same size on all ranks
   * @param receive room for all blocks
   */
  public void allGather(MpiData send, MpiData receive) {
    BufferCollective.SPARE
        .take()
        .moving(Movement.ALL_GATHER, send, receive)
        .run(channel, "allGather");
  }

  /**
   * Starts {@link #allGather(MpiData, MpiData)}.
   *
   * @param send this rank's block, of the same size on all ranks
   * @param receive room for all blocks
   * @return a request, which owns the memory until it ends
   */
  public Request<@Nullable Void> allGatherAsync(MpiData send, MpiData receive) {
    return new BufferCollective()
        .moving(Movement.ALL_GATHER, send, receive)
        .start(channel, "allGatherAsync");
  }

  /**
   * Gives every rank blocks of different sizes from all ranks ({@code MPI_Allgatherv}).
   *
   * @param <T> the elements' type
   * @param send this rank's block
   * @param receive room for all blocks
   * @param blocks where each rank's block lies, with the same counts on all ranks
   */
  public <T> void allGather(MpiBuffer<T> send, MpiBuffer<T> receive, Blocks blocks) {
    BufferCollective.SPARE
        .take()
        .moving(Movement.ALL_GATHER, send, receive)
        .counted(Blocks.layoutOf(blocks))
        .run(channel, "allGather");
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
  public <T> Request<@Nullable Void> allGatherAsync(
      MpiBuffer<T> send, MpiBuffer<T> receive, Blocks blocks) {
    return new BufferCollective()
        .moving(Movement.ALL_GATHER, send, receive)
        .counted(Blocks.layoutOf(blocks))
        .start(channel, "allGatherAsync");
  }

  /**
   * Sends each rank an equal block of its own, and receives one from each, in rank order.
   *
   * @param send exactly one block for each rank
   * @param receive room for as many blocks
   */
  public void allToAll(MpiData send, MpiData receive) {
    BufferCollective.SPARE
        .take()
        .moving(Movement.ALL_TO_ALL, send, receive)
        .run(channel, "allToAll");
  }

  /**
   * Starts {@link #allToAll(MpiData, MpiData)}.
   *
   * @param send exactly one block for each rank
   * @param receive room for as many blocks
   * @return a request, which owns the memory until it ends
   */
  public Request<@Nullable Void> allToAllAsync(MpiData send, MpiData receive) {
    return new BufferCollective()
        .moving(Movement.ALL_TO_ALL, send, receive)
        .start(channel, "allToAllAsync");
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
  public <T> void allToAll(
      MpiBuffer<T> send, Blocks sendBlocks, MpiBuffer<T> receive, Blocks receiveBlocks) {
    BufferCollective.SPARE
        .take()
        .moving(Movement.ALL_TO_ALL, send, receive)
        .counted(Blocks.layoutOf(sendBlocks), Blocks.layoutOf(receiveBlocks))
        .run(channel, "allToAll");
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
  public <T> Request<@Nullable Void> allToAllAsync(
      MpiBuffer<T> send, Blocks sendBlocks, MpiBuffer<T> receive, Blocks receiveBlocks) {
    return new BufferCollective()
        .moving(Movement.ALL_TO_ALL, send, receive)
        .counted(Blocks.layoutOf(sendBlocks), Blocks.layoutOf(receiveBlocks))
        .start(channel, "allToAllAsync");
  }
}
