package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import dev.mpirecords.type.spi.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;

/** Any string: in Latin-1 if it fits, else in UTF-16, so that no char is lost. */
public final class StringCodec extends Codec<String> {
  public static final Codec<String> INSTANCE = new StringCodec();

  private static final int LAST_LATIN_1 = 0xFF;

  private StringCodec() {
    super(String.class, "String");
  }

  @Override
  public void writeTo(String text, Encoder encoder) {
    Output output = (Output) encoder;
    int length = Require.value(text).length();
    long start = output.reserve((long) Integer.BYTES + length) + Integer.BYTES;
    MemorySegment memory = output.memory();
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      if (c > LAST_LATIN_1) {
        writeWide(text, output, start);
        return;
      }
      Memory.putByte(memory, start + i, (byte) c);
    }
    Memory.putInt(memory, start - Integer.BYTES, length);
  }

  private static void writeWide(String text, Output output, long start) {
    int length = text.length();
    output.reserve(length);
    MemorySegment memory = output.memory();
    Memory.putInt(memory, start - Integer.BYTES, -length);
    for (int i = 0; i < length; i++) {
      Memory.putChar(memory, start + 2L * i, text.charAt(i));
    }
  }

  @Override
  public String readFrom(Decoder decoder) {
    Input input = (Input) decoder;
    int length = input.getInt();
    if (length < 0) {
      long start = input.take(-2L * length);
      char[] chars = new char[Math.negateExact(length)];
      MemorySegment.copy(
          input.memory(), ValueLayout.JAVA_CHAR_UNALIGNED, start, chars, 0, chars.length);
      return new String(chars);
    }
    long start = input.take(length);
    byte[] bytes = input.textSpace(length);
    MemorySegment.copy(input.memory(), ValueLayout.JAVA_BYTE, start, bytes, 0, length);
    return new String(bytes, 0, length, StandardCharsets.ISO_8859_1);
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.line(path, "string");
  }
}
