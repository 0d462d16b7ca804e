package dev.mpirecords;

import dev.mpirecords.ffi.Movement;
import dev.mpirecords.internal.collective.Barrier;
import dev.mpirecords.internal.collective.ValueCollective;
import dev.mpirecords.internal.session.Channel;
import dev.mpirecords.type.MpiType;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The collective verbs of {@link Communicator} that move values (MPI 5.0, chapter 6). */
abstract class ValueCollectiveVerbs extends PointToPointVerbs {
  ValueCollectiveVerbs(Channel channel) {
    super(channel);
  }

  /** Waits until every rank has called it. */
  public void barrier() {
    Barrier.SPARE.take().run(channel, "barrier");
  }

  /** {@return a request that ends once every rank has called this} */
  public Request<@Nullable Void> barrierAsync() {
    return new Barrier().start(channel, "barrierAsync");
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
  public <T> T broadcast(MpiType<T> type, @Nullable T value, int root) {
    return ValueCollective.broadcast(type, value).rootedAt(root).run(channel, "broadcast");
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
  public <T> Request<T> broadcastAsync(MpiType<T> type, @Nullable T value, int root) {
    return ValueCollective.broadcast(type, value).rootedAt(root).start(channel, "broadcastAsync");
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
  public <T> List<T> gather(MpiType<T> type, T value, int root) {
    return ValueCollective.fromRanks(Movement.GATHER, type, Collections.singletonList(value))
        .rootedAt(root)
        .run(channel, "gather");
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
  public <T> Request<List<T>> gatherAsync(MpiType<T> type, T value, int root) {
    return ValueCollective.fromRanks(Movement.GATHER, type, Collections.singletonList(value))
        .rootedAt(root)
        .start(channel, "gatherAsync");
  }

  /**
   * Gives every rank the value of every rank.
   *
   * @param <T> the values' type
   * @param type the values' MPI type, the same on all ranks
   * @param value this rank's value
   * @return the values in rank order
   */
  public <T> List<T> allGather(MpiType<T> type, T value) {
    return ValueCollective.fromRanks(Movement.ALL_GATHER, type, Collections.singletonList(value))
        .run(channel, "allGather");
  }

  /**
   * Starts {@link #allGather(MpiType, Object)}.
   *
   * @param <T> the values' type
   * @param type a fixed-size type, since others take two MPI calls
   * @param value this rank's value
   * @return a request for the result
   */
  public <T> Request<List<T>> allGatherAsync(MpiType<T> type, T value) {
    return ValueCollective.fromRanks(Movement.ALL_GATHER, type, Collections.singletonList(value))
        .start(channel, "allGatherAsync");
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
  public <T> T scatter(MpiType<T> type, @Nullable List<? extends T> values, int root) {
    return ValueCollective.scatter(type, values).rootedAt(root).run(channel, "scatter");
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
  public <T> Request<T> scatterAsync(
      MpiType<T> type, @Nullable List<? extends T> values, int root) {
    return ValueCollective.scatter(type, values).rootedAt(root).start(channel, "scatterAsync");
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
  public <T> List<T> allToAll(MpiType<T> type, List<? extends T> values) {
    return ValueCollective.<T>fromRanks(Movement.ALL_TO_ALL, type, values).run(channel, "allToAll");
  }

  /**
   * Starts {@link #allToAll(MpiType, List)}.
   *
   * @param <T> the values' type
   * @param type a fixed-size type, since others take two MPI calls
   * @param values one value for each rank, this one included
   * @return a request for the result
   */
  public <T> Request<List<T>> allToAllAsync(MpiType<T> type, List<? extends T> values) {
    return ValueCollective.<T>fromRanks(Movement.ALL_TO_ALL, type, values)
        .start(channel, "allToAllAsync");
  }
}
