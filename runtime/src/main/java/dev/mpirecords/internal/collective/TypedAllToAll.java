package dev.mpirecords.internal.collective;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.check.Note;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.Overlay;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.datatype.BufferArgument.Access;
import dev.mpirecords.internal.datatype.StagedRange;
import dev.mpirecords.internal.ffi.call.CollectiveCalls;
import dev.mpirecords.internal.ffi.call.TypedOperand;
import dev.mpirecords.internal.request.OpenArenas;
import dev.mpirecords.type.MpiData;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The all-to-all in which each block is a buffer or an overlay of its own. */
public final class TypedAllToAll extends Collective<@Nullable Void> {
  /** A block that is a plain buffer, whose overlap with others can be told. */
  private record Plain(Buffer<?> buffer, boolean received) {}

  private final @Nullable List<? extends @Nullable MpiData> sources;
  private final @Nullable List<? extends @Nullable MpiData> targets;
  private final List<BufferArgument> sent = new ArrayList<>();
  private final List<BufferArgument> received = new ArrayList<>();
  private final TypedOperand sendOperand = new TypedOperand();
  private final TypedOperand receiveOperand = new TypedOperand();

  /** One block from each arena that another thread could close. */
  private final Map<MemorySegment.Scope, MpiData> closable = new HashMap<>();

  public TypedAllToAll(
      @Nullable List<? extends @Nullable MpiData> sources,
      @Nullable List<? extends @Nullable MpiData> targets) {
    this.sources = sources;
    this.targets = targets;
  }

  @Override
  protected void prepare() {
    lend("send", sources, Access.READ, sent);
    lend("receive", targets, Access.WRITE, received);
    long out = sent.get(communicator.rank()).bytes();
    long in = received.get(communicator.rank()).bytes();
    if (out != in) {
      throw refusal(
          "it sends itself %d bytes, but receives %d. Make the two agree.".formatted(out, in));
    }
    requireApart();
    copyReceived(StagedRange.PRELOAD);
    sendOperand.set(withoutEmpty(sent), null);
    receiveOperand.set(withoutEmpty(received), sendOperand);
  }

  private void lend(
      String name,
      @Nullable List<? extends @Nullable MpiData> blocks,
      Access access,
      List<BufferArgument> arguments) {
    if (blocks != null) {
      for (MpiData block : blocks) {
        arguments.add(new BufferArgument());
        if (block != null) {
          arguments.getLast().lend(block, access, communicator.wire());
          if (OpenArenas.mayClose(block)) {
            Buffer<?> buffer = block instanceof Overlay over ? over.buffer() : (Buffer<?>) block;
            closable.put(buffer.segment().scope(), block);
          }
        }
      }
    }
    if (arguments.size() != communicator.size()) {
      throw refusal(
          "%s has %d blocks for %d ranks. Give one for each, or null in place of an empty one."
              .formatted(name, arguments.size(), communicator.size()));
    }
  }

  /** Libraries skip a count of 0 but not an empty datatype, so the two would not match. */
  private static List<@Nullable BufferArgument> withoutEmpty(List<BufferArgument> arguments) {
    List<@Nullable BufferArgument> blocks = new ArrayList<>(arguments.size());
    for (BufferArgument argument : arguments) {
      blocks.add(argument.bytes() == 0 ? null : argument);
    }
    return blocks;
  }

  /** Sweeps each array, and native memory, from its lowest block to its highest. */
  private void requireApart() {
    Map<Object, List<Plain>> byMemory = new HashMap<>();
    for (int peer = 0; peer < sent.size(); peer++) {
      addIfPlain(sent.get(peer), false, byMemory);
      addIfPlain(received.get(peer), true, byMemory);
    }
    for (List<Plain> blocks : byMemory.values()) {
      blocks.sort(Comparator.comparingLong(block -> block.buffer().address()));
      long endOfAny = Long.MIN_VALUE;
      long endOfReceived = Long.MIN_VALUE;
      for (Plain block : blocks) {
        long start = block.buffer().address();
        if (start < (block.received() ? endOfAny : endOfReceived)) {
          throw refusal("a block to be received overlaps another block. Give it its own memory.");
        }
        long end = start + block.buffer().byteSize();
        endOfAny = Math.max(endOfAny, end);
        endOfReceived = block.received() ? end : endOfReceived;
      }
    }
  }

  private static void addIfPlain(
      BufferArgument argument, boolean received, Map<Object, List<Plain>> byMemory) {
    if (argument.bytes() > 0 && argument.lentData() instanceof Buffer<?> buffer) {
      // A boolean[] or a read-only array does not show which it is, and so stands alone.
      Object memory =
          buffer.isNative()
              ? MemorySegment.NULL
              : buffer.hasSegment() ? buffer.segment().heapBase().orElse(argument) : argument;
      byMemory.computeIfAbsent(memory, _ -> new ArrayList<>()).add(new Plain(buffer, received));
    }
  }

  private MpiUsageException refusal(String problem) {
    return new MpiUsageException(verb() + " on rank " + communicator.rank() + ": " + problem);
  }

  private void copyReceived(StagedRange direction) {
    for (BufferArgument argument : received) {
      direction.copy(argument, 0, argument.count());
    }
  }

  @Override
  protected void describe(Note note) {
    note.form(false, " with a block for each peer");
    note.agreeOnWire();
    for (int peer = 0; peer < sent.size(); peer++) {
      note.block(true, peer, sent.get(peer));
      note.block(false, peer, received.get(peer));
    }
  }

  @Override
  protected long communicate(boolean async) {
    if (async) {
      return call(true);
    }
    Runnable blocking = () -> call(false);
    for (MpiData block : closable.values()) {
      Runnable inner = blocking;
      blocking = () -> OpenArenas.during(block, inner);
    }
    blocking.run();
    return NO_REQUEST;
  }

  private long call(boolean async) {
    return CollectiveCalls.typed(sendOperand, receiveOperand, communicator.handle(), async);
  }

  @Override
  protected long bytes() {
    long bytes = 0;
    for (int peer = 0; peer < sent.size(); peer++) {
      bytes += sent.get(peer).bytes() + received.get(peer).bytes();
    }
    return bytes;
  }

  @Override
  protected @Nullable Void result() {
    copyReceived(StagedRange.WRITE_BACK);
    return null;
  }

  @Override
  protected void release() {
    sendOperand.release();
    receiveOperand.release();
    sent.forEach(BufferArgument::release);
    received.forEach(BufferArgument::release);
  }
}
