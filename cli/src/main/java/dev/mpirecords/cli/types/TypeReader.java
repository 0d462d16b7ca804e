package dev.mpirecords.cli.types;

import dev.mpirecords.cli.types.Element.Constant;
import dev.mpirecords.cli.types.Element.EnumType;
import dev.mpirecords.cli.types.Element.Named;
import dev.mpirecords.cli.types.Element.Scalar;
import dev.mpirecords.cli.types.Element.StructType;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.EnumCodec;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.codec.MappedFixedCodec;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.type.MpiType;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Reads the runtime's own description of a type, so the commands never guess at a layout. */
final class TypeReader {
  private TypeReader() {}

  /** The type of a class, which {@code purpose} needs to be fixed-size. */
  static Named read(Class<?> javaClass, String purpose) {
    if (element(Codec.of(MpiType.of(javaClass)).fixed(purpose)) instanceof Named named) {
      return named;
    }
    throw new MpiUsageException(
        javaClass.getName() + " is one of MPI's predefined types. Name a record, class or enum.");
  }

  private static Element element(FixedCodec<?> type) {
    if (type instanceof MappedFixedCodec<?, ?> mapped) {
      return element(mapped.standIn());
    }
    FixedCodec<?> inner = type.blockElement();
    if (!inner.equals(type)) {
      return element(inner);
    }
    return switch (type.shape()) {
      case Primitive primitive when type instanceof EnumCodec<?> constants ->
          new EnumType(nameOf(type), primitive, constantsOf(constants));
      case Primitive primitive -> new Scalar(primitive);
      case Struct struct -> new StructType(nameOf(type), struct, fieldsOf(type, struct));
    };
  }

  private static TypeName nameOf(FixedCodec<?> type) {
    return TypeName.of(Objects.requireNonNull(type.javaClass()), type.toString());
  }

  private static List<Constant> constantsOf(EnumCodec<?> type) {
    return type.values().entrySet().stream()
        .map(entry -> new Constant(entry.getKey(), new BigInteger(entry.getValue())))
        .toList();
  }

  private static List<Field> fieldsOf(FixedCodec<?> type, Struct struct) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < struct.members().size(); i++) {
      Element element = element(type.fields().get(i).type().fixed("A struct"));
      fields.add(new Field(struct.members().get(i), struct.displacement(i), element));
    }
    return fields;
  }
}
