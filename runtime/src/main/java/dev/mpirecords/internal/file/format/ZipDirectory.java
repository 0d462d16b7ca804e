package dev.mpirecords.internal.file.format;

import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.error.MpiUsageException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** The list of members at the end of a zip archive. */
public final class ZipDirectory {
  private static final int MAX_BYTES = 64 << 20;
  private static final int END_SIGNATURE = 0x06054b50;
  private static final int END_BYTES = 22;
  private static final int WIDE_END_SIGNATURE = 0x06064b50;
  private static final int WIDE_END_BYTES = 56;
  private static final int LOCATOR_SIGNATURE = 0x07064b50;
  private static final int LOCATOR_BYTES = 20;

  private ZipDirectory() {}

  /** All that follows the last member, which ends at {@code offset}. */
  @SuppressWarnings("ByteBufferBackingArray") // They come from allocate.
  public static byte[] write(List<ZipMember> members, long offset) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    members.forEach(member -> out.writeBytes(member.centralHeader()));
    int bytes = out.size();
    if (bytes > MAX_BYTES) {
      throw new MpiUsageException(
          "the list of its entries takes more than 64 MiB. Write fewer and larger entries.");
    }
    // NumPy knows an empty archive only by a plain end at its start.
    if (!members.isEmpty()) {
      ByteBuffer wide = ZipMember.allocate(WIDE_END_BYTES + LOCATOR_BYTES);
      wide.putInt(WIDE_END_SIGNATURE).putLong(WIDE_END_BYTES - 12);
      wide.putShort(ZipMember.ZIP64_VERSION).putShort(ZipMember.ZIP64_VERSION).putLong(0);
      wide.putLong(members.size()).putLong(members.size()).putLong(bytes).putLong(offset);
      wide.putInt(LOCATOR_SIGNATURE).putInt(0).putLong(offset + bytes).putInt(1);
      out.writeBytes(wide.array());
    }
    char count = (char) Math.min(members.size(), Character.MAX_VALUE);
    ByteBuffer end = ZipMember.allocate(END_BYTES).putInt(END_SIGNATURE).putInt(0);
    end.putChar(count).putChar(count).putInt(bytes).putInt((int) Math.min(offset, 0xFFFFFFFFL));
    out.writeBytes(end.array());
    return out.toByteArray();
  }

  static boolean begins(ByteSource file) {
    int signature = file.size() < Integer.BYTES ? 0 : file.bytes(0, Integer.BYTES, "").getInt();
    return signature == ZipMember.LOCAL_SIGNATURE || signature == END_SIGNATURE;
  }

  static List<ZipMember> read(ByteSource file) {
    if (!begins(file)) {
      throw new MpiFileException(
          ArrayHeader.begins(file)
              ? "it is a single .npy array. Read it with Npy.read."
              : "it does not start like an .npz archive. Give a checkpoint, or a file from savez.");
    }
    long endOffset = findEnd(file);
    ByteBuffer end = file.bytes(endOffset, END_BYTES, "the end of the zip directory");
    long count = end.getChar(10);
    long bytes = Integer.toUnsignedLong(end.getInt(12));
    long offset = Integer.toUnsignedLong(end.getInt(16));
    if (endOffset >= LOCATOR_BYTES + WIDE_END_BYTES) {
      long wideOffset = endOffset - LOCATOR_BYTES - WIDE_END_BYTES;
      ByteBuffer wide = file.bytes(wideOffset, WIDE_END_BYTES + LOCATOR_BYTES, "the Zip64 end");
      if (wide.getInt(0) == WIDE_END_SIGNATURE
          && wide.getInt(WIDE_END_BYTES) == LOCATOR_SIGNATURE) {
        count = wide.getLong(32);
        bytes = wide.getLong(40);
        offset = wide.getLong(48);
        endOffset = wideOffset;
      }
    }
    if (bytes < 0 || bytes > MAX_BYTES || offset != endOffset - bytes) {
      throw Damage.found("its zip directory is not where its end says, or is larger than 64 MiB");
    }
    return members(file.bytes(offset, (int) bytes, "the zip directory"), count);
  }

  /** A comment of any bytes may follow the end, which says how long that is. */
  private static long findEnd(ByteSource file) {
    int length = (int) Math.min(file.size(), END_BYTES + Character.MAX_VALUE);
    ByteBuffer tail = file.bytes(file.size() - length, length, "the end of the zip directory");
    for (int at = length - END_BYTES; at >= 0; at--) {
      if (tail.getInt(at) == END_SIGNATURE && tail.getChar(at + 20) == length - END_BYTES - at) {
        return file.size() - length + at;
      }
    }
    throw Damage.found("it does not end with a zip directory");
  }

  private static List<ZipMember> members(ByteBuffer directory, long count) {
    List<ZipMember> members = new ArrayList<>();
    try {
      while (directory.hasRemaining()) {
        members.add(ZipMember.read(directory));
      }
    } catch (IndexOutOfBoundsException _) {
      throw Damage.found("its zip directory ends inside an entry");
    }
    if (members.size() != count) {
      throw Damage.found(
          "its zip directory has %s entries instead of %s".formatted(members.size(), count));
    }
    return members;
  }
}
