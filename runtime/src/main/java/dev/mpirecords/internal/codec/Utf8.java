package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;

/** Text as C sees it: UTF-8 with no NUL inside. Nothing is ever replaced or cut short. */
final class Utf8 {
  private static final char REPLACEMENT = 0xFFFD;

  private Utf8() {}

  /** The bytes that the text takes, if C can hold it. */
  static long length(String text) {
    long bytes = 0;
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      if (point == 0 || (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE)) {
        throw new FieldError(
            "has "
                + (point == 0 ? "a NUL" : "half a surrogate pair")
                + " at index "
                + i
                + ", which C text cannot hold. Remove it, or use a String with no @Length.");
      }
      bytes += width(point);
      i += Character.charCount(point);
    }
    return bytes;
  }

  private static int width(int point) {
    if (point < 0x800) {
      return point < 0x80 ? 1 : 2;
    }
    return point < 0x10000 ? 3 : 4;
  }

  /** Writes text whose {@link #length} is known to fit, with no allocation. */
  static void put(String text, MemorySegment memory, long offset) {
    long next = offset;
    for (int i = 0; i < text.length(); ) {
      int point = text.codePointAt(i);
      int width = width(point);
      int shift = 6 * (width - 1);
      Memory.putByte(
          memory, next++, (byte) (width == 1 ? point : (0xF00 >> width) | (point >> shift)));
      for (shift -= 6; shift >= 0; shift -= 6) {
        Memory.putByte(memory, next++, (byte) (0x80 | ((point >> shift) & 0x3F)));
      }
      i += Character.charCount(point);
    }
  }

  /** Reads up to the first NUL, or all the bytes if there is none. */
  static String get(MemorySegment memory, long offset, int bytes) {
    int length = 0;
    while (length < bytes && Memory.getByte(memory, offset + length) != 0) {
      length++;
    }
    try (Scratch scratch = Scratch.borrow()) {
      byte[] copy = scratch.array(length);
      MemorySegment.copy(memory, ValueLayout.JAVA_BYTE, offset, copy, 0, length);
      String text = new String(copy, 0, length, StandardCharsets.UTF_8);
      if (text.indexOf(REPLACEMENT) >= 0) {
        StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(copy, 0, length));
      }
      return text;
    } catch (CharacterCodingException _) {
      throw new FieldError(
          "is not valid UTF-8. The sender must write UTF-8, ended by a NUL if short.");
    }
  }
}
