package dev.mpirecords.internal.reduce;

import dev.mpirecords.Request;
import dev.mpirecords.internal.collective.Collective;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.op.FunctionOp;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A reduction of values whose size MPI cannot know, by a user's function: messages along a binomial
 * tree, on the communicator's private companion. Every rank sends and receives the same messages
 * whatever fails, so nobody is left waiting.
 */
final class TreeReduction<T> extends Collective<Object> {
  private final Contribution<T> given;
  private final FunctionOp<T> op;
  private @Nullable Partial<T> combined;

  TreeReduction(Contribution<T> given, FunctionOp<T> op) {
    this.given = given;
    this.op = op;
  }

  @Override
  protected void prepare() {
    // The companion may have to be made.
    channel.requireInStep(verb());
    given.check(verb(), channel.size(), isAsync());
  }

  @Override
  protected long communicate(boolean async) {
    markMidway();
    channel.withCompanion(
        verb(), companion -> exchange(new Partial<>(companion, given.type(), op.function())));
    return NO_REQUEST;
  }

  private void exchange(Partial<T> partial) {
    partial.startWith(given.value());
    switch (given.pattern()) {
      case REDUCE -> reduce(partial, root());
      case ALL_REDUCE -> {
        reduce(partial, 0);
        broadcast(partial);
      }
      case SCAN -> scan(partial, 0);
      case EXCLUSIVE_SCAN -> {
        shift(partial);
        scan(partial, 1);
      }
      case REDUCE_SCATTER -> reduceScatter(partial);
    }
    combined = partial;
  }

  private void reduce(Partial<T> partial, int root) {
    int rank = channel.rank();
    int size = channel.size();
    // Only a tree that is rooted at rank 0 keeps rank order.
    int top = op.commutative() ? root : 0;
    int place = Math.floorMod(rank - top, size);
    for (int step = 1; step < size; step <<= 1) {
      if ((place & step) != 0) {
        partial.sendTo(Math.floorMod(rank - step, size)).await();
        break;
      }
      if (place + step < size) {
        partial.append((rank + step) % size);
      }
    }
    if (top != root && rank == top) {
      partial.sendTo(root).await();
    } else if (top != root && rank == root) {
      partial.replaceFrom(top);
    }
  }

  /** Sends rank 0's result back down the tree, so that all ranks have the very same one. */
  private void broadcast(Partial<T> partial) {
    int rank = channel.rank();
    int first = Integer.highestOneBit(channel.size());
    if (rank > 0) {
      partial.replaceFrom(rank - Integer.lowestOneBit(rank));
      first = Integer.lowestOneBit(rank) >> 1;
    }
    for (int step = first; step > 0; step >>= 1) {
      if (rank + step < channel.size()) {
        partial.sendTo(rank + step).await();
      }
    }
  }

  /** Doubles, in each round, the run of ranks from {@code first} on that each partial covers. */
  private void scan(Partial<T> partial, int first) {
    int rank = channel.rank();
    for (int step = 1; rank >= first && step < channel.size(); step <<= 1) {
      Request<?> sent = rank + step < channel.size() ? partial.sendTo(rank + step) : null;
      if (rank - step >= first) {
        partial.prepend(rank - step);
      }
      if (sent != null) {
        sent.await();
      }
    }
  }

  /** Moves each value up one rank. */
  private void shift(Partial<T> partial) {
    int rank = channel.rank();
    Request<?> sent = rank + 1 < channel.size() ? partial.sendTo(rank + 1) : null;
    if (rank > 0) {
      partial.replaceFrom(rank - 1);
    }
    if (sent != null) {
      sent.await();
    }
  }

  private void reduceScatter(Partial<T> own) {
    int root = 0;
    for (T value : given.values()) {
      Partial<T> partial = root == channel.rank() ? own : own.sibling();
      partial.startWith(value);
      reduce(partial, root++);
      own.adoptFailureOf(partial);
    }
  }

  @Override
  protected Object result() {
    boolean owed = given.pattern().givesResultTo(channel.rank(), root());
    return given.outcome(Objects.requireNonNull(combined).finish(verb(), owed));
  }

  @Override
  protected MpiType<?> type() {
    return given.type();
  }
}
