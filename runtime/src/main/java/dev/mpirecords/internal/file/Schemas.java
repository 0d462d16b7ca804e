package dev.mpirecords.internal.file;

import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.internal.check.SchemaDiff;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.file.format.EntryNote;
import dev.mpirecords.internal.file.format.EntryNote.Form;
import java.util.List;

/** Compares the type that wrote an entry with the one that reads it. */
final class Schemas {
  private Schemas() {}

  /** Fields may differ, but an enum is stored as a number, which must keep its meaning. */
  static void requireRecords(EntryNote note, Codec<?> type) {
    if (note.form() != Form.RECORDS) {
      requireSame(note, type);
    }
    new EnumNumbers(note.schema(), type.schema()).requireKept();
  }

  /** For encoded bytes, which have no field names. With no note, their fingerprint decides. */
  static void requireSame(EntryNote note, Codec<?> type) {
    List<String> now = EntryNote.of(note.form(), type.schema()).schema();
    if (note.form() != Form.UNKNOWN && !now.equals(note.schema())) {
      throw new MpiFileException(
          "its schema is not that of %s, and a variable-size type cannot change. Read it with the old type, and convert the values.%s"
              .formatted(
                  type,
                  SchemaDiff.describe(note.schema(), "the file has", now, "the program has")));
    }
  }
}
