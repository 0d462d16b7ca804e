package dev.mpirecords.internal.collective;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.check.Note;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.Movement;
import dev.mpirecords.internal.ffi.call.Neighborhood;
import dev.mpirecords.internal.ffi.quirk.MovementCall;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** A collective that moves blocks among its peers: all ranks, or its neighbours. */
public abstract class DataCollective<R extends @Nullable Object> extends Collective<R> {
  final MovementCall call = new MovementCall();
  Movement movement = Movement.BROADCAST;
  private @Nullable Neighborhood neighbors;

  DataCollective() {}

  /** Makes the peers of the next call the neighbours in a grid or a graph. */
  public final Collective<R> among(Neighborhood ranks) {
    neighbors = ranks;
    return this;
  }

  final boolean sends() {
    return movement.sends(atRoot());
  }

  final boolean receives() {
    return movement.receives(atRoot());
  }

  /** The peers that this rank sends to, or else those that it receives from. */
  final int peers(boolean sending) {
    return neighbors == null
        ? communicator.size()
        : (sending ? neighbors.destinations : neighbors.sources).length;
  }

  final String peerName(boolean sending) {
    if (neighbors == null) {
      return "rank";
    }
    return neighbors.isGrid ? "neighbor" : sending ? "destination" : "source";
  }

  final int sentBlocks() {
    return !sends() ? 0 : movement.sendsToEach() ? peers(true) : 1;
  }

  final int receivedBlocks() {
    return !receives() ? 0 : movement.receivesFromEach() ? peers(false) : 1;
  }

  /** The rank that a received block comes from. */
  final int source(int block) {
    return neighbors != null
        ? neighbors.sources[block]
        : movement.receivesFromEach() ? block : root();
  }

  /** Whether a received block is one that nobody sends, beyond a grid's edge. */
  final boolean isAbsent(int block) {
    return source(block) == Envelope.PROC_NULL;
  }

  /** Adds the blocks that go to other ranks, or else those that come from them, one by one. */
  final void describeBlocks(
      Note note, boolean sending, IntToLongFunction elementsOfBlock, long elementBytes) {
    if (!(sending ? sends() : receives())) {
      return;
    }
    if (neighbors != null) {
      int[] peers = sending ? neighbors.destinations : neighbors.sources;
      Map<Integer, Integer> edges = new HashMap<>();
      for (int block = 0; block < peers.length; block++) {
        // On a grid, a block arrives from the opposite side. A graph's edges keep their order.
        int edge =
            neighbors.isGrid
                ? (sending ? block : block ^ 1)
                : edges.merge(peers[block], 1, Integer::sum);
        if (peers[block] != Envelope.PROC_NULL) {
          note.block(sending, peers[block], edge, elementsOfBlock.applyAsLong(block), elementBytes);
        }
      }
      return;
    }
    boolean withRootOnly = sending ? movement == Movement.GATHER : !movement.receivesFromEach();
    for (int peer = 0; peer < communicator.size(); peer++) {
      if (peer != communicator.rank() && (!withRootOnly || peer == root())) {
        note.block(sending, peer, 0, elementsOfBlock.applyAsLong(peer), elementBytes);
      }
    }
  }

  /** Readies the MPI call, once its operands are set. */
  final void prepareCall(boolean counted) {
    call.prepare(movement, counted, communicator.size(), root(), neighbors, isAsync());
  }

  @Override
  protected long communicate(boolean async) {
    return call.invoke(communicator.handle(), async);
  }

  @Override
  protected boolean advanceOthers() {
    return call.advanceOthers();
  }

  final boolean isAmongNeighbors() {
    return neighbors != null;
  }

  final <A> A present(@Nullable A argument, String name) {
    if (argument == null) {
      throw refusal("%s is null, but this rank must give it.", name);
    }
    return argument;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The runtime depends on no annotation library.
  final MpiUsageException refusal(String problem, @Nullable Object... details) {
    return new MpiUsageException(
        verb() + " on rank " + communicator.rank() + ": " + problem.formatted(details));
  }

  @Override
  protected void release() {
    call.release();
    neighbors = null;
  }
}
