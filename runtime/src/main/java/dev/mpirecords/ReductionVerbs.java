package dev.mpirecords;

import dev.mpirecords.internal.reduce.ValueReductions;
import dev.mpirecords.internal.session.Channel;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.List;
import java.util.Optional;

/** The verbs of {@link Communicator} that combine values (MPI 5.0, sections 6.9 to 6.11). */
abstract class ReductionVerbs extends BufferReductionVerbs {
  ReductionVerbs(Channel channel) {
    super(channel);
  }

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
  public <T> Optional<T> reduce(MpiType<T> type, T value, Op<T> op, int root) {
    return ValueReductions.reduce(type, value, op, false).rootedAt(root).run(channel, "reduce");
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
  public <T> Request<Optional<T>> reduceAsync(MpiType<T> type, T value, Op<T> op, int root) {
    return ValueReductions.reduce(type, value, op, true)
        .rootedAt(root)
        .start(channel, "reduceAsync");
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
  public <T> T allReduce(MpiType<T> type, T value, Op<T> op) {
    return ValueReductions.allReduce(type, value, op, false).run(channel, "allReduce");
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
  public <T> Request<T> allReduceAsync(MpiType<T> type, T value, Op<T> op) {
    return ValueReductions.allReduce(type, value, op, true).start(channel, "allReduceAsync");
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
  public <T> T reduceScatter(MpiType<T> type, List<? extends T> values, Op<T> op) {
    return ValueReductions.reduceScatter(type, values, op, false).run(channel, "reduceScatter");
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
  public <T> Request<T> reduceScatterAsync(MpiType<T> type, List<? extends T> values, Op<T> op) {
    return ValueReductions.reduceScatter(type, values, op, true)
        .start(channel, "reduceScatterAsync");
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
  public <T> T scan(MpiType<T> type, T value, Op<T> op) {
    return ValueReductions.scan(type, value, op, false).run(channel, "scan");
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
  public <T> Request<T> scanAsync(MpiType<T> type, T value, Op<T> op) {
    return ValueReductions.scan(type, value, op, true).start(channel, "scanAsync");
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
  public <T> T exclusiveScan(MpiType<T> type, T value, Op<T> op, T identity) {
    return ValueReductions.exclusiveScan(type, value, op, identity, false)
        .run(channel, "exclusiveScan");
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
  public <T> Request<T> exclusiveScanAsync(MpiType<T> type, T value, Op<T> op, T identity) {
    return ValueReductions.exclusiveScan(type, value, op, identity, true)
        .start(channel, "exclusiveScanAsync");
  }
}
