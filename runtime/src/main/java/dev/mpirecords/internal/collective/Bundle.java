package dev.mpirecords.internal.collective;

import dev.mpirecords.internal.codec.Framing;
import dev.mpirecords.internal.datatype.DatatypeCache;
import dev.mpirecords.internal.datatype.NativeType;
import dev.mpirecords.internal.datatype.Representation;
import dev.mpirecords.internal.ffi.call.Operand;
import dev.mpirecords.internal.memory.Staging;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The blocks that one rank sends or receives in a collective that sends counts first. A block has a
 * header of two longs, its bytes and its elements, and a payload of gap-free elements. If the
 * sender refused its input, the elements are -1 and the payload is the reason.
 *
 * <p>Payloads are padded to whole units and counted in those, so that ints reach 128 GiB. Only the
 * root of a gather knows the total, so the ranks could not agree on a unit call by call.
 */
final class Bundle {
  static final int HEADER_LONGS = 2;

  private static final int UNIT = 64;
  private static final NativeType UNITS = DatatypeCache.ofBytes(UNIT);
  private static final long REFUSED = -1;

  private int blocks;
  private @Nullable Staging headers;
  private @Nullable Staging payload;
  private long[] units = {};
  private long[] offsets = {};

  /** Starts with this many empty blocks. */
  void open(int blocks) {
    this.blocks = blocks;
    long bytes = (long) blocks * HEADER_LONGS * Long.BYTES;
    headers = Staging.acquire(bytes);
    // A block from beyond a grid's edge is never written, and must count as empty.
    headers().asSlice(0, bytes).fill((byte) 0);
  }

  long headersAddress() {
    return headers().address();
  }

  long bytes(int block) {
    return headers().getAtIndex(ValueLayout.JAVA_LONG, (long) block * HEADER_LONGS);
  }

  long elements(int block) {
    return headers().getAtIndex(ValueLayout.JAVA_LONG, (long) block * HEADER_LONGS + 1);
  }

  private void setHeader(int block, long bytes, long elements) {
    headers().setAtIndex(ValueLayout.JAVA_LONG, (long) block * HEADER_LONGS, bytes);
    headers().setAtIndex(ValueLayout.JAVA_LONG, (long) block * HEADER_LONGS + 1, elements);
  }

  /** Fills every block from a value. */
  <T> void store(Framing<T> framing, List<T> values) {
    long stride = framing.element().stride(true);
    List<Staging> parts = new ArrayList<>(blocks);
    try {
      for (T value : values) {
        framing.store(
            value,
            true,
            (part, count) -> {
              setHeader(parts.size(), count * stride, count);
              parts.add(part);
            });
      }
      if (blocks == 1 && parts.getFirst().memory().byteSize() >= layOut()) {
        payload = parts.removeFirst();
        return;
      }
      reserve();
      for (int i = 0; i < blocks; i++) {
        MemorySegment.copy(parts.get(i).memory(), 0, memory(), offset(i), bytes(i));
      }
    } finally {
      for (Staging part : parts) {
        part.release();
      }
    }
  }

  /** Fills every block with the reason why there is no value. */
  void storeRefusal(String reason) {
    byte[] text = reason.getBytes(StandardCharsets.UTF_8);
    for (int i = 0; i < blocks; i++) {
      setHeader(i, text.length, REFUSED);
    }
    reserve();
    for (int i = 0; i < blocks; i++) {
      MemorySegment.copy(text, 0, memory(), ValueLayout.JAVA_BYTE, offset(i), text.length);
    }
  }

  /** The reason why a block has no value, or null if it has one. */
  @Nullable String refusal(int block) {
    if (elements(block) != REFUSED) {
      return null;
    }
    byte[] text = memory().asSlice(offset(block), bytes(block)).toArray(ValueLayout.JAVA_BYTE);
    return new String(text, StandardCharsets.UTF_8);
  }

  <T> T load(Framing<T> framing, int block) {
    return framing.load(memory(), offset(block), elements(block), true);
  }

  /** Makes room for what the headers announce. */
  void reserve() {
    payload = Staging.acquire(layOut());
  }

  /** Places the blocks one after another, and returns their bytes with the padding. */
  private long layOut() {
    units = new long[blocks];
    offsets = new long[blocks];
    long total = 0;
    for (int i = 0; i < blocks; i++) {
      units[i] = Math.ceilDiv(bytes(i), UNIT);
      offsets[i] = total;
      total += units[i];
    }
    return total * UNIT;
  }

  /** Gives MPI the payload, as a block for each peer or as the only one. */
  void describe(Operand operand, boolean perPeer) {
    long unit = UNITS.handle(Representation.BYTES);
    if (perPeer) {
      operand.set(memory().address(), units, offsets, unit);
    } else {
      operand.set(memory().address(), units[0], unit);
    }
  }

  private MemorySegment headers() {
    return Objects.requireNonNull(headers).memory();
  }

  private MemorySegment memory() {
    return Objects.requireNonNull(payload).memory();
  }

  private long offset(int block) {
    return offsets[block] * UNIT;
  }

  void release() {
    if (headers != null) {
      headers.release();
    }
    if (payload != null) {
      payload.release();
    }
  }
}
