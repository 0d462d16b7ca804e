package dev.mpirecords.cli.types;

import dev.mpirecords.cli.types.Element.EnumType;
import dev.mpirecords.internal.layout.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The text of an exported file, and the spellings that all languages share. */
final class Source {
  static final String NOTICE = "Written by mpi-records export. Do not edit: export again.";

  private final StringBuilder text = new StringBuilder();

  /** Appends lines, with each {@code %s} of the template replaced by the next value. */
  @SuppressWarnings("AnnotateFormatMethod") // The annotation would be a dependency.
  void add(String template, Object... values) {
    text.append(String.format(Locale.ROOT, template, values).stripTrailing()).append('\n');
  }

  @Override
  public String toString() {
    return text.toString();
  }

  /** A Java name for a comment or a Python string. Files are ASCII, so no locale can spoil them. */
  static String ascii(String name) {
    StringBuilder ascii = new StringBuilder();
    for (int c : name.codePoints().toArray()) {
      if (c >= ' ' && c <= '~') {
        ascii.append((char) c);
      } else {
        ascii.append(c > 0xffff ? "\\U%08x".formatted(c) : "\\u%04x".formatted(c));
      }
    }
    return ascii.toString();
  }

  /** What a field's declaration does not tell the reader; empty if nothing. */
  static String remark(Field field, String identifier, GlobalNames names) {
    List<String> remarks = new ArrayList<>();
    if (!identifier.equals(field.name())) {
      remarks.add(ascii(field.name()) + " in Java");
    }
    if (field.element() instanceof EnumType type) {
      remarks.add("one of " + names.of(type));
    }
    if (field.member().shape() == Primitive.CHAR) {
      remarks.add("UTF-8, padded with NUL; a full one has no NUL");
    }
    return String.join("; ", remarks);
  }

  /** The name of a predefined datatype, after {@code MPI_}. */
  static String datatype(Primitive primitive) {
    return switch (primitive) {
      case CHAR, FLOAT, DOUBLE -> primitive.name();
      case BOOL, FLOAT_COMPLEX, DOUBLE_COMPLEX -> "C_" + primitive.name();
      case INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64 -> primitive.name() + "_T";
    };
  }
}
