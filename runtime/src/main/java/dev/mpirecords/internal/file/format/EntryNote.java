package dev.mpirecords.internal.file.format;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What a checkpoint says of an entry besides its array. It is the member's zip comment, which NumPy
 * neither shows nor keeps, so it only ever serves to explain and to refuse.
 *
 * @param schema as much of the type's schema as fits
 */
public record EntryNote(Form form, List<String> schema) {
  /** Java's ZipFile refuses a member whose header passes 64 KiB with its name and comment. */
  private static final int SCHEMA_BYTES = 60_000;

  /** How the entry is stored. The first line of the comment says it. */
  public enum Form {
    RECORDS("mpi-records 1: records"),
    ENCODED_VALUE("mpi-records 1: encoded value"),
    ENCODED_LIST("mpi-records 1: encoded list"),
    UNKNOWN("");

    private final String line;

    Form(String line) {
      this.line = line;
    }
  }

  public static EntryNote of(Form form, List<String> schema) {
    List<String> fitting = new ArrayList<>();
    // The same room for every form and name, so that two schemas are cut alike.
    int room = SCHEMA_BYTES;
    for (String line : schema) {
      room -= 1 + line.getBytes(StandardCharsets.UTF_8).length;
      if (room < 0) {
        break;
      }
      fitting.add(line);
    }
    return new EntryNote(form, fitting);
  }

  static EntryNote read(String comment) {
    List<String> lines = Arrays.asList(comment.split("\n", -1));
    for (Form form : Form.values()) {
      if (form.line.equals(lines.getFirst())) {
        return new EntryNote(form, lines.subList(1, lines.size()));
      }
    }
    return new EntryNote(Form.UNKNOWN, List.of());
  }

  public String comment() {
    return form.line + "\n" + String.join("\n", schema);
  }
}
