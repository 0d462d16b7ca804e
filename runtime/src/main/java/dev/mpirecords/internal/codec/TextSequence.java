package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Memory;
import java.lang.foreign.MemorySegment;

/** A string as C sends it: its bytes in UTF-8, then a NUL. */
public final class TextSequence extends ElementSequence<String> {
  public static final Codec<String> C_STRING = new SequenceCodec<>(new TextSequence());

  private TextSequence() {
    super(PrimitiveCodecs.C_CHAR, String.class, "C string");
  }

  @Override
  public int length(String text) {
    long bytes = Utf8.length(text) + 1;
    if (bytes > MAX_LENGTH) {
      throw new FieldError(
          "takes " + bytes + " bytes in UTF-8, which is over 2 GiB. Send it in parts.");
    }
    return (int) bytes;
  }

  @Override
  public void put(String text, int count, MemorySegment memory, long offset, boolean gapFree) {
    Utf8.put(text, memory, offset);
    Memory.putByte(memory, offset + count - 1, (byte) 0);
  }

  @Override
  public String get(int count, MemorySegment memory, long offset, boolean gapFree) {
    return Utf8.get(memory, offset, count);
  }

  @Override
  public boolean isMutable() {
    return false;
  }

  @Override
  public void fill(String target, int count, MemorySegment memory, long offset, boolean gapFree) {
    throw C_STRING.cannotLoadInto();
  }
}
