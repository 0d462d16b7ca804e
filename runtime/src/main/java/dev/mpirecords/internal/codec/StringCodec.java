package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import dev.mpirecords.type.spi.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** Any string: in Latin-1 if it fits, else in UTF-16, so that no char is lost. */
public final class StringCodec extends Codec<String> {
  public static final Codec<String> INSTANCE = new StringCodec();

  private static final int LAST_LATIN_1 = 0xFF;
  private static final int GROUP = Integer.BYTES;
  private static final int LONGEST_SHORT = 16;
  private static final ValueLayout.OfInt LOW_BYTE_FIRST =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  private StringCodec() {
    super(String.class, "String");
  }

  @Override
  public void writeTo(String text, Encoder encoder) {
    Output output = (Output) encoder;
    int length = Require.value(text).length();
    long start = output.reserve((long) Integer.BYTES + length) + Integer.BYTES;
    Memory.putInt(output.memory(), start - Integer.BYTES, length);
    int bits =
        length > LONGEST_SHORT
            ? putLong(text, output, start)
            : putShort(text, output.memory(), start);
    if (bits > LAST_LATIN_1) {
      rewriteWide(text, output, start);
    }
  }

  /**
   * Writes each char's low byte, and returns the union of the chars' bits. For a few chars, a copy
   * or a loop over them costs several times as much as these overlapping groups.
   */
  private static int putShort(String text, MemorySegment memory, long start) {
    int length = text.length();
    if (length >= GROUP) {
      int bits = putGroup(text, length - GROUP, memory, start);
      for (int at = 0; at < length - GROUP; at += GROUP) {
        bits |= putGroup(text, at, memory, start);
      }
      return bits;
    }
    return length == 0
        ? 0
        : putOne(text, 0, memory, start)
            | putOne(text, length / 2, memory, start)
            | putOne(text, length - 1, memory, start);
  }

  private static int putOne(String text, int at, MemorySegment memory, long start) {
    char c = text.charAt(at);
    Memory.putByte(memory, start + at, (byte) c);
    return c;
  }

  private static int putGroup(String text, int at, MemorySegment memory, long start) {
    char a = text.charAt(at);
    char b = text.charAt(at + 1);
    char c = text.charAt(at + 2);
    char d = text.charAt(at + 3);
    memory.set(LOW_BYTE_FIRST, start + at, a | b << 8 | c << 16 | d << 24);
    return a | b | c | d;
  }

  /** Does {@link #putShort} by bulk copies. */
  @SuppressWarnings("deprecation") // Only this getBytes fills an existing array.
  private static int putLong(String text, Output output, long start) {
    int length = text.length();
    byte[] bytes = output.textSpace(Math.min(length, Workspace.OWN_BYTES));
    for (int done = 0, piece; done < length; done += piece) {
      piece = Math.min(length - done, bytes.length);
      text.getBytes(done, done + piece, bytes, 0);
      MemorySegment.copy(bytes, 0, output.memory(), ValueLayout.JAVA_BYTE, start + done, piece);
    }
    int highBits = 0;
    for (int i = 0; i < length; i++) {
      // In this form, the JIT drops the loop for a string that the JVM stores in Latin-1.
      highBits |= text.charAt(i) >> Byte.SIZE;
    }
    return highBits << Byte.SIZE;
  }

  private static void rewriteWide(String text, Output output, long start) {
    int length = text.length();
    output.reserve(length);
    MemorySegment memory = output.memory();
    Memory.putInt(memory, start - Integer.BYTES, -length);
    for (int i = 0; i < length; i++) {
      Memory.putChar(memory, start + 2L * i, text.charAt(i));
    }
  }

  @Override
  @SuppressWarnings("deprecation") // This constructor is Latin-1's, and small enough to inline.
  public String readFrom(Decoder decoder) {
    Input input = (Input) decoder;
    int length = input.getInt();
    if (length < 0) {
      return readWide(input, length);
    }
    long start = input.take(length);
    byte[] bytes = input.textSpace(length);
    MemorySegment.copy(input.memory(), ValueLayout.JAVA_BYTE, start, bytes, 0, length);
    return new String(bytes, 0, 0, length);
  }

  private static String readWide(Input input, int negatedLength) {
    long start = input.take(-2L * negatedLength);
    char[] chars = new char[Math.negateExact(negatedLength)];
    MemorySegment.copy(
        input.memory(), ValueLayout.JAVA_CHAR_UNALIGNED, start, chars, 0, chars.length);
    return new String(chars);
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.line(path, "string");
  }
}
