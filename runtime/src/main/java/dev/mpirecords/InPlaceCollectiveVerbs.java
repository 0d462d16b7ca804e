package dev.mpirecords;

import dev.mpirecords.ffi.Movement;
import dev.mpirecords.internal.collective.BufferCollective;
import dev.mpirecords.internal.session.Channel;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import org.jspecify.annotations.Nullable;

/** The collective verbs of {@link Communicator} that move memory with {@code MPI_IN_PLACE}. */
abstract class InPlaceCollectiveVerbs extends ValueCollectiveVerbs {
  InPlaceCollectiveVerbs(Channel channel) {
    super(channel);
  }

  /**
   * Collects equal blocks at the root, whose own block is in its place already.
   *
   * @param data at the root exactly one block for each rank, and elsewhere this rank's block
   * @param root the root's rank, the same on all ranks
   */
  public void gatherInPlace(MpiData data, int root) {
    BufferCollective.SPARE
        .take()
        .within(Movement.GATHER, data)
        .rootedAt(root)
        .run(channel, "gatherInPlace");
  }

  /**
   * Starts {@link #gatherInPlace(MpiData, int)}.
   *
   * @param data at the root exactly one block for each rank, and elsewhere this rank's block
   * @param root the root's rank, the same on all ranks
   * @return a request, which owns the memory until it ends
   */
  public Request<@Nullable Void> gatherInPlaceAsync(MpiData data, int root) {
    return new BufferCollective()
        .within(Movement.GATHER, data)
        .rootedAt(root)
        .start(channel, "gatherInPlaceAsync");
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
  public <T> void gatherInPlace(MpiBuffer<T> buffer, @Nullable Blocks blocks, int root) {
    BufferCollective.SPARE
        .take()
        .within(Movement.GATHER, buffer)
        .counted(Blocks.layoutOf(blocks))
        .rootedAt(root)
        .run(channel, "gatherInPlace");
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
  public <T> Request<@Nullable Void> gatherInPlaceAsync(
      MpiBuffer<T> buffer, @Nullable Blocks blocks, int root) {
    return new BufferCollective()
        .within(Movement.GATHER, buffer)
        .counted(Blocks.layoutOf(blocks))
        .rootedAt(root)
        .start(channel, "gatherInPlaceAsync");
  }

  /**
   * Gives each rank an equal block from the root, whose own block stays where it is.
   *
   * @param data at the root exactly one block for each rank, and elsewhere this rank's block
   * @param root the root's rank, the same on all ranks
   */
  public void scatterInPlace(MpiData data, int root) {
    BufferCollective.SPARE
        .take()
        .within(Movement.SCATTER, data)
        .rootedAt(root)
        .run(channel, "scatterInPlace");
  }

  /**
   * Starts {@link #scatterInPlace(MpiData, int)}.
   *
   * @param data at the root exactly one block for each rank, and elsewhere this rank's block
   * @param root the root's rank, the same on all ranks
   * @return a request, which owns the memory until it ends
   */
  public Request<@Nullable Void> scatterInPlaceAsync(MpiData data, int root) {
    return new BufferCollective()
        .within(Movement.SCATTER, data)
        .rootedAt(root)
        .start(channel, "scatterInPlaceAsync");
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
  public <T> void scatterInPlace(MpiBuffer<T> buffer, @Nullable Blocks blocks, int root) {
    BufferCollective.SPARE
        .take()
        .within(Movement.SCATTER, buffer)
        .counted(Blocks.layoutOf(blocks))
        .rootedAt(root)
        .run(channel, "scatterInPlace");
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
  public <T> Request<@Nullable Void> scatterInPlaceAsync(
      MpiBuffer<T> buffer, @Nullable Blocks blocks, int root) {
    return new BufferCollective()
        .within(Movement.SCATTER, buffer)
        .counted(Blocks.layoutOf(blocks))
        .rootedAt(root)
        .start(channel, "scatterInPlaceAsync");
  }

  /**
   * Fills in the equal blocks of all other ranks around this rank's own.
   *
   * @param data exactly one block for each rank, with this rank's filled
   */
  public void allGatherInPlace(MpiData data) {
    BufferCollective.SPARE
        .take()
        .within(Movement.ALL_GATHER, data)
        .run(channel, "allGatherInPlace");
  }

  /**
   * Starts {@link #allGatherInPlace(MpiData)}.
   *
   * @param data exactly one block for each rank, with this rank's filled
   * @return a request, which owns the memory until it ends
   */
  public Request<@Nullable Void> allGatherInPlaceAsync(MpiData data) {
    return new BufferCollective()
        .within(Movement.ALL_GATHER, data)
        .start(channel, "allGatherInPlaceAsync");
  }

  /**
   * Fills in the blocks of all other ranks, of different sizes, around this rank's own.
   *
   * @param <T> the elements' type
   * @param buffer all blocks, with this rank's filled
   * @param blocks where each rank's block lies, with the same counts on all ranks
   */
  public <T> void allGatherInPlace(MpiBuffer<T> buffer, Blocks blocks) {
    BufferCollective.SPARE
        .take()
        .within(Movement.ALL_GATHER, buffer)
        .counted(Blocks.layoutOf(blocks))
        .run(channel, "allGatherInPlace");
  }

  /**
   * Starts {@link #allGatherInPlace(MpiBuffer, Blocks)}.
   *
   * @param <T> the elements' type
   * @param buffer all blocks, with this rank's filled
   * @param blocks where each rank's block lies, with the same counts on all ranks
   * @return a request, which owns the memory until it ends
   */
  public <T> Request<@Nullable Void> allGatherInPlaceAsync(MpiBuffer<T> buffer, Blocks blocks) {
    return new BufferCollective()
        .within(Movement.ALL_GATHER, buffer)
        .counted(Blocks.layoutOf(blocks))
        .start(channel, "allGatherInPlaceAsync");
  }

  /**
   * Sends each rank an equal block, and replaces it with that rank's block for this one.
   *
   * @param data exactly one block for each rank
   */
  public void allToAllInPlace(MpiData data) {
    BufferCollective.SPARE.take().within(Movement.ALL_TO_ALL, data).run(channel, "allToAllInPlace");
  }

  /**
   * Starts {@link #allToAllInPlace(MpiData)}.
   *
   * @param data exactly one block for each rank
   * @return a request, which owns the memory until it ends
   */
  public Request<@Nullable Void> allToAllInPlaceAsync(MpiData data) {
    return new BufferCollective()
        .within(Movement.ALL_TO_ALL, data)
        .start(channel, "allToAllInPlaceAsync");
  }

  /**
   * Sends each rank a block of its own size, and replaces it with that rank's block for this one.
   *
   * @param <T> the elements' type
   * @param buffer all blocks
   * @param blocks where each rank's block lies; any two ranks give each other the same count
   */
  public <T> void allToAllInPlace(MpiBuffer<T> buffer, Blocks blocks) {
    BufferCollective.SPARE
        .take()
        .within(Movement.ALL_TO_ALL, buffer)
        .counted(Blocks.layoutOf(blocks))
        .run(channel, "allToAllInPlace");
  }

  /**
   * Starts {@link #allToAllInPlace(MpiBuffer, Blocks)}.
   *
   * @param <T> the elements' type
   * @param buffer all blocks
   * @param blocks where each rank's block lies; any two ranks give each other the same count
   * @return a request, which owns the memory until it ends
   */
  public <T> Request<@Nullable Void> allToAllInPlaceAsync(MpiBuffer<T> buffer, Blocks blocks) {
    return new BufferCollective()
        .within(Movement.ALL_TO_ALL, buffer)
        .counted(Blocks.layoutOf(blocks))
        .start(channel, "allToAllInPlaceAsync");
  }
}
