package dev.mpirecords.internal.check;

import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.Movement;
import dev.mpirecords.internal.ffi.quirk.MovementCall;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.session.CommunicatorState;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** One collective of plain bytes, which matches on every rank whatever its settings are. */
final class ByteExchange implements AutoCloseable {
  private final MovementCall call = new MovementCall();
  private final CommunicatorState communicator;
  private final int blockBytes;
  private final Staging blocks;

  private ByteExchange(CommunicatorState communicator, int blockBytes, long count) {
    this.communicator = communicator;
    this.blockBytes = blockBytes;
    blocks = Staging.acquire(count * blockBytes);
    call.receive.set(blocks.address(), blockBytes, Predefined.BYTE.handle());
  }

  /** Gives every rank a block from each. All blocks must be equally long. */
  static ByteExchange allGather(CommunicatorState communicator, byte[] own) {
    ByteExchange exchange = new ByteExchange(communicator, own.length, communicator.size());
    exchange.put(communicator.rank(), own);
    exchange.call.send.setInPlace();
    exchange.call.prepare(Movement.ALL_GATHER, false, communicator.size(), 0, null, false);
    return exchange;
  }

  /** Returns the root's bytes, whose number every rank must know. */
  static byte[] broadcast(CommunicatorState communicator, byte[] own, int length, int root) {
    try (ByteExchange exchange = new ByteExchange(communicator, length, 1)) {
      if (communicator.rank() == root) {
        exchange.put(0, own);
      }
      exchange.call.prepare(Movement.BROADCAST, false, communicator.size(), root, null, false);
      exchange.communicate(false);
      return exchange.block(0);
    }
  }

  private void put(int index, byte[] bytes) {
    slice(index).copyFrom(MemorySegment.ofArray(bytes));
  }

  private MemorySegment slice(int index) {
    return blocks.memory().asSlice((long) index * blockBytes, blockBytes);
  }

  /** Returns the request if {@code async}. */
  long communicate(boolean async) {
    return call.invoke(communicator.handle(), async);
  }

  byte[] block(int index) {
    return slice(index).toArray(ValueLayout.JAVA_BYTE);
  }

  @Override
  public void close() {
    call.release();
    blocks.release();
  }
}
