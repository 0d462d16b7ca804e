package dev.mpirecords.pattern;

import dev.mpirecords.Communicator;
import dev.mpirecords.type.GrowableBuffer;
import dev.mpirecords.type.MpiType;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.function.LongToIntFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Moves data whose amount and owner are known only at run time.
 *
 * <p>Every method is collective, needs Java on every rank, and works at every thread level. No tag
 * or wildcard of yours can meet its messages. If it fails on one rank, it throws on all and leaves
 * its arguments as they were. The exception is an {@link dev.mpirecords.error.MpiUsageException}
 * for a bad argument, and otherwise an {@link dev.mpirecords.error.MpiException} whose cause is the
 * failure, with its stack trace.
 */
@SuppressWarnings("exports")
public final class Distributed {
  private Distributed() {}

  /**
   * Sends values to a few ranks, when no rank knows who will send to it. The work grows with the
   * number of a rank's partners, and only with the logarithm of the number of ranks.
   *
   * @param <T> the elements' type
   * @param communicator the ranks
   * @param type any type
   * @param byDestination the value for each partner, who may be the caller
   * @return the value from each rank that had one for the caller
   */
  public static <T extends @Nullable Object> SortedMap<Integer, T> sparseExchange(
      Communicator communicator, MpiType<T> type, Map<Integer, ? extends T> byDestination) {
    try (Pact pact = new Pact(communicator, "sparseExchange")) {
      return SparseExchange.<T>run(pact, type, byDestination);
    }
  }

  /**
   * Moves each element of a buffer to its owner. Afterwards the elements are in the order of the
   * ranks that they came from, and of their positions there. The buffer may grow.
   *
   * @param <T> the elements' type
   * @param communicator the ranks
   * @param data this rank's elements, before and after
   * @param ownerOfIndex gives the rank for an index; it is asked once for each, in order, before
   *     anything moves
   */
  public static <T> void redistribute(
      Communicator communicator, GrowableBuffer<T> data, LongToIntFunction ownerOfIndex) {
    try (Pact pact = new Pact(communicator, "redistribute")) {
      Migration.run(pact, data, ownerOfIndex);
    }
  }

  /**
   * Sends each value to its owner.
   *
   * @param <T> the elements' type
   * @param communicator the ranks
   * @param type any type
   * @param values this rank's values
   * @param owner gives the rank for a value
   * @return a new list of the caller's values, in the order of the ranks that they came from and of
   *     their positions there; those that stayed are the same objects
   */
  public static <T extends @Nullable Object> List<T> redistribute(
      Communicator communicator,
      MpiType<T> type,
      List<? extends T> values,
      ToIntFunction<? super T> owner) {
    try (Pact pact = new Pact(communicator, "redistribute")) {
      return Delivery.<T>byOwner(pact, type, values, owner);
    }
  }

  /**
   * Sorts all ranks' values. Equal ones stay in the order of their ranks and positions.
   *
   * @param <T> the elements' type
   * @param communicator the ranks
   * @param type any type
   * @param values this rank's values
   * @param order the same on every rank
   * @return a new list with this rank's part of the sorted whole, which is its share in {@link
   *     dev.mpirecords.Blocks#even}
   */
  public static <T extends @Nullable Object> List<T> sort(
      Communicator communicator,
      MpiType<T> type,
      List<? extends T> values,
      Comparator<? super T> order) {
    try (Pact pact = new Pact(communicator, "sort")) {
      return Sorting.<T>run(pact, type, values, order);
    }
  }

  /**
   * Runs a task for each of the root's inputs, on whichever rank is free. The root works too. If a
   * task throws, no more are handed out, and the error names its input's index.
   *
   * <p>Tasks run on the caller's thread, except on the root below {@link
   * dev.mpirecords.ThreadLevel#MULTIPLE}. There, the caller's thread is needed for MPI.
   *
   * @param <A> the inputs' type
   * @param <R> the results' type
   * @param communicator the ranks
   * @param in the inputs' type
   * @param out the results' type
   * @param inputs on the root, the inputs; elsewhere ignored
   * @param task what to compute; it must not call a collective of these ranks
   * @param root the rank that has the inputs and gets the results
   * @return on the root, the results in the order of the inputs; elsewhere an empty list
   */
  public static <A extends @Nullable Object, R extends @Nullable Object> List<R> map(
      Communicator communicator,
      MpiType<A> in,
      MpiType<R> out,
      @Nullable List<? extends A> inputs,
      Function<? super A, ? extends R> task,
      int root) {
    return Distributed.<A, R>map(communicator, in, out, inputs, task, root, (_, _) -> {});
  }

  /**
   * Does {@link #map(Communicator, MpiType, MpiType, List, Function, int)}, and reports on it.
   *
   * @param <A> the inputs' type
   * @param <R> the results' type
   * @param communicator the ranks
   * @param in the inputs' type
   * @param out the results' type
   * @param inputs on the root, the inputs; elsewhere ignored
   * @param task what to compute; it must not call a collective of these ranks
   * @param root the rank that has the inputs and gets the results
   * @param progress hears of each result, on the root alone
   * @return on the root, the results in the order of the inputs; elsewhere an empty list
   */
  public static <A extends @Nullable Object, R extends @Nullable Object> List<R> map(
      Communicator communicator,
      MpiType<A> in,
      MpiType<R> out,
      @Nullable List<? extends A> inputs,
      Function<? super A, ? extends R> task,
      int root,
      ProgressListener progress) {
    try (Pact pact = new Pact(communicator, "map")) {
      return new Farm<A, R>(pact, in, out, task).run(inputs, root, progress);
    }
  }
}
