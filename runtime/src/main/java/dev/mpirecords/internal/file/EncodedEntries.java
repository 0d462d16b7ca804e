package dev.mpirecords.internal.file;

import dev.mpirecords.Blocks;
import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.file.format.Damage;
import dev.mpirecords.internal.file.format.Dtype;
import dev.mpirecords.internal.file.format.EntryNote.Form;
import dev.mpirecords.internal.file.format.Stretch;
import dev.mpirecords.internal.layout.Primitive;
import java.lang.foreign.Arena;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads the entries of variable-size types. No byte is decoded before its checksum is known. */
final class EncodedEntries {
  private EncodedEntries() {}

  static <T> T value(Team team, StoredEntry bytes, Codec<T> type) {
    requireBytes(bytes, type, Form.ENCODED_LIST, "a list. Read it with list");
    int length = encodedLength(bytes.header.items());
    return type.decode(
        team.shared(bytes.source).bytes(bytes.header.length(), length, "the value").array());
  }

  static <T> List<T> list(
      Team team, StoredEntry bytes, Supplier<StoredEntry> ofOffsets, Codec<T> type, Arena arena) {
    requireBytes(bytes, type, Form.ENCODED_VALUE, "one value. Read it with value");
    StoredEntry offsets = ofOffsets.get();
    offsets.verify();
    if (!isVectorOf(Primitive.INT64, offsets) || offsets.header.items() == 0) {
      throw Damage.found("its offsets are no array of int64");
    }
    Blocks shares = Blocks.even(offsets.header.items() - 1, team.ranks.size());
    long first = shares.offset(team.ranks.rank());
    int count = ArrayReader.listLength(shares.count(team.ranks.rank()));
    Stretch ends =
        new Stretch(offsets.source, offsets.header.length() + first * Long.BYTES, false, arena);
    long total = bytes.header.items();
    long start = nextOffset(ends, 0, first == 0 ? 0 : total);
    Stretch encodings = new Stretch(bytes.source, bytes.header.length() + start, false, arena);
    List<T> values = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      long end = nextOffset(ends, first + i + 1 == shares.total() ? total : start, total);
      values.add(type.decode(encodings.take(encodedLength(end - start))));
      start = end;
    }
    return values;
  }

  private static long nextOffset(Stretch offsets, long least, long most) {
    long offset =
        ByteBuffer.wrap(offsets.take(Long.BYTES)).order(ByteOrder.nativeOrder()).getLong();
    if (offset < least || offset > most) {
      throw Damage.found("its offsets do not rise from 0 to the number of its bytes");
    }
    return offset;
  }

  private static int encodedLength(long bytes) {
    if (bytes > Integer.MAX_VALUE - 8) {
      throw Damage.found("it has a value of " + bytes + " bytes, more than any encoding takes");
    }
    return (int) bytes;
  }

  private static void requireBytes(StoredEntry entry, Codec<?> type, Form other, String advice) {
    if (entry.note.form() == other) {
      throw new MpiFileException("it is " + advice + ".");
    }
    Schemas.requireSame(entry.note, type);
    entry.verify();
    if (!isVectorOf(Primitive.UINT8, entry)) {
      throw new MpiFileException(
          "it is an array of %s, but %s is variable-size. Read it as a fixed-size type."
              .formatted(entry.header.type(), type));
    }
  }

  private static boolean isVectorOf(Primitive primitive, StoredEntry entry) {
    return entry.header.shape().size() == 1 && entry.header.type().equals(Dtype.of(primitive));
  }
}
