package dev.mpirecords.internal.file.format;

import dev.mpirecords.error.MpiFileException;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * One file in a zip archive, and its two headers. We write both in the Zip64 form at any size, so
 * that their length is known before the data is.
 *
 * @param offset where its local header starts
 * @param storedSize its bytes in the archive
 * @param size its bytes once inflated
 */
@SuppressWarnings("ByteBufferBackingArray") // They come from allocate.
public record ZipMember(
    String name, String comment, int method, int crc, long offset, long storedSize, long size) {
  static final int LOCAL_SIGNATURE = 0x04034b50;
  static final short ZIP64_VERSION = 45;

  private static final int CENTRAL_SIGNATURE = 0x02014b50;
  private static final int STORED = 0;
  private static final int DEFLATED = 8;
  private static final int ENCRYPTED = 1;
  private static final short UTF8_NAMES = 1 << 11;
  private static final short ZIP64_EXTRA = 1;
  private static final int LOCAL_BYTES = 30;
  private static final int CENTRAL_BYTES = 46;
  private static final long SEE_ZIP64 = 0xFFFFFFFFL;

  /** 1 January 1980. With no real time in it, a file depends on its contents alone. */
  private static final int FIRST_MOMENT = 0x00210000;

  public static ZipMember stored(String name, String comment, int crc, long offset, long size) {
    return new ZipMember(name, comment, STORED, crc, offset, size, size);
  }

  public boolean isDeflated() {
    return method == DEFLATED;
  }

  public byte[] localHeader() {
    byte[] text = name.getBytes(StandardCharsets.UTF_8);
    ByteBuffer header = allocate(LOCAL_BYTES + text.length + 20).putInt(LOCAL_SIGNATURE);
    putCommonPart(header, text, 20);
    return header
        .put(text)
        .putShort(ZIP64_EXTRA)
        .putChar((char) 16)
        .putLong(size)
        .putLong(size)
        .array();
  }

  byte[] centralHeader() {
    byte[] text = name.getBytes(StandardCharsets.UTF_8);
    byte[] remark = comment.getBytes(StandardCharsets.UTF_8);
    ByteBuffer header = allocate(CENTRAL_BYTES + text.length + 28 + remark.length);
    header.putInt(CENTRAL_SIGNATURE).putShort(ZIP64_VERSION);
    putCommonPart(header, text, 28);
    // No disk number and no attributes.
    header.putChar((char) remark.length).putLong(0).putInt((int) SEE_ZIP64).put(text);
    header.putShort(ZIP64_EXTRA).putChar((char) 24).putLong(size).putLong(size).putLong(offset);
    return header.put(remark).array();
  }

  private void putCommonPart(ByteBuffer header, byte[] text, int extraBytes) {
    header.putShort(ZIP64_VERSION).putShort(UTF8_NAMES).putChar((char) method);
    header.putInt(FIRST_MOMENT).putInt(crc).putInt((int) SEE_ZIP64).putInt((int) SEE_ZIP64);
    header.putChar((char) text.length).putChar((char) extraBytes);
  }

  static ByteBuffer allocate(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /**
   * Takes the next header from a central directory.
   *
   * @throws IndexOutOfBoundsException if it does not lie inside
   */
  static ZipMember read(ByteBuffer directory) {
    ByteBuffer header = take(directory, CENTRAL_BYTES);
    if (header.getInt(0) != CENTRAL_SIGNATURE) {
      throw Damage.found("its zip directory holds something that is no entry");
    }
    String name = text(take(directory, header.getChar(28)));
    ByteBuffer wide = zip64Part(take(directory, header.getChar(30)));
    String comment = text(take(directory, header.getChar(32)));
    if ((header.getChar(8) & ENCRYPTED) != 0) {
      throw new MpiFileException(name + " is encrypted. Unpack it, and save it with no password.");
    }
    long size = widened(header.getInt(24), wide);
    long storedSize = widened(header.getInt(20), wide);
    long offset = widened(header.getInt(42), wide);
    return new ZipMember(
        name, comment, header.getChar(10), header.getInt(16), offset, storedSize, size);
  }

  private static ByteBuffer zip64Part(ByteBuffer extras) {
    while (extras.remaining() >= Integer.BYTES) {
      boolean found = extras.getShort() == ZIP64_EXTRA;
      ByteBuffer part = take(extras, extras.getChar());
      if (found) {
        return part;
      }
    }
    return allocate(0);
  }

  private static long widened(int narrow, ByteBuffer wide) {
    long value = Integer.toUnsignedLong(narrow);
    return value == SEE_ZIP64 ? take(wide, Long.BYTES).getLong() : value;
  }

  private static ByteBuffer take(ByteBuffer from, int bytes) {
    ByteBuffer part = from.slice(from.position(), bytes).order(ByteOrder.LITTLE_ENDIAN);
    from.position(from.position() + bytes);
    return part;
  }

  private static String text(ByteBuffer bytes) {
    return StandardCharsets.UTF_8.decode(bytes).toString();
  }

  /** Where the data starts. No checksum covers a name, so its two copies are compared. */
  public long dataOffset(ByteSource archive) {
    ByteBuffer header = archive.bytes(offset, LOCAL_BYTES, name);
    if (header.getInt(0) != LOCAL_SIGNATURE
        || !text(archive.bytes(offset + LOCAL_BYTES, header.getChar(26), name)).equals(name)) {
      throw Damage.found(name + " is not where the zip directory says");
    }
    return offset + LOCAL_BYTES + header.getChar(26) + header.getChar(28);
  }

  /** The contents, which can be read while the arena is open. */
  public ByteSource open(ByteSource archive, long dataOffset, Arena arena) {
    ByteSource stored = archive.slice(dataOffset, storedSize, name);
    if (method != STORED && method != DEFLATED) {
      throw new MpiFileException(
          "%s is compressed with zip's method %s. Save it with savez or savez_compressed."
              .formatted(name, method));
    }
    if (isDeflated() ? size < 0 : size != storedSize) {
      throw Damage.found("the zip directory gives " + name + " an impossible size");
    }
    return isDeflated() ? new Inflated(stored, size, arena) : stored;
  }
}
