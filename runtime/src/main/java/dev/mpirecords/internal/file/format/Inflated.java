package dev.mpirecords.internal.file.format;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** A deflated member of a zip file. Reaching an offset costs inflating all that lies before it. */
final class Inflated implements ByteSource {
  private static final int STEP = 1 << 18;

  private final ByteSource deflated;
  private final long size;
  private final Inflater inflater = new Inflater(true);
  private final MemorySegment input;
  private final MemorySegment skipped;
  private long consumed;

  Inflated(ByteSource deflated, long size, Arena arena) {
    this.deflated = deflated;
    this.size = size;
    input = arena.allocate(Math.min(STEP, deflated.size()));
    skipped = arena.allocate(Math.min(STEP, size));
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public void read(long offset, MemorySegment target) {
    if (offset < inflater.getBytesWritten()) {
      inflater.reset();
      consumed = 0;
    }
    for (long gap; (gap = offset - inflater.getBytesWritten()) > 0; ) {
      fill(skipped.asSlice(0, Math.min(gap, STEP)).asByteBuffer());
    }
    for (long done = 0; done < target.byteSize(); done += STEP) {
      fill(target.asSlice(done, Math.min(STEP, target.byteSize() - done)).asByteBuffer());
    }
  }

  private void fill(ByteBuffer target) {
    try {
      while (target.hasRemaining()) {
        if (inflater.inflate(target) == 0) {
          feed();
        }
      }
    } catch (DataFormatException e) {
      throw Damage.found("its compressed bytes cannot be inflated: " + e.getMessage());
    }
  }

  private void feed() {
    if (inflater.finished() || !inflater.needsInput() || consumed == deflated.size()) {
      throw Damage.found(
          "its compressed bytes give %s bytes instead of %s"
              .formatted(inflater.getBytesWritten(), size));
    }
    MemorySegment next = input.asSlice(0, Math.min(STEP, deflated.size() - consumed));
    deflated.read(consumed, next);
    consumed += next.byteSize();
    inflater.setInput(next.asByteBuffer());
  }
}
