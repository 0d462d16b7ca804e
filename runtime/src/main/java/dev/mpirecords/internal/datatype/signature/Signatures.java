package dev.mpirecords.internal.datatype.signature;

import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Shape;
import dev.mpirecords.internal.layout.Struct;
import java.util.ArrayList;
import java.util.List;

/** The signatures of shapes and of predefined datatypes. */
public final class Signatures {
  private static final Signature PADDING = Signature.atom("padding", 1);

  private Signatures() {}

  /**
   * Flattens a shape, keeping its names.
   *
   * @param padded whether each byte of padding counts as a primitive, as it does in bytes mode
   */
  public static Signature of(Shape shape, boolean padded) {
    return shape instanceof Struct struct
        ? of(struct, padded)
        : Signature.atom(nameOf((Primitive) shape), shape.size());
  }

  private static Signature of(Struct struct, boolean padded) {
    List<Signature.Field> fields = new ArrayList<>();
    List<Member> members = struct.members();
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      Signature field = of(member.shape(), padded);
      for (int dimension : member.dimensions().reversed()) {
        field = field.repeated(dimension);
      }
      fields.add(new Signature.Field(member.name(), field));
      long next = i + 1 < members.size() ? struct.displacement(i + 1) : struct.extent();
      long gap = next - struct.displacement(i) - field.size();
      if (padded && gap > 0) {
        fields.add(new Signature.Field("(after " + member.name() + ")", PADDING.repeated(gap)));
      }
    }
    return Signature.group(struct.name(), fields);
  }

  public static String nameOf(Primitive primitive) {
    return switch (primitive) {
      case BOOL -> sized("bool", 1);
      case CHAR -> sized("char", 1);
      case INT8, INT16, INT32, INT64 -> sized("int", primitive.size());
      case UINT8, UINT16, UINT32, UINT64 -> sized("uint", primitive.size());
      case FLOAT, DOUBLE -> sized("float", primitive.size());
      case FLOAT_COMPLEX, DOUBLE_COMPLEX -> sized("complex", primitive.size());
    };
  }

  /** A predefined datatype of one primitive, from its name in mpi.h. */
  public static Signature ofPredefined(String mpiName, long size) {
    String kind =
        kindOf(mpiName.replaceFirst("^MPI_(C_|CXX_)?", "").replaceFirst("\\d+(_T)?$", ""));
    return size == 0
        ? Signature.group(mpiName, List.of())
        : Signature.atom(kind.isEmpty() ? mpiName : sized(kind, size), size);
  }

  /** Empty for a type that matches only itself, such as MPI_BYTE and MPI_LONG_DOUBLE. */
  private static String kindOf(String stem) {
    return switch (stem) {
      case "SIGNED_CHAR",
          "SHORT",
          "INT",
          "LONG",
          "LONG_LONG",
          "INTEGER",
          "AINT",
          "OFFSET",
          "COUNT" ->
          "int";
      case "UNSIGNED_CHAR",
          "UNSIGNED_SHORT",
          "UNSIGNED",
          "UNSIGNED_LONG",
          "UNSIGNED_LONG_LONG",
          "UINT" ->
          "uint";
      case "FLOAT", "DOUBLE", "REAL", "DOUBLE_PRECISION" -> "float";
      case "COMPLEX", "FLOAT_COMPLEX", "DOUBLE_COMPLEX" -> "complex";
      case "BOOL", "LOGICAL" -> "bool";
      case "CHAR", "CHARACTER", "WCHAR" -> "char";
      default -> "";
    };
  }

  private static String sized(String kind, long bytes) {
    return kind + bytes * Byte.SIZE;
  }
}
