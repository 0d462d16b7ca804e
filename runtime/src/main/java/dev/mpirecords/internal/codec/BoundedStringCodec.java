package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.type.spi.Memory;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** A string in a C array of {@code char}, padded with NUL. */
public final class BoundedStringCodec extends FixedCodec<String> {
  private final int length;

  public BoundedStringCodec(int length) {
    super(
        String.class,
        "@Length(" + length + ") String",
        new Struct("String", List.of(block("text", length)), false));
    this.length = length;
  }

  private static Member block(String name, int length) {
    return new Member(name, Primitive.CHAR, List.of(length));
  }

  @Override
  public void put(String value, MemorySegment memory, long offset, boolean gapFree) {
    long bytes = Utf8.length(Require.value(value));
    if (bytes > length) {
      throw new FieldError(
          "takes "
              + bytes
              + " bytes in UTF-8, but its @Length is "
              + length
              + ". Shorten it, or raise the @Length.");
    }
    Utf8.put(value, memory, offset);
    for (int i = (int) bytes; i < length; i++) {
      Memory.putByte(memory, offset + i, (byte) 0);
    }
  }

  @Override
  public String get(MemorySegment memory, long offset, boolean gapFree) {
    return Utf8.get(memory, offset, length);
  }

  @Override
  public Member asMember(String name) {
    return block(name, length);
  }

  @Override
  public FixedCodec<?> blockElement() {
    return PrimitiveCodecs.C_CHAR;
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.line(path, "string of " + length + " bytes");
  }
}
