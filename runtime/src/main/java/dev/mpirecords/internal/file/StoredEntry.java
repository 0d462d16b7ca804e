package dev.mpirecords.internal.file;

import dev.mpirecords.Blocks;
import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.internal.codec.BoundedStringCodec;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.file.format.Archive;
import dev.mpirecords.internal.file.format.ArrayHeader;
import dev.mpirecords.internal.file.format.ByteSource;
import dev.mpirecords.internal.file.format.Checksum;
import dev.mpirecords.internal.file.format.Converter;
import dev.mpirecords.internal.file.format.Dtype;
import dev.mpirecords.internal.file.format.EntryNote;
import dev.mpirecords.internal.file.format.Stretch;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** An array of an archive that all ranks have opened. */
final class StoredEntry {
  final ByteSource source;
  final ArrayHeader header;
  final EntryNote note;

  private final Team team;
  private final Arena arena;
  private final int checksum;
  private boolean verified;

  StoredEntry(Team team, ByteSource file, Archive.Entry entry, Arena arena) {
    this.team = team;
    this.arena = arena;
    note = entry.note();
    checksum = entry.member().crc();
    source = entry.member().open(file, entry.dataOffset(), arena);
    if (entry.member().isDeflated()) {
      // Only inflating shows that it holds as much as it claims.
      verify();
    }
    header = ArrayHeader.readMember(team.shared(source));
  }

  /** Reads all of it, for a caller that must not act on damaged bytes. It is collective. */
  void verify() {
    if (!verified) {
      Blocks shares = Blocks.even(source.size(), team.ranks.size());
      Stretch share = new Stretch(source, shares.offset(team.ranks.rank()), true, arena);
      share.skip(shares.count(team.ranks.rank()));
      Checksum.require(checksum, team.checksum(share.share()));
      verified = true;
    }
  }

  /** The type, if it reads an array. A string does where NumPy has saved text. */
  @SuppressWarnings("unchecked") // T is String then.
  <T> @Nullable FixedCodec<T> fixedFormOf(Codec<T> type) {
    if (type.equals(MpiType.STRING)
        && header.type() instanceof Dtype.Scalar text
        && (text.kind() == 'U' || text.kind() == 'S')
        && text.size() <= Integer.MAX_VALUE) {
      return (FixedCodec<T>) new BoundedStringCodec((int) Math.max(text.size(), 1));
    }
    return type instanceof FixedCodec<T> fixed ? fixed : null;
  }

  <T> ArrayReader<T> as(FixedCodec<T> type) {
    Schemas.requireRecords(note, type);
    Converter converter;
    try {
      converter = header.converterTo(type.shape(), type.toString());
    } catch (MpiFileException unlike) {
      // A field may be missing because its name is damaged.
      verify();
      throw unlike;
    }
    OptionalInt pending = verified ? OptionalInt.empty() : OptionalInt.of(checksum);
    return new ArrayReader<>(team, source, header, pending, type, converter, arena);
  }
}
