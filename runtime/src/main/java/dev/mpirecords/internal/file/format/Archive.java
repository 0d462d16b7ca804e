package dev.mpirecords.internal.file.format;

import dev.mpirecords.error.MpiFileException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The arrays of an {@code .npz} file, by name. Members that are no arrays are passed over. */
public final class Archive {
  /** Ends the name of a member. */
  public static final String SUFFIX = ".npy";

  /** Ends the name of the array that says where each value of an encoded list starts. */
  public static final String OFFSETS = ".offsets";

  private static final int MOST_NAMES_SHOWN = 50;

  /** An array, and where its header starts in the file. */
  public record Entry(ZipMember member, EntryNote note, long dataOffset) {}

  private final Map<String, Entry> entries = new LinkedHashMap<>();

  public Archive(ByteSource file) {
    for (ZipMember member : ZipDirectory.read(file)) {
      Entry entry = new Entry(member, EntryNote.read(member.comment()), member.dataOffset(file));
      file.requireInside(entry.dataOffset, member.storedSize(), member.name());
      String name = member.name();
      // As in NumPy, the last of a name counts.
      if (name.endsWith(SUFFIX)) {
        entries.put(name.substring(0, name.length() - SUFFIX.length()), entry);
      }
    }
    requireApart();
  }

  /** Or a small file could take long to check. */
  private void requireApart() {
    long end = 0;
    for (Entry entry :
        entries.values().stream().sorted(Comparator.comparingLong(Entry::dataOffset)).toList()) {
      if (entry.member.offset() < end) {
        throw Damage.found(entry.member.name() + " overlaps the entry before it");
      }
      end = entry.dataOffset + entry.member.storedSize();
    }
  }

  /** The names that the writer gave, in its order. */
  public List<String> names() {
    return entries.keySet().stream().filter(name -> !holdsOffsets(name)).toList();
  }

  private boolean holdsOffsets(String name) {
    Entry list =
        name.endsWith(OFFSETS)
            ? entries.get(name.substring(0, name.length() - OFFSETS.length()))
            : null;
    return list != null && list.note.form() == EntryNote.Form.ENCODED_LIST;
  }

  public Entry entry(String name) {
    Entry entry = entries.get(name);
    if (entry == null) {
      List<String> names = names();
      throw new MpiFileException(
          "it has no entry \"%s\". Its entries are %s%s."
              .formatted(
                  name,
                  names.subList(0, Math.min(names.size(), MOST_NAMES_SHOWN)),
                  names.size() > MOST_NAMES_SHOWN ? " and more" : ""));
    }
    return entry;
  }
}
