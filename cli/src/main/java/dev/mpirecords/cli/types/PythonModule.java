package dev.mpirecords.cli.types;

import dev.mpirecords.cli.types.Element.Constant;
import dev.mpirecords.cli.types.Element.EnumType;
import dev.mpirecords.cli.types.Element.Named;
import dev.mpirecords.cli.types.Element.StructType;
import dev.mpirecords.internal.file.format.Dtype;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Writes a Python module: an {@code IntEnum} for each enum, a NumPy dtype for each struct, and for
 * each a function that commits its mpi4py datatype. A dtype's field names are strings, so they stay
 * as they are in Java.
 */
final class PythonModule {
  private static final String KEYWORDS =
      "False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except"
          + "|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try"
          + "|while|with|yield";

  /** The module's own names all start with an underscore. */
  private static final Scope.Rules GLOBALS = rules(KEYWORDS + "|MPI");

  private static final Scope.Rules CONSTANTS = rules(KEYWORDS + "|mro|name|value");

  private static final String PROLOGUE =
      """
      import enum as _enum

      import numpy as _numpy


      def _dtype(extent, *fields):
          names, formats, offsets = _columns(fields)
          return _numpy.dtype(
              {"names": names, "formats": formats, "offsets": offsets, "itemsize": extent}
          )


      def _commit_struct(extent, *members):
          lengths, offsets, types = _columns(members)
          struct = _mpi().Datatype.Create_struct(lengths, offsets, types)
          resized = struct.Create_resized(0, extent).Commit()
          struct.Free()
          return resized


      def _columns(rows):
          return [[row[column] for row in rows] for column in (0, 1, 2)]


      def _mpi():
          # The import starts MPI, which code that only wants the dtypes should be spared.
          from mpi4py import MPI

          return MPI
      """;

  private final Source out = new Source();
  private final GlobalNames names;

  private PythonModule(List<Named> types) {
    names = new GlobalNames(types, new Scope(GLOBALS));
  }

  private static Scope.Rules rules(String reserved) {
    return new Scope.Rules(
        name -> name.startsWith("_"), Pattern.compile(reserved).asMatchPredicate());
  }

  /** The module for types that are listed after those they use. */
  static String of(List<Named> types) {
    return new PythonModule(types).write(types);
  }

  private String write(List<Named> types) {
    out.add("# %s\n\n%s", Source.NOTICE, PROLOGUE);
    for (Named type : types) {
      out.add("\n\n# %s", Source.ascii(type.name().qualified()));
      switch (type) {
        case EnumType constants -> constants(constants);
        case StructType struct -> {
          dtype(struct);
          factory(struct);
        }
      }
    }
    return out.toString();
  }

  private void constants(EnumType type) {
    out.add("class %s(_enum.IntEnum):", names.of(type));
    List<Constant> constants = type.constants();
    List<String> identifiers =
        new Scope(CONSTANTS).claimAll(constants.stream().map(Constant::name).toList());
    for (int i = 0; i < constants.size(); i++) {
      out.add("    %s = %s", identifiers.get(i), constants.get(i).value());
    }
    if (constants.isEmpty()) {
      out.add("    pass");
    }
  }

  private void dtype(StructType struct) {
    Dtype.requireFits(struct.layout(), struct.name().qualified());
    out.add("%s = _dtype(\n    %s,", names.of(struct), struct.layout().extent());
    for (Field field : struct.storedFields()) {
      String remark = Source.remark(field, field.name(), names);
      out.add(
          "    (\"%s\", %s, %s),%s",
          Source.ascii(field.name()),
          format(field),
          field.offset(),
          remark.isEmpty() ? "" : "  # " + remark);
    }
    out.add(")");
  }

  private String format(Field field) {
    Dtype.Field mapped = Dtype.Field.of(field.member(), field.offset());
    String element =
        field.element() instanceof StructType nested
            ? names.of(nested)
            : "\"" + mapped.type() + "\"";
    return mapped.shape().isEmpty() ? element : "(" + element + ", " + mapped.shapeText() + ")";
  }

  private void factory(StructType struct) {
    List<StructType> nested = struct.nestedStructs();
    out.add(
        """


        def %s():
            \"""Commits a new datatype for one %s. Free it with its Free method.\"""
        """,
        names.factory(struct), names.of(struct));
    if (!nested.isEmpty()) {
      out.add(
          "    nested = [%s]",
          nested.stream()
              .map(type -> names.factory(type) + "()")
              .collect(Collectors.joining(", ")));
    }
    out.add("    datatype = _commit_struct(\n        %s,", struct.layout().extent());
    for (Field field : struct.storedFields()) {
      out.add(
          "        (%s, %s, %s),",
          field.member().blockLength(),
          field.offset(),
          field.element() instanceof StructType type
              ? "nested[" + nested.indexOf(type) + "]"
              : "_mpi()." + Source.datatype(field.primitive()));
    }
    out.add("    )");
    if (!nested.isEmpty()) {
      out.add("    for member in nested:\n        member.Free()");
    }
    out.add("    return datatype");
  }
}
