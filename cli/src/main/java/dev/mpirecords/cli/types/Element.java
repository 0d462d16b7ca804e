package dev.mpirecords.cli.types;

import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Struct;
import java.math.BigInteger;
import java.util.List;

/** What a field holds. Unlike a layout, it knows which Java classes and enums are behind it. */
sealed interface Element {
  record Scalar(Primitive primitive) implements Element {}

  /** An element that gets a definition of its own. */
  sealed interface Named extends Element {
    TypeName name();
  }

  /** An enum, which travels as {@code primitive}. */
  record EnumType(TypeName name, Primitive primitive, List<Constant> constants) implements Named {}

  record Constant(String name, BigInteger value) {}

  record StructType(TypeName name, Struct layout, List<Field> fields) implements Named {
    /** The fields that other languages declare: they have no way to spell an empty one. */
    List<Field> storedFields() {
      return fields.stream().filter(field -> field.bytes() > 0).toList();
    }

    /** The types of the stored fields that are structs, each once. */
    List<StructType> nestedStructs() {
      return storedFields().stream()
          .map(Field::element)
          .filter(StructType.class::isInstance)
          .map(StructType.class::cast)
          .distinct()
          .toList();
    }
  }
}
