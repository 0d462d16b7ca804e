package dev.mpirecords.cli.types;

import dev.mpirecords.cli.types.Element.EnumType;
import dev.mpirecords.cli.types.Element.Named;
import dev.mpirecords.cli.types.Element.StructType;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.layout.Primitive;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes a Fortran 2008 module: parameters for enums, a {@code bind(C)} type for each struct, and
 * for each a function that commits its datatype through {@code mpi_f08}.
 */
final class FortranModule {
  private static final int MAX_NAME = 63;
  private static final int MAX_LINE = 132;

  /** Fortran reserves no keywords: only these clash, with its types, modules or our own code. */
  private static final Pattern RESERVED =
      Pattern.compile(
          "integer|real|complex|logical|character|byte|double(precision|complex)"
              + "|iso_c_binding|mpi|(c|p?mpi|mpirecords)_.*(?<!_create_datatype)");

  private static final Scope.Rules GLOBALS =
      new Scope.Rules(name -> name.startsWith("_"), RESERVED.asMatchPredicate(), true, MAX_NAME);
  private static final Scope.Rules COMPONENTS =
      new Scope.Rules(GLOBALS.badStart(), _ -> false, true, MAX_NAME);

  private static final String COMMIT =
      """

        function mpirecords_commit_struct(lengths, offsets, types, count, extent) result(resized)
          integer, intent(in) :: count, lengths(count)
          integer(MPI_ADDRESS_KIND), intent(in) :: offsets(count), extent
          type(MPI_Datatype), intent(in) :: types(count)
          type(MPI_Datatype) :: members, resized
          call MPI_Type_create_struct(count, lengths, offsets, types, members)
          call MPI_Type_create_resized(members, 0_MPI_ADDRESS_KIND, extent, resized)
          call MPI_Type_commit(resized)
          call MPI_Type_free(members)
        end function
      """;

  private final Source out = new Source();
  private final String module;
  private final GlobalNames names;

  private FortranModule(List<Named> types, Named first, @Nullable String wanted) {
    Scope scope = new Scope(GLOBALS);
    module = wanted == null ? scope.claim(first.name().simple(), "_mpi") : scope.claim(wanted, "");
    if (wanted != null && !(module.equals(wanted) && wanted.matches("[A-Za-z].*"))) {
      throw new MpiUsageException(
          "\"%s\" cannot name a Fortran module. Give --module a letter and then up to %s letters, digits or underscores, which neither Fortran nor MPI uses."
              .formatted(wanted, MAX_NAME - 1));
    }
    names = new GlobalNames(types, scope);
  }

  /** The module for types that are listed after those they use, named by default after first. */
  static String of(List<Named> types, Named first, @Nullable String module) {
    return new FortranModule(types, first, module).write(types);
  }

  private String write(List<Named> types) {
    out.add(
        """
        ! %s
        module %s
          use, intrinsic :: iso_c_binding
          use mpi_f08
          implicit none
          private
        """,
        Source.NOTICE, module);
    for (Named type : types) {
      switch (type) {
        case EnumType constants -> constants(constants);
        case StructType struct -> struct(struct);
      }
    }
    if (types.stream().anyMatch(StructType.class::isInstance)) {
      out.add("\ncontains\n%s", COMMIT);
    }
    for (Named type : types) {
      if (type instanceof StructType struct) {
        factory(struct);
      }
    }
    out.add("\nend module");
    return out.toString();
  }

  private void constants(EnumType type) {
    out.add("\n  ! %s", Source.ascii(type.name().qualified()));
    List<String> identifiers = names.claimConstants(type);
    String kind = kind(type.primitive());
    long spareBits = Long.SIZE - Byte.SIZE * type.primitive().size();
    long least = Long.MIN_VALUE >> spareBits;
    for (int i = 0; i < identifiers.size(); i++) {
      // Fortran has no unsigned integers, so it gets the signed value with the same bits.
      long bits = (type.constants().get(i).value().longValue() << spareBits) >> spareBits;
      // A literal has no sign, so the least integer cannot be written as one.
      String value = bits == least ? (bits + 1) + "_" + kind + " - 1_" + kind : bits + "_" + kind;
      declare("  ", "integer(" + kind + "), parameter, public", identifiers.get(i) + " = " + value);
    }
  }

  private void struct(StructType struct) {
    FortranLayout.check(struct);
    List<Field> fields = struct.storedFields();
    List<String> components =
        new Scope(COMPONENTS).claimAll(fields.stream().map(Field::name).toList());
    out.add("\n  ! %s", Source.ascii(struct.name().qualified()));
    out.add("  type, bind(C), public :: %s", names.of(struct));
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      String remark = Source.remark(field, components.get(i), names);
      if (field.member().shape() instanceof Primitive primitive && primitive.isUnsigned()) {
        remark += remark.isEmpty() ? "unsigned" : "; unsigned";
      }
      if (!remark.isEmpty()) {
        out.add("    ! %s", remark);
      }
      declare("    ", typeOf(field), components.get(i) + bounds(field));
    }
    out.add("  end type\n  public :: %s", names.factory(struct));
  }

  /** Fortran's first index runs fastest, where Java's last does. */
  private static String bounds(Field field) {
    return field.dimensions().isEmpty()
        ? ""
        : field.dimensions().reversed().stream()
            .map(String::valueOf)
            .collect(Collectors.joining(",", "(", ")"));
  }

  private void declare(String indent, String type, String entity) {
    String line = indent + type + " :: " + entity;
    out.add("%s", line.length() <= MAX_LINE ? line : indent + type + " :: &\n" + indent + entity);
  }

  /** One statement per member, since a statement may have only 255 lines. */
  private void factory(StructType struct) {
    List<Field> fields = struct.storedFields();
    List<StructType> nested = struct.nestedStructs();
    out.add(
        """

          ! Commits a new datatype for one %1$s. Free it with MPI_Type_free.
          function %2$s() result(datatype)
            type(MPI_Datatype) :: datatype, types(%3$s)%4$s
            integer :: lengths(%3$s)
            integer(MPI_ADDRESS_KIND) :: offsets(%3$s)
        """,
        names.of(struct),
        names.factory(struct),
        fields.size(),
        nested.isEmpty() ? "" : ", nested(" + nested.size() + ")");
    for (int i = 0; i < nested.size(); i++) {
      out.add("    nested(%s) = %s()", i + 1, names.factory(nested.get(i)));
    }
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      out.add(
          "    lengths(%1$s) = %2$s; offsets(%1$s) = %3$s; types(%1$s) = %4$s",
          i + 1,
          field.member().blockLength(),
          field.offset() + (field.offset() > Integer.MAX_VALUE ? "_MPI_ADDRESS_KIND" : ""),
          field.element() instanceof StructType type
              ? "nested(" + (nested.indexOf(type) + 1) + ")"
              : "MPI_" + Source.datatype(field.primitive()));
    }
    out.add(
        "    datatype = mpirecords_commit_struct(lengths, offsets, types, %s, %s_MPI_ADDRESS_KIND)",
        fields.size(), struct.layout().extent());
    for (int i = 0; i < nested.size(); i++) {
      out.add("    call MPI_Type_free(nested(%s))", i + 1);
    }
    out.add("  end function");
  }

  private String typeOf(Field field) {
    if (field.element() instanceof StructType nested) {
      return "type(" + names.of(nested) + ")";
    }
    String kind = kind(field.primitive());
    return switch (field.primitive()) {
      case BOOL -> "logical(" + kind + ")";
      case CHAR -> "character(kind=" + kind + ")";
      case FLOAT, DOUBLE -> "real(" + kind + ")";
      case FLOAT_COMPLEX, DOUBLE_COMPLEX -> "complex(" + kind + ")";
      case INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64 -> "integer(" + kind + ")";
    };
  }

  private static String kind(Primitive primitive) {
    return switch (primitive) {
      case BOOL -> "c_bool";
      case CHAR -> "c_char";
      case INT8, UINT8 -> "c_int8_t";
      case INT16, UINT16 -> "c_int16_t";
      case INT32, UINT32 -> "c_int32_t";
      case INT64, UINT64 -> "c_int64_t";
      case FLOAT -> "c_float";
      case DOUBLE -> "c_double";
      case FLOAT_COMPLEX -> "c_float_complex";
      case DOUBLE_COMPLEX -> "c_double_complex";
    };
  }
}
