package dev.mpirecords.internal.collective;

import dev.mpirecords.WireMode;
import dev.mpirecords.internal.check.Note;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.Overlay;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.datatype.BufferArgument.Access;
import dev.mpirecords.internal.datatype.DatatypeCache;
import dev.mpirecords.internal.datatype.Representation;
import dev.mpirecords.internal.datatype.StagedRange;
import dev.mpirecords.internal.ffi.call.Movement;
import dev.mpirecords.internal.ffi.call.Operand;
import dev.mpirecords.internal.ffi.quirk.Quirk;
import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.internal.memory.ThreadCache;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import org.jspecify.annotations.Nullable;

/** The buffer form of every collective that moves data: one MPI call on the user's memory. */
public final class BufferCollective extends DataCollective<@Nullable Void> {
  public static final ThreadCache<BufferCollective> CACHE =
      new ThreadCache<>(BufferCollective::new);

  private @Nullable MpiData source;
  private @Nullable MpiData target;
  private @Nullable BlockLayout sourceBlocks;
  private @Nullable BlockLayout targetBlocks;
  private boolean inPlace;
  private boolean counted;

  /** The elements of each received block, unless {@link #targetBlocks} gives them. */
  private long blockLength;

  /** Sets the arguments. One that this rank does not use may be null. */
  public BufferCollective moving(Movement how, @Nullable MpiData from, @Nullable MpiData to) {
    movement = how;
    source = from;
    target = to;
    return this;
  }

  /** Sets the one buffer of a broadcast, or of a call in place. */
  public BufferCollective within(Movement how, MpiData data) {
    inPlace = true;
    return moving(how, data, data);
  }

  /** Chooses the {@code v} function, where one side has blocks or both have the same. */
  public BufferCollective counted(@Nullable BlockLayout blocks) {
    return counted(blocks, blocks);
  }

  public BufferCollective counted(@Nullable BlockLayout sent, @Nullable BlockLayout received) {
    counted = true;
    sourceBlocks = sent;
    targetBlocks = received;
    return this;
  }

  @Override
  protected void prepare() {
    if (movement == Movement.BROADCAST) {
      receive.lend(
          present(target, "the data"), atRoot() ? Access.READ : Access.WRITE, communicator.wire());
      call.receive.set(receive.address(), receive.count(), receive.datatype());
      blockLength = receive.count();
    } else {
      lendBuffers();
      if (counted) {
        describeCountedBlocks();
      } else {
        describeEqualBlocks();
      }
    }
    if (!keepsOwnBlock()) {
      copyArrivingBlocks(StagedRange.PRELOAD);
    }
    prepareCall(counted);
  }

  private boolean keepsOwnBlock() {
    return inPlace && sends() && receives();
  }

  /** Leaves out gaps, edges and an own block in place, which others may write meanwhile. */
  private void copyArrivingBlocks(StagedRange direction) {
    if (!receive.isStaged()) {
      return;
    }
    BlockLayout blocks = counted && movement.receivesFromEach() ? targetBlocks : null;
    long start = 0;
    long end = 0;
    for (int block = 0; block < receivedBlocks(); block++) {
      if (isAbsent(block) || (keepsOwnBlock() && block == communicator.rank())) {
        continue;
      }
      long offset = blocks == null ? block * blockLength : blocks.offsets[block];
      if (offset != end) {
        direction.copy(receive, start, end - start);
        start = offset;
      }
      end = offset + (blocks == null ? blockLength : blocks.counts[block]);
    }
    direction.copy(receive, start, end - start);
  }

  /** Lends MPI the buffers that this rank uses, and forgets the others. */
  private void lendBuffers() {
    boolean keepsOwnBlock = keepsOwnBlock();
    boolean sending = sends() && !(keepsOwnBlock && movement != Movement.SCATTER);
    boolean receiving = receives() && !(keepsOwnBlock && movement == Movement.SCATTER);
    source = sending ? present(source, inPlace ? "the buffer" : "the send buffer") : null;
    target = receiving ? present(target, inPlace ? "the buffer" : "the receive buffer") : null;
    if (keepsOwnBlock) {
      (sending ? call.receive : call.send).setInPlace();
    }
    if (source instanceof Buffer<?> from && target instanceof Buffer<?> to) {
      requireCompatible(from, to);
    }
    if (source != null) {
      send.lend(source, Access.READ, communicator.wire());
    }
    if (target != null) {
      receive.lend(target, keepsOwnBlock ? Access.READ_WRITE : Access.WRITE, communicator.wire());
      if (isDerived(target)) {
        call.receivesDerived(receive.elementBytes());
      }
    }
  }

  private boolean isDerived(MpiData data) {
    return !(data instanceof Buffer<?> buffer)
        || (buffer.type().shape() instanceof Struct && communicator.wire() == WireMode.DATATYPE);
  }

  private void requireCompatible(Buffer<?> from, Buffer<?> to) {
    if (!from.type().equals(to.type()) && !from.type().shape().equals(to.type().shape())) {
      throw refusal("it sends a %s but receives into a %s. Use one type for both.", from, to);
    }
    if (from.byteSize() > 0 && to.byteSize() > 0 && from.overlaps(to)) {
      throw refusal(
          "the send and receive buffers overlap. Use separate memory%s.",
          isAmongNeighbors() ? "" : ", or the verb's InPlace form");
    }
  }

  /** The buffer that is one block gives the count; failing that, the one that is divided up. */
  private void describeEqualBlocks() {
    boolean bySource = movement == Movement.SCATTER ? target == null : source != null;
    // On a graph, a rank may have no destination, or no neighbour at all.
    bySource &= sentBlocks() > 0;
    BufferArgument leading = bySource ? send : receive;
    int blocks = bySource ? sentBlocks() : receivedBlocks();
    if (blocks > 0 && leading.count() % blocks != 0) {
      throw refusal(
          "the %s does not divide into %d equal blocks, one for each %s. Pass a slice that does, or give Blocks.",
          bySource ? source : target, blocks, peerName(bySource));
    }
    long count = blocks == 0 ? 0 : leading.count() / blocks;
    if (source != null && sentBlocks() > 0) {
      long each = matching(count, leading, send);
      if (each * sentBlocks() != send.count()) {
        throw refusal(
            "the send buffer must have %d elements, %d for each of %d ranks, but it is a %s. Pass a slice, or give Blocks.",
            each * sentBlocks(), each, sentBlocks(), source);
      }
      call.send.set(send.address(), each, datatypeOf(send, each));
    }
    if (target != null) {
      long each = matching(count, leading, receive);
      blockLength = each;
      requireRoom(receive, target, each * receivedBlocks());
      call.receive.set(receive.address(), each, datatypeOf(receive, each));
    }
  }

  /** UCC leaves a derived datatype to Open MPI, and empty blocks match whatever their datatypes. */
  private long datatypeOf(BufferArgument argument, long count) {
    return count == 0 && isAsync() && Quirk.EMPTY_ASYNC_HANGS.applies()
        ? DatatypeCache.ofBytes(2).handle(Representation.BYTES)
        : argument.datatype();
  }

  /** How many elements of one argument hold as much as {@code count} of another. */
  private long matching(long count, BufferArgument given, BufferArgument wanted) {
    if (given.elementBytes() == wanted.elementBytes()) {
      return count;
    }
    long bytes = count * given.elementBytes();
    if (wanted.elementBytes() == 0 || bytes % wanted.elementBytes() != 0) {
      throw refusal(
          "a block is %d bytes, which is no whole number of the other side's %d-byte elements. Use datatypes with the same members on both sides.",
          bytes, wanted.elementBytes());
    }
    return bytes / wanted.elementBytes();
  }

  private void describeCountedBlocks() {
    if (source != null && movement.sendsToEach()) {
      describe(call.send, send, source, fitting(sourceBlocks, true));
    } else if (source != null) {
      requireOwnCount(send.count(), targetBlocks);
      call.send.set(send.address(), send.count(), send.datatype());
    }
    if (target != null && movement.receivesFromEach()) {
      BlockLayout blocks = fitting(targetBlocks, false);
      if (blocks.overlapping) {
        throw refusal("blocks to be received overlap. Give each its own elements.");
      }
      describe(call.receive, receive, target, blocks);
      if (source != null && movement == Movement.ALL_TO_ALL) {
        requireOwnCount(fitting(sourceBlocks, true).counts[communicator.rank()], blocks);
      }
    } else if (target != null) {
      blockLength =
          sourceBlocks == null
              ? receive.count()
              : fitting(sourceBlocks, true).counts[communicator.rank()];
      requireRoom(receive, target, blockLength);
      call.receive.set(receive.address(), blockLength, receive.datatype());
    }
  }

  private void describe(
      Operand operand, BufferArgument argument, MpiData data, BlockLayout blocks) {
    requireRoom(argument, data, blocks.end);
    operand.set(argument.address(), blocks.counts, blocks.offsets, argument.datatype());
  }

  private void requireOwnCount(long sent, @Nullable BlockLayout received) {
    if (received != null && !isAmongNeighbors()) {
      long expected = fitting(received, false).counts[communicator.rank()];
      if (sent != expected) {
        throw refusal(
            "it sends %d elements as its own block, but the receiving Blocks expect %d. Make the two agree, with a slice if need be.",
            sent, expected);
      }
    }
  }

  private BlockLayout fitting(@Nullable BlockLayout given, boolean sending) {
    BlockLayout blocks = present(given, "the Blocks argument");
    if (blocks.counts.length != peers(sending)) {
      throw refusal(
          "there are %d blocks for %d %ss. Give one for each, even if it is empty.",
          blocks.counts.length, peers(sending), peerName(sending));
    }
    return blocks;
  }

  private void requireRoom(BufferArgument argument, MpiData data, long elements) {
    if (argument.count() < elements) {
      throw refusal(
          "the %s is too short: the blocks take %d elements. Pass a larger buffer.",
          data, elements);
    }
  }

  @Override
  protected void describe(Note note) {
    // In gather and scatter, in place is the root's own choice.
    boolean everywhere = movement == Movement.ALL_GATHER || movement == Movement.ALL_TO_ALL;
    note.form(inPlace && everywhere, counted ? " with Blocks" : "");
    BufferArgument sent = source != null ? send : receive;
    if (counted || isAmongNeighbors()) {
      describeBlocks(note, true, this::sentLength, sent.elementBytes());
      describeBlocks(note, false, this::receivedLength, receive.elementBytes());
    } else if (target != null) {
      note.count(blockLength, receive.elementBytes());
    } else {
      note.count(sentLength(0), sent.elementBytes());
    }
  }

  private long sentLength(int block) {
    if (!counted) {
      return send.count() / sentBlocks();
    }
    if (movement.sendsToEach()) {
      return fitting(sourceBlocks, true).counts[block];
    }
    return source != null ? send.count() : receivedLength(communicator.rank());
  }

  private long receivedLength(int block) {
    return counted && movement.receivesFromEach()
        ? fitting(targetBlocks, false).counts[block]
        : blockLength;
  }

  @Override
  protected @Nullable Void result() {
    call.complete();
    copyArrivingBlocks(StagedRange.WRITE_BACK);
    return null;
  }

  @Override
  protected @Nullable MpiType<?> type() {
    return switch (source != null ? source : target) {
      case null -> null;
      case Buffer<?> buffer -> buffer.type();
      case Overlay overlay -> overlay.buffer().type();
    };
  }

  @Override
  protected void release() {
    super.release();
    source = null;
    target = null;
    sourceBlocks = null;
    targetBlocks = null;
    inPlace = false;
    counted = false;
    blockLength = 0;
  }
}
