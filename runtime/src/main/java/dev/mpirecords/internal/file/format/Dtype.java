package dev.mpirecords.internal.file.format;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Shape;
import dev.mpirecords.internal.layout.Struct;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** A NumPy data type, and the one mapping to it from our layouts. */
public sealed interface Dtype {
  /** The bytes of one item, with its padding. */
  long size();

  /**
   * A number, a text or opaque bytes.
   *
   * @param kind NumPy's letter, such as {@code f} for floating point
   * @param swapped whether its bytes are in the other order than this machine's
   */
  record Scalar(char kind, long size, boolean swapped) implements Dtype {
    /** The form in a header, such as {@code <f8}. */
    String code() {
      boolean little = (ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN) != swapped;
      return (size == 1 || kind == 'S' ? "|" : little ? "<" : ">") + kind + size;
    }

    /** NumPy's name, such as {@code float64}. */
    @Override
    public String toString() {
      long bits = size * Byte.SIZE;
      return switch (kind) {
        case 'b' -> "bool";
        case 'i' -> "int" + bits;
        case 'u' -> "uint" + bits;
        case 'f' -> "float" + bits;
        case 'c' -> "complex" + bits;
        case 'M' -> "datetime64";
        case 'm' -> "timedelta64";
        case 'U' -> "U" + size / Integer.BYTES;
        default -> String.valueOf(kind) + size;
      };
    }
  }

  /** Fields in the order of their offsets. */
  record Structured(List<Field> fields, long size) implements Dtype {
    @Override
    public String toString() {
      return "a structured type";
    }
  }

  /** A field, which is an array if it has a shape. */
  record Field(String name, Dtype type, List<Long> shape, long offset) {
    /** Text is one item, so its length is no part of the shape. */
    public static Field of(Member member, long offset) {
      List<Long> shape = member.dimensions().stream().map(Long::valueOf).toList();
      return member.shape() == Primitive.CHAR && !shape.isEmpty()
          ? new Field(
              member.name(),
              new Scalar('S', shape.getLast(), false),
              shape.subList(0, shape.size() - 1),
              offset)
          : new Field(member.name(), Dtype.of(member.shape()), shape, offset);
    }

    long items() {
      return ArrayHeader.product(shape);
    }

    long bytes() {
      return Math.multiplyExact(items(), type.size());
    }

    /** The shape as Python writes it. */
    public String shapeText() {
      return PythonLiteral.tuple(shape);
    }
  }

  /** Members that take no bytes are left out. */
  static Dtype of(Shape shape) {
    if (shape instanceof Primitive primitive) {
      return new Scalar(kindOf(primitive), primitive.size(), false);
    }
    Struct struct = (Struct) shape;
    requireFits(struct, struct.name());
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < struct.members().size(); i++) {
      Member member = struct.members().get(i);
      if (member.shape().extent() * member.blockLength() > 0) {
        fields.add(Field.of(member, struct.displacement(i)));
      }
    }
    return new Structured(fields, struct.extent());
  }

  static void requireFits(Struct struct, String name) {
    if (struct.extent() > Integer.MAX_VALUE) {
      throw new MpiUsageException(
          "%s takes %s bytes, but a NumPy dtype must stay under 2 GiB. Keep its arrays in buffers of their own."
              .formatted(name, struct.extent()));
    }
  }

  private static char kindOf(Primitive primitive) {
    return switch (primitive) {
      case BOOL -> 'b';
      case CHAR -> 'S';
      case INT8, INT16, INT32, INT64 -> 'i';
      case UINT8, UINT16, UINT32, UINT64 -> 'u';
      case FLOAT, DOUBLE -> 'f';
      case FLOAT_COMPLEX, DOUBLE_COMPLEX -> 'c';
    };
  }
}
