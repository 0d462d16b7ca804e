package dev.mpirecords.internal.file;

import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.internal.check.SchemaDiff;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.file.format.EntryNote;
import dev.mpirecords.internal.file.format.EntryNote.Form;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares the type that wrote an entry with the one that reads it. */
final class Schemas {
  private static final Pattern ENUM = Pattern.compile("([^:]*): enum (\\S+) as \\w+");
  private static final Pattern CONSTANT = Pattern.compile("[^:]*\\.([^.:]+): (-?\\d+)");

  private Schemas() {}

  /** Fields may differ, but an enum is stored as a number, which must keep its meaning. */
  static void requireRecords(EntryNote note, Codec<?> type) {
    if (note.form() != Form.RECORDS) {
      requireSame(note, type);
    }
    Map<String, Set<String>> now = numbersOfConstants(type.schema());
    numbersOfConstants(note.schema())
        .forEach(
            (constant, then) -> {
              Set<String> numbers = now.get(constant);
              if (numbers != null && Collections.disjoint(numbers, then)) {
                throw new MpiFileException(
                    "%s was written as %s, but is now %s. Put the constants back in their order, or give them their old numbers with @MpiValue."
                        .formatted(constant, String.join(", ", then), String.join(", ", numbers)));
              }
            });
  }

  /** Enums are known by their simple names, which several may have. */
  private static Map<String, Set<String>> numbersOfConstants(List<String> schema) {
    Map<String, Set<String>> numbers = new LinkedHashMap<>();
    String enumName = "";
    for (String line : schema) {
      Matcher declaration = ENUM.matcher(line);
      Matcher constant = CONSTANT.matcher(line);
      if (declaration.matches()) {
        enumName = declaration.group(2);
      } else if (constant.matches()) {
        numbers
            .computeIfAbsent(enumName + "." + constant.group(1), _ -> new HashSet<>())
            .add(constant.group(2));
      }
    }
    return numbers;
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
