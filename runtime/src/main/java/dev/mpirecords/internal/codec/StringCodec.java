package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;

/** Any string: in Latin-1 if it fits, else in UTF-16, so that no char is lost. */
public final class StringCodec extends Codec<String> {
  public static final Codec<String> INSTANCE = new StringCodec();

  private static final int LONGEST_PIECE = Workspace.MESSAGE_WINDOW - Integer.BYTES;

  private StringCodec() {
    super(String.class, "String");
  }

  @Override
  @SuppressWarnings("deprecation") // Only this getBytes fills an existing array.
  public void writeTo(String text, Encoder encoder) {
    Output output = (Output) encoder;
    int length = Require.value(text).length();
    if (!isLatin1(text)) {
      writeWide(text, output);
    } else if (length > LONGEST_PIECE) {
      writeLong(text, output);
    } else {
      int at = output.append(Integer.BYTES + length);
      Workspace.INTS.set(output.window(), at, length);
      text.getBytes(0, length, output.window(), at + Integer.BYTES);
    }
  }

  @SuppressWarnings("deprecation")
  private static void writeLong(String text, Output output) {
    output.putInt(text.length());
    for (int done = 0, piece; done < text.length(); done += piece) {
      piece = Math.min(text.length() - done, LONGEST_PIECE);
      int at = output.append(piece);
      text.getBytes(done, done + piece, output.window(), at);
    }
  }

  /** In this form, the JIT drops the loop for a string that the JVM stores in Latin-1. */
  private static boolean isLatin1(String text) {
    int highBits = 0;
    for (int i = 0; i < text.length(); i++) {
      highBits |= text.charAt(i) >> Byte.SIZE;
    }
    return highBits == 0;
  }

  private static void writeWide(String text, Output output) {
    output.putInt(-text.length());
    for (int i = 0; i < text.length(); i++) {
      output.putChar(text.charAt(i));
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
    if (length > LONGEST_PIECE) {
      return readLong(input, length);
    }
    int at = input.advance(length);
    return new String(input.window(), 0, at, length);
  }

  private static String readLong(Input input, int length) {
    long start = input.take(length);
    byte[] bytes = input.taken().asSlice(start, length).toArray(ValueLayout.JAVA_BYTE);
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  private static String readWide(Input input, int negatedLength) {
    long start = input.take(-2L * negatedLength);
    char[] chars = new char[Math.negateExact(negatedLength)];
    MemorySegment.copy(
        input.taken(), ValueLayout.JAVA_CHAR_UNALIGNED, start, chars, 0, chars.length);
    return new String(chars);
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.line(path, "string");
  }
}
