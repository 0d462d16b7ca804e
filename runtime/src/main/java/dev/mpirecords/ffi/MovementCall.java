package dev.mpirecords.ffi;

import dev.mpirecords.type.memory.Staging;
import org.jspecify.annotations.Nullable;

/**
 * One call of a collective that moves data, of any size and right on every library. Set the
 * operands, then {@link #prepare}, {@link #invoke}, {@link #complete} once MPI is done, and always
 * {@link #release}, after which it can be used again.
 */
public final class MovementCall {
  public final Operand send = new Operand();
  public final Operand receive = new Operand();

  private Movement movement = Movement.BROADCAST;
  private boolean counted;
  private boolean async;
  private boolean wide;
  private int peers;
  private int root;

  private long derivedBytes;
  private @Nullable Staging packed;
  private long target;
  private long targetCount;
  private long targetType;

  /** Says that the receiving datatype is made of members, which add up to this many bytes. */
  public void receivesDerived(long elementBytes) {
    derivedBytes = elementBytes;
  }

  /**
   * Does all that can fail without communicating. A broadcast has only a receiving operand.
   *
   * @param withCounts whether to call the {@code v} function, as all ranks must alike
   * @param neighbors a grid's, or null if the peers are all ranks
   */
  public void prepare(
      Movement movement,
      boolean withCounts,
      int ranks,
      int root,
      int @Nullable [] neighbors,
      boolean async) {
    this.movement = movement;
    this.root = root;
    this.async = async;
    counted = withCounts;
    peers = neighbors == null ? ranks : neighbors.length;
    if (derivedBytes > 0 && !counted && PackedReceive.isNeeded(movement, peers)) {
      receivePacked();
    }
    if (async && counted && send.inPlace && movement.sendsToEach() && Faults.ASYNC_IN_PLACE_RACES) {
      send.setToCopyOf(receive);
    }
    if (neighbors != null
        && movement.sendsToEach()
        && EdgeOrder.misplaces(neighbors, counted, async)) {
      counted = true;
      send.arrange(EdgeOrder.STANDARD, neighbors);
      receive.arrange(EdgeOrder.of(true, async), neighbors);
    }
    int repeats = counted || movement == Movement.BROADCAST ? 1 : peers;
    wide = (send.isLarge(repeats) || receive.isLarge(repeats)) && CollectiveCalls.hasLargeCounts();
    send.marshal(wide, repeats);
    receive.marshal(wide, repeats);
  }

  private void receivePacked() {
    target = receive.address;
    targetCount = receive.count;
    targetType = receive.datatype;
    packed = PackedReceive.stage(receivedBlocks() * targetCount * derivedBytes);
    receive.set(
        PackedReceive.address(packed), targetCount * derivedBytes, Predefined.PACKED.handle());
  }

  private int receivedBlocks() {
    return movement.receivesFromEach() ? peers : 1;
  }

  /** Blocks, or starts the twin and returns its request. */
  public long invoke(long communicator) {
    return counted
        ? CollectiveCalls.counted(movement, wide, send, receive, root, communicator, async)
        : CollectiveCalls.uniform(movement, wide, send, receive, root, communicator, async);
  }

  /** Leaves what was received where the operand said. */
  public void complete() {
    if (packed == null) {
      return;
    }
    if (send.inPlace) {
      unpack(packed, 0, root);
      unpack(packed, root + 1, peers);
    } else {
      unpack(packed, 0, receivedBlocks());
    }
  }

  private void unpack(Staging from, int firstBlock, int endBlock) {
    long count = (endBlock - firstBlock) * targetCount;
    PackedReceive.unpack(from, derivedBytes, firstBlock * targetCount, count, target, targetType);
  }

  public void release() {
    send.release();
    receive.release();
    derivedBytes = 0;
    if (packed != null) {
      packed.release();
      packed = null;
    }
  }
}
