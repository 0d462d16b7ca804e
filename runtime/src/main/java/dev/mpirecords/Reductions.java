package dev.mpirecords;

import static dev.mpirecords.Blocks.layoutOf;
import static dev.mpirecords.internal.ffi.call.ReductionKind.ALL_REDUCE;
import static dev.mpirecords.internal.ffi.call.ReductionKind.EXCLUSIVE_SCAN;
import static dev.mpirecords.internal.ffi.call.ReductionKind.REDUCE;
import static dev.mpirecords.internal.ffi.call.ReductionKind.REDUCE_SCATTER;
import static dev.mpirecords.internal.ffi.call.ReductionKind.SCAN;

import dev.mpirecords.internal.reduce.BufferReduction;
import dev.mpirecords.internal.reduce.ValueReductions;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The verbs of a {@link Communicator} that combine values, or buffers element by element (MPI 5.0,
 * sections 6.9 to 6.11). Every rank must call them, in the same order.
 */
@SuppressWarnings("exports")
public sealed interface Reductions permits Communicator {
  /**
   * Combines all ranks' values at the root.
   *
   * @param <T> the values' type
   * @param type the values' MPI type
   * @param value this rank's contribution
   * @param op how two values combine, the same on every rank
   * @param root the rank that gets the result
   * @return the result at the root, and empty elsewhere
   */
  default <T> Optional<T> reduce(MpiType<T> type, T value, Op<T> op, int root) {
    return ValueReductions.<T, Optional<T>>of(REDUCE, type, value, op, null, false)
        .rootedAt(root)
        .run(state(), "reduce");
  }

  /**
   * Starts {@link #reduce(MpiType, Object, Op, int)} on a fixed-size type.
   *
   * @param <T> the values' type
   * @param type the values' MPI type
   * @param value this rank's contribution
   * @param op how two values combine, the same on every rank
   * @param root the rank that gets the result
   * @return a request for the result at the root, and empty elsewhere
   */
  default <T> Request<Optional<T>> reduceAsync(MpiType<T> type, T value, Op<T> op, int root) {
    return ValueReductions.<T, Optional<T>>of(REDUCE, type, value, op, null, true)
        .rootedAt(root)
        .start(state(), "reduceAsync");
  }

  /**
   * Combines all ranks' values on every rank.
   *
   * @param <T> the values' type
   * @param type the values' MPI type
   * @param value this rank's contribution
   * @param op how two values combine, the same on every rank
   * @return the result
   */
  default <T> T allReduce(MpiType<T> type, T value, Op<T> op) {
    return ValueReductions.<T, T>of(ALL_REDUCE, type, value, op, null, false)
        .run(state(), "allReduce");
  }

  /**
   * Starts {@link #allReduce(MpiType, Object, Op)} on a fixed-size type.
   *
   * @param <T> the values' type
   * @param type the values' MPI type
   * @param value this rank's contribution
   * @param op how two values combine, the same on every rank
   * @return a request for the result
   */
  default <T> Request<T> allReduceAsync(MpiType<T> type, T value, Op<T> op) {
    return ValueReductions.<T, T>of(ALL_REDUCE, type, value, op, null, true)
        .start(state(), "allReduceAsync");
  }

  /**
   * Combines all ranks' lists position by position, and gives rank r the result at position r.
   *
   * @param <T> the values' type
   * @param type the values' MPI type
   * @param values this rank's contribution to each rank, in rank order
   * @param op how two values combine, the same on every rank
   * @return this rank's result
   */
  default <T> T reduceScatter(MpiType<T> type, List<? extends T> values, Op<T> op) {
    return ValueReductions.<T, T>of(REDUCE_SCATTER, type, values, op, null, false)
        .run(state(), "reduceScatter");
  }

  /**
   * Starts {@link #reduceScatter(MpiType, List, Op)} on a fixed-size type.
   *
   * @param <T> the values' type
   * @param type the values' MPI type
   * @param values this rank's contribution to each rank, in rank order
   * @param op how two values combine, the same on every rank
   * @return a request for this rank's result
   */
  default <T> Request<T> reduceScatterAsync(MpiType<T> type, List<? extends T> values, Op<T> op) {
    return ValueReductions.<T, T>of(REDUCE_SCATTER, type, values, op, null, true)
        .start(state(), "reduceScatterAsync");
  }

  /**
   * Combines the values of ranks 0 to this one.
   *
   * @param <T> the values' type
   * @param type the values' MPI type
   * @param value this rank's contribution
   * @param op how two values combine, the same on every rank
   * @return this rank's result
   */
  default <T> T scan(MpiType<T> type, T value, Op<T> op) {
    return ValueReductions.<T, T>of(SCAN, type, value, op, null, false).run(state(), "scan");
  }

  /**
   * Starts {@link #scan(MpiType, Object, Op)} on a fixed-size type.
   *
   * @param <T> the values' type
   * @param type the values' MPI type
   * @param value this rank's contribution
   * @param op how two values combine, the same on every rank
   * @return a request for this rank's result
   */
  default <T> Request<T> scanAsync(MpiType<T> type, T value, Op<T> op) {
    return ValueReductions.<T, T>of(SCAN, type, value, op, null, true).start(state(), "scanAsync");
  }

  /**
   * Combines the values of the ranks before this one.
   *
   * @param <T> the values' type
   * @param type the values' MPI type
   * @param value this rank's contribution
   * @param op how two values combine, the same on every rank
   * @param identity what rank 0 gets
   * @return this rank's result, or {@code identity} on rank 0
   */
  default <T> T exclusiveScan(MpiType<T> type, T value, Op<T> op, T identity) {
    return ValueReductions.<T, T>of(EXCLUSIVE_SCAN, type, value, op, identity, false)
        .run(state(), "exclusiveScan");
  }

  /**
   * Starts {@link #exclusiveScan(MpiType, Object, Op, Object)} on a fixed-size type.
   *
   * @param <T> the values' type
   * @param type the values' MPI type
   * @param value this rank's contribution
   * @param op how two values combine, the same on every rank
   * @param identity what rank 0 gets
   * @return a request for this rank's result, or {@code identity} on rank 0
   */
  default <T> Request<T> exclusiveScanAsync(MpiType<T> type, T value, Op<T> op, T identity) {
    return ValueReductions.<T, T>of(EXCLUSIVE_SCAN, type, value, op, identity, true)
        .start(state(), "exclusiveScanAsync");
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
  default <T> void reduce(MpiBuffer<T> send, @Nullable MpiBuffer<T> receive, Op<T> op, int root) {
    blocking().of(REDUCE, send, receive, op).rootedAt(root).run(state(), "reduce");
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
  default <T> Request<@Nullable Void> reduceAsync(
      MpiBuffer<T> send, @Nullable MpiBuffer<T> receive, Op<T> op, int root) {
    return async().of(REDUCE, send, receive, op).rootedAt(root).start(state(), "reduceAsync");
  }

  /**
   * Combines all ranks' buffers into the root's, and leaves the others unchanged.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   * @param root the rank that gets the result
   */
  default <T> void reduceInPlace(MpiBuffer<T> buffer, Op<T> op, int root) {
    blocking().inPlace(REDUCE, buffer, op).rootedAt(root).run(state(), "reduceInPlace");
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
  default <T> Request<@Nullable Void> reduceInPlaceAsync(MpiBuffer<T> buffer, Op<T> op, int root) {
    return async().inPlace(REDUCE, buffer, op).rootedAt(root).start(state(), "reduceInPlaceAsync");
  }

  /**
   * Combines all ranks' buffers on every rank ({@code MPI_Allreduce}).
   *
   * @param <T> the elements' type
   * @param send this rank's contribution, of the same count on every rank
   * @param receive where the result goes
   * @param op how two elements combine, the same on every rank
   */
  default <T> void allReduce(MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    blocking().of(ALL_REDUCE, send, receive, op).run(state(), "allReduce");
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
  default <T> Request<@Nullable Void> allReduceAsync(
      MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    return async().of(ALL_REDUCE, send, receive, op).start(state(), "allReduceAsync");
  }

  /**
   * Replaces every rank's buffer with the combination of them all.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   */
  default <T> void allReduceInPlace(MpiBuffer<T> buffer, Op<T> op) {
    blocking().inPlace(ALL_REDUCE, buffer, op).run(state(), "allReduceInPlace");
  }

  /**
   * Starts {@link #allReduceInPlace(MpiBuffer, Op)}.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   * @return a request, until whose end the memory belongs to MPI
   */
  default <T> Request<@Nullable Void> allReduceInPlaceAsync(MpiBuffer<T> buffer, Op<T> op) {
    return async().inPlace(ALL_REDUCE, buffer, op).start(state(), "allReduceInPlaceAsync");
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
  default <T> void reduceScatter(MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    blocking().of(REDUCE_SCATTER, send, receive, op).run(state(), "reduceScatter");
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
  default <T> Request<@Nullable Void> reduceScatterAsync(
      MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    return async().of(REDUCE_SCATTER, send, receive, op).start(state(), "reduceScatterAsync");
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
  default <T> void reduceScatter(MpiBuffer<T> send, MpiBuffer<T> receive, Blocks blocks, Op<T> op) {
    blocking()
        .of(REDUCE_SCATTER, send, receive, op)
        .sharedOut(layoutOf(blocks))
        .run(state(), "reduceScatter");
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
  default <T> Request<@Nullable Void> reduceScatterAsync(
      MpiBuffer<T> send, MpiBuffer<T> receive, Blocks blocks, Op<T> op) {
    return async()
        .of(REDUCE_SCATTER, send, receive, op)
        .sharedOut(layoutOf(blocks))
        .start(state(), "reduceScatterAsync");
  }

  /**
   * Combines all ranks' buffers, and puts each rank's equal part of the result at the start of its
   * buffer. The rest of the buffer is then undefined.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   */
  default <T> void reduceScatterInPlace(MpiBuffer<T> buffer, Op<T> op) {
    blocking().inPlace(REDUCE_SCATTER, buffer, op).run(state(), "reduceScatterInPlace");
  }

  /**
   * Starts {@link #reduceScatterInPlace(MpiBuffer, Op)}.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   * @return a request, until whose end the memory belongs to MPI
   */
  default <T> Request<@Nullable Void> reduceScatterInPlaceAsync(MpiBuffer<T> buffer, Op<T> op) {
    return async().inPlace(REDUCE_SCATTER, buffer, op).start(state(), "reduceScatterInPlaceAsync");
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
  default <T> void reduceScatterInPlace(MpiBuffer<T> buffer, Blocks blocks, Op<T> op) {
    blocking()
        .inPlace(REDUCE_SCATTER, buffer, op)
        .sharedOut(layoutOf(blocks))
        .run(state(), "reduceScatterInPlace");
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
  default <T> Request<@Nullable Void> reduceScatterInPlaceAsync(
      MpiBuffer<T> buffer, Blocks blocks, Op<T> op) {
    return async()
        .inPlace(REDUCE_SCATTER, buffer, op)
        .sharedOut(layoutOf(blocks))
        .start(state(), "reduceScatterInPlaceAsync");
  }

  /**
   * Combines the buffers of ranks 0 to this one ({@code MPI_Scan}).
   *
   * @param <T> the elements' type
   * @param send this rank's contribution, of the same count on every rank
   * @param receive where the result goes
   * @param op how two elements combine, the same on every rank
   */
  default <T> void scan(MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    blocking().of(SCAN, send, receive, op).run(state(), "scan");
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
  default <T> Request<@Nullable Void> scanAsync(MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    return async().of(SCAN, send, receive, op).start(state(), "scanAsync");
  }

  /**
   * Replaces the buffer with the combination of those of ranks 0 to this one.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   */
  default <T> void scanInPlace(MpiBuffer<T> buffer, Op<T> op) {
    blocking().inPlace(SCAN, buffer, op).run(state(), "scanInPlace");
  }

  /**
   * Starts {@link #scanInPlace(MpiBuffer, Op)}.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   * @return a request, until whose end the memory belongs to MPI
   */
  default <T> Request<@Nullable Void> scanInPlaceAsync(MpiBuffer<T> buffer, Op<T> op) {
    return async().inPlace(SCAN, buffer, op).start(state(), "scanInPlaceAsync");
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
  default <T> void exclusiveScan(MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    blocking().of(EXCLUSIVE_SCAN, send, receive, op).run(state(), "exclusiveScan");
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
  default <T> Request<@Nullable Void> exclusiveScanAsync(
      MpiBuffer<T> send, MpiBuffer<T> receive, Op<T> op) {
    return async().of(EXCLUSIVE_SCAN, send, receive, op).start(state(), "exclusiveScanAsync");
  }

  /**
   * Replaces the buffer with the combination of those of the ranks before this one. On rank 0, it
   * is unchanged.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   */
  default <T> void exclusiveScanInPlace(MpiBuffer<T> buffer, Op<T> op) {
    blocking().inPlace(EXCLUSIVE_SCAN, buffer, op).run(state(), "exclusiveScanInPlace");
  }

  /**
   * Starts {@link #exclusiveScanInPlace(MpiBuffer, Op)}.
   *
   * @param <T> the elements' type
   * @param buffer this rank's contribution, of the same count on every rank
   * @param op how two elements combine, the same on every rank
   * @return a request, until whose end the memory belongs to MPI
   */
  default <T> Request<@Nullable Void> exclusiveScanInPlaceAsync(MpiBuffer<T> buffer, Op<T> op) {
    return async().inPlace(EXCLUSIVE_SCAN, buffer, op).start(state(), "exclusiveScanInPlaceAsync");
  }

  private static BufferReduction blocking() {
    return BufferReduction.CACHE.borrow();
  }

  private static BufferReduction async() {
    return new BufferReduction();
  }

  private CommunicatorState state() {
    return ((Communicator) this).state;
  }
}
