package dev.mpirecords;

import dev.mpirecords.internal.reduce.BufferReduction;
import dev.mpirecords.internal.reduce.Pattern;
import dev.mpirecords.internal.session.Channel;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.Op;
import org.jspecify.annotations.Nullable;

/**
 * The verbs of {@link Communicator} that combine buffers, element by element (MPI 5.0, sections 6.9
 * to 6.11).
 */
abstract class BufferReductionVerbs extends BufferCollectiveVerbs {
  BufferReductionVerbs(Channel channel) {
    super(channel);
  }

  /**
   * Combines all ranks' buffers at the root ({@code MPI_Reduce}).
   *
   * @param <T> the elements' type
   * @param send this rank's contribution, of the same count on every rank
   * @param receive where the result goes at the root; ignored elsewhere
   * @param op how two elements combine, the same on every rank
   * @param root the rank that gets the result
   */
  public <T> void reduce(MpiBuffer<T> send, @Nullable MpiBuffer<T> receive, Op<T> op, int root) {
    BufferReduction.SPARE
        .take()
        .of(Pattern.REDUCE, send, receive, op)
        .rootedAt(root)
        .run(channel, "reduce");
  }

  /**
   * Starts {@link #reduce(MpiBuffer, MpiBuffer, Op, int)}.
   *
   * @param <T> the elements' type
   * @param send this rank's contribution, of the same count on every rank
   * @param receive where the result goes at the root; ignored elsewhere
   * @param op how two elements combine, the same on every rank
   * @param root the rank that gets the result
   * @return a request, until whose end the memory belongs to MPI
   */
  public <T> Request<@Nullable Void> reduceAsync(
      MpiBuffer<T> send, @Nullable MpiBuffer<T> receive, Op<T> op, int root) {
    return new BufferReduction()
        .of(Pattern.REDUCE, send, receive, op)
        .rootedAt(root)
        .start(channel, "reduceAsync");
  }

  /**
   * Combines all ranks' buffers into the root's, and leaves the others unchanged.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   * @param root the rank that gets the result
   */
  public <T> void reduceInPlace(MpiBuffer<T> buffer, Op<T> op, int root) {
    BufferReduction.SPARE
        .take()
        .inPlace(Pattern.REDUCE, buffer, op)
        .rootedAt(root)
        .run(channel, "reduceInPlace");
  }

  /**
   * Starts {@link #reduceInPlace(MpiBuffer, Op, int)}.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   * @param root the rank that gets the result
   * @return a request, until whose end the memory belongs to MPI
   */
  public <T> Request<@Nullable Void> reduceInPlaceAsync(MpiBuffer<T> buffer, Op<T> op, int root) {
    return new BufferReduction()
        .inPlace(Pattern.REDUCE, buffer, op)
        .rootedAt(root)
        .start(channel, "reduceInPlaceAsync");
  }

  /**
   * Combines all ranks' buffers on every rank ({@code MPI_Allreduce}).
   *
   * @param <T> the elements' type
   * @param send this rank's contribution, of the same count on every rank
   * @param receive where the result goes
   * @param op how two elements combine, the same on every rank
   */
  public <T> void allReduce(MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    BufferReduction.SPARE
        .take()
        .of(Pattern.ALL_REDUCE, send, receive, op)
        .run(channel, "allReduce");
  }

  /**
   * Starts {@link #allReduce(MpiBuffer, MpiBuffer, Op)}.
   *
   * @param <T> the elements' type
   * @param send this rank's contribution, of the same count on every rank
   * @param receive where the result goes
   * @param op how two elements combine, the same on every rank
   * @return a request, until whose end the memory belongs to MPI
   */
  public <T> Request<@Nullable Void> allReduceAsync(
      MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    return new BufferReduction()
        .of(Pattern.ALL_REDUCE, send, receive, op)
        .start(channel, "allReduceAsync");
  }

  /**
   * Replaces every rank's buffer with the combination of them all.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   */
  public <T> void allReduceInPlace(MpiBuffer<T> buffer, Op<T> op) {
    BufferReduction.SPARE
        .take()
        .inPlace(Pattern.ALL_REDUCE, buffer, op)
        .run(channel, "allReduceInPlace");
  }

  /**
   * Starts {@link #allReduceInPlace(MpiBuffer, Op)}.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   * @return a request, until whose end the memory belongs to MPI
   */
  public <T> Request<@Nullable Void> allReduceInPlaceAsync(MpiBuffer<T> buffer, Op<T> op) {
    return new BufferReduction()
        .inPlace(Pattern.ALL_REDUCE, buffer, op)
        .start(channel, "allReduceInPlaceAsync");
  }

  /**
   * Combines all ranks' buffers, and gives each rank an equal part of the result ({@code
   * MPI_Reduce_scatter_block}).
   *
   * @param <T> the elements' type
   * @param send this rank's contribution, of the same count on every rank
   * @param receive where the result goes
   * @param op how two elements combine, the same on every rank
   */
  public <T> void reduceScatter(MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    BufferReduction.SPARE
        .take()
        .of(Pattern.REDUCE_SCATTER, send, receive, op)
        .run(channel, "reduceScatter");
  }

  /**
   * Starts {@link #reduceScatter(MpiBuffer, MpiBuffer, Op)}.
   *
   * @param <T> the elements' type
   * @param send this rank's contribution, of the same count on every rank
   * @param receive where the result goes
   * @param op how two elements combine, the same on every rank
   * @return a request, until whose end the memory belongs to MPI
   */
  public <T> Request<@Nullable Void> reduceScatterAsync(
      MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    return new BufferReduction()
        .of(Pattern.REDUCE_SCATTER, send, receive, op)
        .start(channel, "reduceScatterAsync");
  }

  /**
   * Combines all ranks' buffers, and gives rank r the next {@code blocks.count(r)} elements of the
   * result ({@code MPI_Reduce_scatter}).
   *
   * @param <T> the elements' type
   * @param send this rank's contribution, of the same count on every rank
   * @param receive where the result goes
   * @param blocks each rank's number of elements, with no offsets, the same on every rank
   * @param op how two elements combine, the same on every rank
   */
  public <T> void reduceScatter(MpiBuffer<T> send, MpiBuffer<T> receive, Blocks blocks, Op<T> op) {
    BufferReduction.SPARE
        .take()
        .of(Pattern.REDUCE_SCATTER, send, receive, op)
        .sharedOut(Blocks.layoutOf(blocks))
        .run(channel, "reduceScatter");
  }

  /**
   * Starts {@link #reduceScatter(MpiBuffer, MpiBuffer, Blocks, Op)}.
   *
   * @param <T> the elements' type
   * @param send this rank's contribution, of the same count on every rank
   * @param receive where the result goes
   * @param blocks each rank's number of elements, with no offsets, the same on every rank
   * @param op how two elements combine, the same on every rank
   * @return a request, until whose end the memory belongs to MPI
   */
  public <T> Request<@Nullable Void> reduceScatterAsync(
      MpiBuffer<T> send, MpiBuffer<T> receive, Blocks blocks, Op<T> op) {
    return new BufferReduction()
        .of(Pattern.REDUCE_SCATTER, send, receive, op)
        .sharedOut(Blocks.layoutOf(blocks))
        .start(channel, "reduceScatterAsync");
  }

  /**
   * Combines all ranks' buffers, and puts each rank's equal part of the result at the start of its
   * buffer. The rest of the buffer is then undefined.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   */
  public <T> void reduceScatterInPlace(MpiBuffer<T> buffer, Op<T> op) {
    BufferReduction.SPARE
        .take()
        .inPlace(Pattern.REDUCE_SCATTER, buffer, op)
        .run(channel, "reduceScatterInPlace");
  }

  /**
   * Starts {@link #reduceScatterInPlace(MpiBuffer, Op)}.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   * @return a request, until whose end the memory belongs to MPI
   */
  public <T> Request<@Nullable Void> reduceScatterInPlaceAsync(MpiBuffer<T> buffer, Op<T> op) {
    return new BufferReduction()
        .inPlace(Pattern.REDUCE_SCATTER, buffer, op)
        .start(channel, "reduceScatterInPlaceAsync");
  }

  /**
   * Combines all ranks' buffers, and puts rank r's {@code blocks.count(r)} elements of the result
   * at the start of its buffer. The rest of the buffer is then undefined.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param blocks each rank's number of elements, with no offsets, the same on every rank
   * @param op how two elements combine, the same on every rank
   */
  public <T> void reduceScatterInPlace(MpiBuffer<T> buffer, Blocks blocks, Op<T> op) {
    BufferReduction.SPARE
        .take()
        .inPlace(Pattern.REDUCE_SCATTER, buffer, op)
        .sharedOut(Blocks.layoutOf(blocks))
        .run(channel, "reduceScatterInPlace");
  }

  /**
   * Starts {@link #reduceScatterInPlace(MpiBuffer, Blocks, Op)}.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param blocks each rank's number of elements, with no offsets, the same on every rank
   * @param op how two elements combine, the same on every rank
   * @return a request, until whose end the memory belongs to MPI
   */
  public <T> Request<@Nullable Void> reduceScatterInPlaceAsync(
      MpiBuffer<T> buffer, Blocks blocks, Op<T> op) {
    return new BufferReduction()
        .inPlace(Pattern.REDUCE_SCATTER, buffer, op)
        .sharedOut(Blocks.layoutOf(blocks))
        .start(channel, "reduceScatterInPlaceAsync");
  }

  /**
   * Combines the buffers of ranks 0 to this one ({@code MPI_Scan}).
   *
   * @param <T> the elements' type
   * @param send this rank's contribution, of the same count on every rank
   * @param receive where the result goes
   * @param op how two elements combine, the same on every rank
   */
  public <T> void scan(MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    BufferReduction.SPARE.take().of(Pattern.SCAN, send, receive, op).run(channel, "scan");
  }

  /**
   * Starts {@link #scan(MpiBuffer, MpiBuffer, Op)}.
   *
   * @param <T> the elements' type
   * @param send this rank's contribution, of the same count on every rank
   * @param receive where the result goes
   * @param op how two elements combine, the same on every rank
   * @return a request, until whose end the memory belongs to MPI
   */
  public <T> Request<@Nullable Void> scanAsync(MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    return new BufferReduction().of(Pattern.SCAN, send, receive, op).start(channel, "scanAsync");
  }

  /**
   * Replaces the buffer with the combination of those of ranks 0 to this one.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   */
  public <T> void scanInPlace(MpiBuffer<T> buffer, Op<T> op) {
    BufferReduction.SPARE.take().inPlace(Pattern.SCAN, buffer, op).run(channel, "scanInPlace");
  }

  /**
   * Starts {@link #scanInPlace(MpiBuffer, Op)}.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   * @return a request, until whose end the memory belongs to MPI
   */
  public <T> Request<@Nullable Void> scanInPlaceAsync(MpiBuffer<T> buffer, Op<T> op) {
    return new BufferReduction()
        .inPlace(Pattern.SCAN, buffer, op)
        .start(channel, "scanInPlaceAsync");
  }

  /**
   * Combines the buffers of the ranks before this one ({@code MPI_Exscan}). On rank 0, {@code
   * receive} is unchanged.
   *
   * @param <T> the elements' type
   * @param send this rank's contribution, of the same count on every rank
   * @param receive where the result goes
   * @param op how two elements combine, the same on every rank
   */
  public <T> void exclusiveScan(MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    BufferReduction.SPARE
        .take()
        .of(Pattern.EXCLUSIVE_SCAN, send, receive, op)
        .run(channel, "exclusiveScan");
  }

  /**
   * Starts {@link #exclusiveScan(MpiBuffer, MpiBuffer, Op)}.
   *
   * @param <T> the elements' type
   * @param send this rank's contribution, of the same count on every rank
   * @param receive where the result goes
   * @param op how two elements combine, the same on every rank
   * @return a request, until whose end the memory belongs to MPI
   */
  public <T> Request<@Nullable Void> exclusiveScanAsync(
      MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    return new BufferReduction()
        .of(Pattern.EXCLUSIVE_SCAN, send, receive, op)
        .start(channel, "exclusiveScanAsync");
  }

  /**
   * Replaces the buffer with the combination of those of the ranks before this one. On rank 0, it
   * is unchanged.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   */
  public <T> void exclusiveScanInPlace(MpiBuffer<T> buffer, Op<T> op) {
    BufferReduction.SPARE
        .take()
        .inPlace(Pattern.EXCLUSIVE_SCAN, buffer, op)
        .run(channel, "exclusiveScanInPlace");
  }

  /**
   * Starts {@link #exclusiveScanInPlace(MpiBuffer, Op)}.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   * @return a request, until whose end the memory belongs to MPI
   */
  public <T> Request<@Nullable Void> exclusiveScanInPlaceAsync(MpiBuffer<T> buffer, Op<T> op) {
    return new BufferReduction()
        .inPlace(Pattern.EXCLUSIVE_SCAN, buffer, op)
        .start(channel, "exclusiveScanInPlaceAsync");
  }
}
