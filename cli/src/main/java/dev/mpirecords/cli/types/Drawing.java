package dev.mpirecords.cli.types;

import dev.mpirecords.cli.types.Element.EnumType;
import dev.mpirecords.cli.types.Element.Named;
import dev.mpirecords.cli.types.Element.Scalar;
import dev.mpirecords.cli.types.Element.StructType;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Struct;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Draws one struct: a row for each field and each gap, with a bar that shows where it lies. */
final class Drawing {
  private static final int MAX_COLUMNS = 32;

  private final Source out = new Source();
  private final Struct layout;
  private final long bytesPerColumn;
  private final int columns;
  private final String row;

  private Drawing(Struct layout) {
    this.layout = layout;
    bytesPerColumn = Math.max(1, Math.ceilDiv(layout.extent(), MAX_COLUMNS));
    columns = (int) Math.ceilDiv(layout.extent(), bytesPerColumn);
    int digits = Math.max("offset".length(), Long.toString(layout.extent()).length());
    row = "  %" + digits + "s  %" + digits + "s  %-" + (columns + 2) + "s  %s";
  }

  static String of(Named type) {
    return switch (type) {
      case StructType struct -> new Drawing(struct.layout()).draw(struct);
      case EnumType constants ->
          constants.name().qualified() + ": an enum, as " + word(constants.primitive()) + "\n";
    };
  }

  private String draw(StructType struct) {
    long padding = layout.extent() - layout.size();
    out.add(
        "%s: %s, %s, %s",
        struct.name().qualified(),
        bytes(layout.extent()),
        padding == 0 ? "no padding" : layout.size() + " of data and " + padding + " of padding",
        layout.packed() ? "packed" : "aligned to " + layout.alignment());
    if (struct.fields().isEmpty()) {
      return out.toString();
    }
    out.add("\n" + row, "offset", "bytes", "", "field");
    long end = 0;
    for (Field field : struct.fields()) {
      gap(end, field.offset());
      row(field.offset(), field.bytes(), "#", describe(field));
      end = field.offset() + field.bytes();
    }
    gap(end, layout.extent());
    suggestOrder();
    return out.toString();
  }

  private void gap(long start, long end) {
    if (start < end) {
      row(start, end - start, ".", "(padding)");
    }
  }

  private void row(long offset, long bytes, String ink, String label) {
    int first = (int) (offset / bytesPerColumn);
    int end = bytes == 0 ? first : (int) Math.ceilDiv(offset + bytes, bytesPerColumn);
    String bar = " ".repeat(first) + ink.repeat(end - first) + " ".repeat(columns - end);
    out.add(row, offset, bytes, "|" + bar + "|", label);
  }

  private static String describe(Field field) {
    String type =
        switch (field.element()) {
          case Scalar scalar -> word(scalar.primitive());
          case Named named -> named.name().simple();
        };
    long inside = field.bytes() - field.member().shape().size() * field.member().blockLength();
    return field.name()
        + ": "
        + type
        + field.brackets()
        + (field.element() instanceof EnumType ? " as " + word(field.primitive()) : "")
        + (inside == 0 ? "" : ", with " + bytes(inside) + " of padding inside");
  }

  /** Every extent is a multiple of its alignment, so the widest first leaves only a last gap. */
  private void suggestOrder() {
    List<Member> order =
        layout.members().stream()
            .sorted(Comparator.comparingInt(member -> -member.shape().alignment()))
            .toList();
    long extent = new Struct(layout.name(), order, layout.packed()).extent();
    if (extent < layout.extent()) {
      out.add(
          "\n  This order takes %s, %s fewer: %s",
          bytes(extent),
          layout.extent() - extent,
          order.stream().map(Member::name).collect(Collectors.joining(", ")));
    }
  }

  private static String word(Primitive primitive) {
    return primitive.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static String bytes(long count) {
    return count + (count == 1 ? " byte" : " bytes");
  }
}
