package dev.mpirecords.internal.ffi.quirk;

import dev.mpirecords.internal.ffi.call.CollectiveCalls;
import dev.mpirecords.internal.ffi.call.Movement;
import dev.mpirecords.internal.ffi.call.Neighborhood;
import dev.mpirecords.internal.ffi.call.Operand;
import org.jspecify.annotations.Nullable;

/**
 * One call of a collective that moves data, of any size and right on every library. Set the
 * operands, then {@link #prepare}, {@link #invoke}, {@link #complete} once MPI is done, and always
 * {@link #release}, after which it can be used again.
 */
public final class MovementCall {
  private static final int NO_BLOCK = -1;

  public final Operand send = new Operand();
  public final Operand receive = new Operand();

  private final PackedDetour detour = new PackedDetour();
  private @Nullable NeighborMessages messages;
  private Movement movement = Movement.BROADCAST;
  private boolean counted;
  private boolean wide;
  private boolean idle;
  private int peers;
  private int root;
  private long derivedBytes;

  /** Says that the receiving datatype is made of members, which add up to this many bytes. */
  public void receivesDerived(long elementBytes) {
    derivedBytes = elementBytes;
  }

  /**
   * Does all that can fail without communicating. A broadcast has only a receiving operand.
   *
   * @param withCounts whether to call the {@code v} function, as all ranks must alike
   * @param neighbors a grid's or a graph's, or null if the peers are all ranks
   * @param async whether the async form will be called, where that needs other arguments
   */
  public void prepare(
      Movement movement,
      boolean withCounts,
      int ranks,
      int root,
      @Nullable Neighborhood neighbors,
      boolean async) {
    int destinations = neighbors == null ? ranks : neighbors.destinations.length;
    int sources = neighbors == null ? ranks : neighbors.sources.length;
    send.requireCountable(movement.sendsToEach() ? destinations : 1);
    receive.requireCountable(movement.receivesFromEach() ? sources : 1);
    if (neighbors != null && NeighborMessages.areNeeded()) {
      messages = new NeighborMessages(neighbors, movement.sendsToEach());
      return;
    }
    idle = ranks == 1 && (send.inPlace || receive.inPlace) && Quirk.LONE_IN_PLACE_CRASHES.applies();
    this.movement = movement;
    this.root = root;
    counted = withCounts;
    peers = Math.max(sources, destinations);
    if (derivedBytes > 0 && PackedDetour.isNeeded(movement, counted, send.inPlace, ranks)) {
      detour.divert(receive, movement.receivesFromEach() ? ranks : 1, derivedBytes);
      if (movement == Movement.ALL_TO_ALL) {
        detour.copy(true, NO_BLOCK);
      }
    }
    if (async
        && counted
        && send.inPlace
        && movement.sendsToEach()
        && Quirk.ASYNC_IN_PLACE_RACES.applies()) {
      send.setToCopyOf(receive);
    }
    if (neighbors != null && !counted) {
      fillUnusedSide(neighbors);
    }
    if (neighbors != null && movement.sendsToEach()) {
      correctEdgeOrder(neighbors, async);
    }
    int repeats = counted || movement == Movement.BROADCAST ? 1 : peers;
    wide = (send.isLarge(repeats) || receive.isLarge(repeats)) && CollectiveCalls.hasLargeCounts();
    send.marshal(wide, repeats);
    receive.marshal(wide, repeats);
  }

  /** Avoids {@link Quirk#UNUSED_SIDE_IS_CHECKED}, with an address that is never followed. */
  private void fillUnusedSide(Neighborhood neighbors) {
    if (neighbors.sources.length == 0) {
      receive.set(send.address() + Long.BYTES, send.count(), send.datatype());
    } else if (neighbors.destinations.length == 0) {
      send.set(receive.address() + Long.BYTES, receive.count(), receive.datatype());
    }
  }

  /** All ranks must call one function, so on a graph a rank's own edges do not decide which. */
  private void correctEdgeOrder(Neighborhood neighbors, boolean async) {
    if (neighbors.isGrid
        ? EdgeOrder.misplaces(neighbors.sources, counted, async)
        : GraphEdgeOrder.of(counted, async) != GraphEdgeOrder.STANDARD) {
      counted = true;
      send.arrange(EdgeOrder.STANDARD, neighbors.destinations);
      receive.arrange(
          neighbors.isGrid ? EdgeOrder.of(true, async) : GraphEdgeOrder.of(true, async),
          neighbors.sources);
    }
  }

  /** Blocks, or with {@code async} starts the async form and returns its request. */
  public long invoke(long communicator, boolean async) {
    if (messages != null) {
      return messages.invoke(send, receive, communicator, async);
    }
    if (idle) {
      // There is nothing to move, but an async form needs a request.
      return CollectiveCalls.barrier(communicator, async);
    }
    return counted
        ? CollectiveCalls.counted(movement, wide, send, receive, root, communicator, async)
        : CollectiveCalls.uniform(movement, wide, send, receive, root, communicator, async);
  }

  /** Tests the requests besides the one that {@link #invoke} returned. */
  public boolean advanceOthers() {
    return messages == null || messages.advance();
  }

  /** Leaves what was received where the operand said. */
  public void complete() {
    detour.copy(false, send.inPlace && movement == Movement.GATHER ? root : NO_BLOCK);
  }

  public void release() {
    send.release();
    receive.release();
    messages = null;
    derivedBytes = 0;
    detour.release();
  }
}
