package dev.mpirecords.cli.types;

import dev.mpirecords.cli.types.Element.EnumType;
import dev.mpirecords.cli.types.Element.Named;
import dev.mpirecords.cli.types.Element.StructType;
import dev.mpirecords.internal.layout.Primitive;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Writes a header for C11 and C++11: first the constants and structs, which need no MPI, then a
 * function for each struct that commits its datatype.
 *
 * <p>Each definition has an include guard of its own, made from its contents. Two headers may so
 * share a type, while two versions of one type fail to compile.
 */
final class CHeader {
  private static final String PROLOGUE =
      """
      #ifndef MPIRECORDS_EXPORT_PROLOGUE_1
      #define MPIRECORDS_EXPORT_PROLOGUE_1
      #include <stddef.h>
      #include <stdint.h>
      #ifdef __cplusplus
      #define MPIRECORDS_ASSERT_LAYOUT(test) static_assert(test, "the layout differs from Java's")
      #else
      #include <stdbool.h>
      #define MPIRECORDS_ASSERT_LAYOUT(test) _Static_assert(test, "the layout differs from Java's")
      #endif
      #endif
      """;

  private static final String COMPLEX =
      """

      #ifndef MPIRECORDS_EXPORT_COMPLEX_1
      #define MPIRECORDS_EXPORT_COMPLEX_1
      #ifdef __cplusplus
      #include <complex>
      typedef std::complex<float> mpirecords_float_complex;
      typedef std::complex<double> mpirecords_double_complex;
      #else
      typedef float _Complex mpirecords_float_complex;
      typedef double _Complex mpirecords_double_complex;
      #endif
      #endif
      """;

  private static final String MPI_PROLOGUE =
      """

      /* The rest is left out where there is no mpi.h, or if MPIRECORDS_NO_MPI is defined. */
      #if !defined(MPIRECORDS_NO_MPI) && defined(__has_include)
      #if __has_include(<mpi.h>)
      #include <mpi.h>
      #endif
      #endif
      #if !defined(MPIRECORDS_NO_MPI) && defined(MPI_VERSION)

      #ifndef MPIRECORDS_EXPORT_COMMIT_1
      #define MPIRECORDS_EXPORT_COMMIT_1
      static inline MPI_Datatype mpirecords_commit_struct(int count, const int *lengths,
          const MPI_Aint *offsets, const MPI_Datatype *types, MPI_Aint extent) {
        MPI_Datatype members, resized = MPI_DATATYPE_NULL;
        if (MPI_Type_create_struct(count, lengths, offsets, types, &members) == MPI_SUCCESS) {
          if (MPI_Type_create_resized(members, 0, extent, &resized) == MPI_SUCCESS &&
              MPI_Type_commit(&resized) != MPI_SUCCESS) {
            MPI_Type_free(&resized);
          }
          MPI_Type_free(&members);
        }
        return resized;
      }
      #endif
      """;

  private final Source out = new Source();
  private final GlobalNames names;

  private CHeader(List<Named> types) {
    names = new GlobalNames(types, new Scope(CNames.GLOBALS));
  }

  /** The header for types that are listed after those they use. */
  static String of(List<Named> types) {
    return new CHeader(types).write(types);
  }

  private String write(List<Named> types) {
    List<StructType> structs =
        types.stream().filter(StructType.class::isInstance).map(StructType.class::cast).toList();
    out.add("/* %s */\n\n%s", Source.NOTICE, PROLOGUE);
    if (structs.stream().flatMap(struct -> struct.fields().stream()).anyMatch(CHeader::isComplex)) {
      out.add(COMPLEX);
    }
    for (Named type : types) {
      switch (type) {
        case EnumType constants -> constants(constants);
        case StructType struct -> struct(struct);
      }
    }
    if (!structs.isEmpty()) {
      out.add(MPI_PROLOGUE);
      structs.forEach(this::factory);
      out.add("\n#endif");
    }
    return out.toString();
  }

  private static boolean isComplex(Field field) {
    return field.member().shape() == Primitive.FLOAT_COMPLEX
        || field.member().shape() == Primitive.DOUBLE_COMPLEX;
  }

  private void openGuard(String identifier, Named type) {
    UUID digest = UUID.nameUUIDFromBytes(contents(type).getBytes(StandardCharsets.UTF_8));
    out.add(
        "\n#ifndef MPIRECORDS_%1$s_%2$08X\n#define MPIRECORDS_%1$s_%2$08X",
        identifier, digest.hashCode());
  }

  private static String contents(Named type) {
    return type.name().qualified()
        + switch (type) {
          case EnumType e -> e.primitive() + join(e.constants(), c -> c.name() + "=" + c.value());
          case StructType s ->
              s.layout().extent()
                  + join(s.fields(), f -> f.name() + f.brackets() + f.offset() + typeOf(f));
        };
  }

  private static String typeOf(Field field) {
    return field.element() instanceof Named type
        ? type.name().qualified()
        : field.primitive().name();
  }

  private void constants(EnumType type) {
    openGuard(names.of(type), type);
    String integer = primitive(type.primitive());
    out.add("/* %s, which travels as %s */", Source.ascii(type.name().qualified()), integer);
    List<String> identifiers = names.claimConstants(type);
    // An enumerator can label a case, but before C23 it must fit an int.
    boolean enumerators =
        !identifiers.isEmpty()
            && type.constants().stream().allMatch(c -> c.value().bitLength() < Integer.SIZE);
    if (enumerators) {
      out.add("enum {");
    }
    for (int i = 0; i < identifiers.size(); i++) {
      BigInteger value = type.constants().get(i).value();
      if (enumerators) {
        out.add("  %s = %s,", identifiers.get(i), value);
      } else {
        out.add("static const %s %s = %s;", integer, identifiers.get(i), wideLiteral(value));
      }
    }
    out.add(enumerators ? "};\n#endif" : "#endif");
  }

  private static String wideLiteral(BigInteger value) {
    if (value.bitLength() == Long.SIZE) {
      return value + "u";
    }
    return value.longValue() == Long.MIN_VALUE ? "INT64_MIN" : value.toString();
  }

  private void struct(StructType struct) {
    String name = names.of(struct);
    List<Field> fields = struct.storedFields();
    List<String> members =
        new Scope(CNames.MEMBERS).claimAll(fields.stream().map(Field::name).toList());
    openGuard(name, struct);
    out.add("/* %s */", Source.ascii(struct.name().qualified()));
    if (struct.layout().packed()) {
      out.add("#pragma pack(push, 1)");
    }
    out.add("typedef struct %s {", name);
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      String remark = Source.remark(field, members.get(i), names);
      out.add(
          "  %s %s%s;%s",
          field.element() instanceof StructType nested
              ? "struct " + names.of(nested)
              : primitive(field.primitive()),
          members.get(i),
          field.brackets(),
          remark.isEmpty() ? "" : " /* " + remark + " */");
    }
    out.add("} %s;", name);
    if (struct.layout().packed()) {
      out.add("#pragma pack(pop)");
    }
    for (int i = 0; i < fields.size(); i++) {
      out.add(
          "MPIRECORDS_ASSERT_LAYOUT(offsetof(%s, %s) == %s);",
          name, members.get(i), fields.get(i).offset());
    }
    out.add("MPIRECORDS_ASSERT_LAYOUT(sizeof(%s) == %s);\n#endif", name, struct.layout().extent());
  }

  private void factory(StructType struct) {
    List<Field> fields = struct.storedFields();
    List<StructType> nested = struct.nestedStructs();
    openGuard(names.factory(struct), struct);
    out.add(
        "/* Commits a new datatype for one %s. Free it with MPI_Type_free. */", names.of(struct));
    out.add("static inline MPI_Datatype %s(void) {", names.factory(struct));
    if (!nested.isEmpty()) {
      out.add("  MPI_Datatype nested[] = {%s};", join(nested, type -> names.factory(type) + "()"));
    }
    out.add(
        """
          const int lengths[] = {%s};
          const MPI_Aint offsets[] = {%s};
          const MPI_Datatype types[] = {%s};
          MPI_Datatype datatype = mpirecords_commit_struct(%s, lengths, offsets, types, %s);
        """,
        join(fields, field -> String.valueOf(field.member().blockLength())),
        join(fields, field -> String.valueOf(field.offset())),
        join(
            fields,
            field ->
                field.element() instanceof StructType type
                    ? "nested[" + nested.indexOf(type) + "]"
                    : "MPI_" + Source.datatype(field.primitive())),
        fields.size(),
        struct.layout().extent());
    for (int i = 0; i < nested.size(); i++) {
      out.add("  MPI_Type_free(&nested[%s]);", i);
    }
    out.add("  return datatype;\n}\n#endif");
  }

  private static String primitive(Primitive primitive) {
    String name = primitive.name().toLowerCase(Locale.ROOT);
    return switch (primitive) {
      case BOOL, CHAR, FLOAT, DOUBLE -> name;
      case FLOAT_COMPLEX, DOUBLE_COMPLEX -> "mpirecords_" + name;
      case INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64 -> name + "_t";
    };
  }

  private static <T> String join(List<T> items, Function<T, String> spelling) {
    return items.stream().map(spelling).collect(Collectors.joining(", "));
  }
}
