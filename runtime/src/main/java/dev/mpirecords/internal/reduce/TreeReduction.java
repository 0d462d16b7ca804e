package dev.mpirecords.internal.reduce;

import dev.mpirecords.Request;
import dev.mpirecords.internal.check.Note;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FunctionOp;
import dev.mpirecords.internal.collective.Collective;
import dev.mpirecords.internal.ffi.call.ReductionKind;
import dev.mpirecords.type.MpiType;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A reduction of values whose size MPI cannot know, by a user's function: messages along a binomial
 * tree, on the communicator's private companion. Every rank sends and receives the same messages
 * whatever fails, so nobody is left waiting.
 */
final class TreeReduction<T> extends Collective<Object> {
  private final ReductionKind kind;
  private final Codec<T> type;
  private final @Nullable Object operand;
  private final FunctionOp<T> op;
  private final @Nullable T identity;
  private List<T> values = List.of();
  private @Nullable Partial<T> combined;

  TreeReduction(
      ReductionKind kind,
      Codec<T> type,
      @Nullable Object operand,
      FunctionOp<T> op,
      @Nullable T identity) {
    this.kind = kind;
    this.type = type;
    this.operand = operand;
    this.op = op;
    this.identity = identity;
  }

  @Override
  protected void prepare() {
    // The companion may have to be made.
    communicator.requireInStep(verb());
    ValueReductions.check(verb(), isAsync(), kind, type, identity);
    if (kind == ReductionKind.REDUCE_SCATTER) {
      values = ValueReductions.oneForEach(this, operand);
    }
  }

  @Override
  protected void describe(Note note) {
    ReductionCall.describeOp(note, op);
  }

  @Override
  protected long communicate(boolean async) {
    markMidway();
    Companion.use(
        communicator, verb(), companion -> exchange(new Partial<>(companion, type, op.function())));
    return NO_REQUEST;
  }

  private void exchange(Partial<T> partial) {
    partial.startWith(ValueReductions.<T>valueOf(operand));
    switch (kind) {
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
    int rank = communicator.rank();
    int size = communicator.size();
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
    int rank = communicator.rank();
    int first = Integer.highestOneBit(communicator.size());
    if (rank > 0) {
      partial.replaceFrom(rank - Integer.lowestOneBit(rank));
      first = Integer.lowestOneBit(rank) >> 1;
    }
    for (int step = first; step > 0; step >>= 1) {
      if (rank + step < communicator.size()) {
        partial.sendTo(rank + step).await();
      }
    }
  }

  /** Doubles, in each round, the run of ranks from {@code first} on that each partial covers. */
  private void scan(Partial<T> partial, int first) {
    int rank = communicator.rank();
    for (int step = 1; rank >= first && step < communicator.size(); step <<= 1) {
      Request<?> sent = rank + step < communicator.size() ? partial.sendTo(rank + step) : null;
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
    int rank = communicator.rank();
    Request<?> sent = rank + 1 < communicator.size() ? partial.sendTo(rank + 1) : null;
    if (rank > 0) {
      partial.replaceFrom(rank - 1);
    }
    if (sent != null) {
      sent.await();
    }
  }

  private void reduceScatter(Partial<T> own) {
    int root = 0;
    for (T value : values) {
      Partial<T> partial = root == communicator.rank() ? own : own.sibling();
      partial.startWith(value);
      reduce(partial, root++);
      own.adoptFailureOf(partial);
    }
  }

  @Override
  protected Object result() {
    boolean owed = kind.givesResultTo(communicator.rank(), root());
    return ValueReductions.outcome(
        kind, identity, Objects.requireNonNull(combined).finish(verb(), owed));
  }

  @Override
  protected MpiType<?> type() {
    return type;
  }
}
