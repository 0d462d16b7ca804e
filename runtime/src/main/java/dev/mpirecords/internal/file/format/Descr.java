package dev.mpirecords.internal.file.format;

import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.internal.file.format.Dtype.Field;
import dev.mpirecords.internal.file.format.Dtype.Scalar;
import dev.mpirecords.internal.file.format.Dtype.Structured;
import dev.mpirecords.internal.file.format.PythonLiteral.Tuple;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A dtype as the {@code descr} of a header, where padding is a field with no name. */
final class Descr {
  private static final Pattern CODE =
      Pattern.compile("([<>|=]?)([biufcSUVMm])(\\d{1,10})(\\[\\w+\\])?");

  private Descr() {}

  /** With no spaces between fields, since NumPy is wary of long headers. */
  static String write(Dtype type) {
    if (type instanceof Scalar scalar) {
      return "'" + scalar.code() + "'";
    }
    StringJoiner fields = new StringJoiner(",", "[", "]");
    long end = 0;
    for (Field field : ((Structured) type).fields()) {
      pad(fields, field.offset() - end);
      String shape = field.shape().isEmpty() ? "" : "," + field.shapeText();
      fields.add("(" + PythonLiteral.quote(field.name()) + "," + write(field.type()) + shape + ")");
      end = field.offset() + field.bytes();
    }
    pad(fields, type.size() - end);
    return fields.toString();
  }

  private static void pad(StringJoiner fields, long bytes) {
    if (bytes > 0) {
      fields.add("('','|V" + bytes + "')");
    }
  }

  /**
   * Reads a descr.
   *
   * @throws ArithmeticException if a size overflows
   */
  static Dtype read(Object descr) {
    return switch (descr) {
      case String code -> scalar(code);
      case List<?> fields -> structured(fields);
      default -> throw Damage.found("its header has a type that is no string and no list");
    };
  }

  private static Scalar scalar(String code) {
    if (code.matches("\\|?O\\d*")) {
      throw new MpiFileException(
          "it holds pickled Python objects. Save an array of numbers, text or structures.");
    }
    Matcher parts = CODE.matcher(code);
    if (!parts.matches()) {
      throw Damage.found("its header has the unknown type " + excerpt(code));
    }
    char kind = parts.group(2).charAt(0);
    long size = Long.parseLong(parts.group(3)) * (kind == 'U' ? Integer.BYTES : 1);
    String otherOrder = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN ? ">" : "<";
    boolean ordered = size > 1 && kind != 'S' && kind != 'V';
    return new Scalar(kind, size, ordered && parts.group(1).equals(otherOrder));
  }

  private static Structured structured(List<?> entries) {
    List<Field> fields = new ArrayList<>();
    Set<String> names = new HashSet<>();
    long end = 0;
    for (Object entry : entries) {
      Field field = field(entry, end);
      end = Math.addExact(end, field.bytes());
      if (field.name().isEmpty()) {
        continue;
      }
      if (!names.add(field.name())) {
        throw Damage.found("its header has two fields called " + excerpt(field.name()));
      }
      fields.add(field);
    }
    return new Structured(fields, end);
  }

  private static Field field(Object entry, long offset) {
    if (!(entry instanceof Tuple(List<Object> parts)) || parts.size() < 2 || parts.size() > 3) {
      throw Damage.found("its header has a field that is not a name, a type and a shape");
    }
    // A title may come before the name.
    Object label =
        parts.getFirst() instanceof Tuple(List<Object> both) && both.size() == 2
            ? both.getLast()
            : parts.getFirst();
    if (!(label instanceof String name)) {
      throw Damage.found("its header has a field whose name is no string");
    }
    List<Long> shape = new ArrayList<>(parts.size() == 3 ? shape(parts.getLast()) : List.of());
    Object element = parts.get(1);
    while (element instanceof Tuple(List<Object> array) && array.size() == 2) {
      shape.addAll(shape(array.getLast()));
      element = array.getFirst();
    }
    return new Field(name, read(element), shape, offset);
  }

  static List<Long> shape(Object value) {
    if (value instanceof Tuple(List<Object> lengths)
        && lengths.size() <= ArrayHeader.MAX_DIMENSIONS
        && lengths.stream().allMatch(Long.class::isInstance)) {
      return lengths.stream().map(Long.class::cast).toList();
    }
    throw Damage.found("its header has a shape that is no short tuple of integers");
  }

  private static String excerpt(String text) {
    return PythonLiteral.quote(text.substring(0, Math.min(text.length(), 40)));
  }
}
