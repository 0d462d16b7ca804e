package dev.mpirecords.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;

/** The names of what generated code calls. */
final class Spi {
  /** The version of the runtime's {@code spi} package that this processor writes code for. */
  static final int VERSION = 2;

  static final ClassName MPI_TYPE = ClassName.get("dev.mpirecords.type", "MpiType");
  static final ClassName MPI_BUFFER = ClassName.get("dev.mpirecords.type", "MpiBuffer");
  static final ClassName SEGMENT = ClassName.get("java.lang.foreign", "MemorySegment");
  static final ClassName ACCESS = spi("Access");
  static final ClassName CODE = spi("Code");
  static final ClassName CURSOR = spi("ElementCursor");
  static final ClassName DECODER = spi("Decoder");
  static final ClassName ENCODER = spi("Encoder");
  static final ClassName GENERATED = spi("Generated");
  static final ClassName MEMBERS = spi("Members");
  static final ClassName MEMORY = spi("Memory");
  static final ClassName RECEIVED_FIELD = spi("ReceivedField");
  static final ClassName STRUCT_CODE = spi("StructCode");
  static final ClassName TYPES = spi("Types");
  static final ClassName VIEWS = spi("Views");

  private Spi() {}

  private static ClassName spi(String name) {
    return ClassName.get("dev.mpirecords.type.spi", name);
  }

  static TypeName typeOf(TypeName javaType) {
    return ParameterizedTypeName.get(MPI_TYPE, javaType);
  }

  /** The end of the name of the method for a primitive, as in {@code putInt}. */
  static String suffix(TypeName primitive) {
    String keyword = primitive.toString();
    return Character.toUpperCase(keyword.charAt(0)) + keyword.substring(1);
  }
}
