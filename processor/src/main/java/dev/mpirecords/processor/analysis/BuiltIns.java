package dev.mpirecords.processor.analysis;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.mpirecords.internal.layout.JdkStructs;
import dev.mpirecords.internal.layout.JdkValues;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Shape;
import dev.mpirecords.processor.model.WireType.BuiltIn;
import dev.mpirecords.processor.model.WireType.JdkValue;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The Java types that the runtime knows by itself. */
final class BuiltIns {
  private static final Map<String, BuiltIn> BY_NAME =
      Map.ofEntries(
          entry("boolean", "BOOLEAN", Primitive.BOOL),
          entry("byte", "BYTE", Primitive.INT8),
          entry("short", "SHORT", Primitive.INT16),
          entry("char", "CHAR", Primitive.UINT16),
          entry("int", "INT", Primitive.INT32),
          entry("long", "LONG", Primitive.INT64),
          entry("float", "FLOAT", Primitive.FLOAT),
          entry("double", "DOUBLE", Primitive.DOUBLE),
          entry("dev.mpirecords.type.FloatComplex", "FLOAT_COMPLEX", Primitive.FLOAT_COMPLEX),
          entry("dev.mpirecords.type.DoubleComplex", "DOUBLE_COMPLEX", Primitive.DOUBLE_COMPLEX),
          entry("java.util.UUID", "UUID", JdkStructs.UUID),
          entry("java.time.Instant", "INSTANT", JdkStructs.INSTANT),
          entry("java.time.Duration", "DURATION", JdkStructs.DURATION),
          entry("java.lang.String", "STRING", null));

  private static final Map<String, BuiltIn> UNSIGNED =
      Map.ofEntries(
          entry("byte", "UNSIGNED_BYTE", Primitive.UINT8),
          entry("short", "UNSIGNED_SHORT", Primitive.UINT16),
          entry("int", "UNSIGNED_INT", Primitive.UINT32),
          entry("long", "UNSIGNED_LONG", Primitive.UINT64));

  private BuiltIns() {}

  private static Map.Entry<String, BuiltIn> entry(
      String name, String constant, @Nullable Shape shape) {
    return Map.entry(name, new BuiltIn(constant, shape));
  }

  static @Nullable BuiltIn find(TypeName type) {
    return BY_NAME.get(nameOf(type));
  }

  static @Nullable JdkValue findJdkValue(TypeName type) {
    String name = nameOf(type);
    Shape shape = JdkValues.structOf(name);
    return shape != null || JdkValues.isVariableSize(name)
        ? new JdkValue((ClassName) type, shape)
        : null;
  }

  /** Null unless the type is an integer. */
  static @Nullable BuiltIn findUnsigned(TypeName type) {
    return UNSIGNED.get(nameOf(type));
  }

  private static String nameOf(TypeName type) {
    if (type.isPrimitive() || type.isBoxedPrimitive()) {
      return type.unbox().toString();
    }
    return type instanceof ClassName name ? name.canonicalName() : "";
  }
}
