package dev.mpirecords.internal.check;

import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.Movement;
import dev.mpirecords.internal.ffi.quirk.MovementCall;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.session.CommunicatorState;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One blocking collective of plain bytes, which matches on every rank whatever its settings are.
 */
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

  /** Returns every rank's bytes, which must be equally many. */
  static List<byte[]> allGather(CommunicatorState communicator, byte[] own) {
    try (ByteExchange exchange = new ByteExchange(communicator, own.length, communicator.size())) {
      exchange.put(communicator.rank(), own);
      exchange.call.send.setInPlace();
      exchange.communicate(Movement.ALL_GATHER, 0);
      return IntStream.range(0, communicator.size()).mapToObj(exchange::block).toList();
    }
  }

  /** Returns every rank's bytes, padded with zeros to the longest. */
  static List<byte[]> allGatherUnequal(CommunicatorState communicator, byte[] own) {
    byte[] length = ByteBuffer.allocate(Integer.BYTES).putInt(own.length).array();
    int longest = 0;
    for (byte[] theirs : allGather(communicator, length)) {
      longest = Math.max(longest, ByteBuffer.wrap(theirs).getInt());
    }
    return allGather(communicator, Arrays.copyOf(own, longest));
  }

  /** Returns the root's bytes, whose number every rank must know. */
  static byte[] broadcast(CommunicatorState communicator, byte[] own, int length, int root) {
    try (ByteExchange exchange = new ByteExchange(communicator, length, 1)) {
      if (communicator.rank() == root) {
        exchange.put(0, own);
      }
      exchange.communicate(Movement.BROADCAST, root);
      return exchange.block(0);
    }
  }

  private void put(int index, byte[] bytes) {
    slice(index).copyFrom(MemorySegment.ofArray(bytes));
  }

  private MemorySegment slice(int index) {
    return blocks.memory().asSlice((long) index * blockBytes, blockBytes);
  }

  private void communicate(Movement movement, int root) {
    call.prepare(movement, false, communicator.size(), root, null, false);
    call.invoke(communicator.handle(), false);
  }

  private byte[] block(int index) {
    return slice(index).toArray(ValueLayout.JAVA_BYTE);
  }

  @Override
  public void close() {
    call.release();
    blocks.release();
  }
}
