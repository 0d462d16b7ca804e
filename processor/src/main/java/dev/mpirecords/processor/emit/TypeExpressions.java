package dev.mpirecords.processor.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import dev.mpirecords.processor.model.Identity;
import dev.mpirecords.processor.model.WireType;
import dev.mpirecords.processor.model.WireType.Container;
import java.lang.invoke.MethodHandles;

/**
 * Writes the expression that gives the {@code MpiType} of a field:
 *
 * <pre>{@code Types.list(Vec3Mpi.TYPE, 8)}</pre>
 */
final class TypeExpressions {
  private final Identity owner;

  TypeExpressions(Identity owner) {
    this.owner = owner;
  }

  /** The name of the field and the parameter that hold a type argument. */
  static String argumentName(TypeVariableName parameter) {
    return "typeOf" + parameter.name() + "Argument";
  }

  CodeBlock of(WireType wire) {
    return switch (wire) {
      case WireType.BuiltIn builtIn -> CodeBlock.of("$T.$L", Spi.MPI_TYPE, builtIn.constant());
      case WireType.JdkValue value -> CodeBlock.of("$T.of($T.class)", Spi.MPI_TYPE, value.name());
      case WireType.BoundedString text -> CodeBlock.of("$T.string($L)", Spi.TYPES, text.length());
      case WireType.Enumeration enumeration ->
          enumeration.generated() == null
              ? ofEnum(enumeration.name())
              : CodeBlock.of("$T.TYPE", enumeration.generated());
      case WireType.Named named -> ofNamed(named);
      case WireType.Parameter parameter ->
          CodeBlock.of("$L", argumentName(owner.parameters().get(parameter.index())));
      case WireType.Unused _ -> CodeBlock.of("$T.unused()", Spi.TYPES);
      case Container container -> ofContainer(container);
      case WireType.Dictionary map ->
          CodeBlock.of("$T.map($L, $L)", Spi.TYPES, of(map.keys()), of(map.values()));
      case WireType.DeclaredAs declared ->
          CodeBlock.of(
              "$T.declaredAs($L, $T.class)",
              Spi.TYPES,
              of(declared.collection()),
              declared.declared());
      case WireType.NullTolerant tolerant ->
          CodeBlock.of(
              "$T.nullTolerant($L,$W$L)",
              Spi.TYPES,
              of(tolerant.plain()),
              of(tolerant.ofNullables()));
      case WireType.Converted converted -> ofConverted(converted);
    };
  }

  static CodeBlock ofEnum(ClassName name) {
    return CodeBlock.of(
        "$T.enumeration($T.class, $T.lookup())", Spi.TYPES, name, MethodHandles.class);
  }

  private CodeBlock ofNamed(WireType.Named named) {
    if (named.arguments().isEmpty()) {
      return CodeBlock.of("$T.TYPE", named.generated());
    }
    CodeBlock arguments =
        named.arguments().stream().map(this::ofArgument).collect(CodeBlock.joining(",$W"));
    return CodeBlock.of("$T.type($L)", named.generated(), arguments);
  }

  private CodeBlock ofArgument(WireType.Typed argument) {
    // Only a raw type fits every bound, as a wildcard or a bound such as T extends Entity<T> needs.
    return argument.wire() instanceof WireType.Unused
        ? CodeBlock.of("($T) $L", Spi.MPI_TYPE, of(argument.wire()))
        : CodeBlock.of("$T.<$T>cast($L)", Spi.TYPES, argument.javaType(), of(argument.wire()));
  }

  private CodeBlock ofContainer(Container container) {
    String call =
        switch (container.kind()) {
          case PRIMITIVE_ARRAY -> "primitiveArray($L, " + container.length() + ")";
          case ARRAY -> "array($L, " + container.length() + ")";
          case LIST -> "list($L, " + container.length() + ")";
          case COLLECTION -> "collection($L)";
          case SET -> "set($L)";
          case OPTIONAL -> "optional($L)";
          case NULLABLE -> "nullable($L)";
        };
    return CodeBlock.of("$T." + call, Spi.TYPES, of(container.element()));
  }

  private CodeBlock ofConverted(WireType.Converted converted) {
    ClassName standIn = converted.standIn().name();
    return CodeBlock.of(
        "$T.<$T, $T>via($L,$W$T.class,$Wit -> $L,$Wit -> $L)",
        Spi.TYPES,
        standIn,
        converted.javaType(),
        of(converted.standIn()),
        erasure(converted.javaType()),
        call(standIn, converted.fromStandIn()),
        call(standIn, converted.toStandIn()));
  }

  private static CodeBlock call(ClassName standIn, WireType.Conversion conversion) {
    if (conversion.onInstance()) {
      return CodeBlock.of("it.$L()", conversion.name());
    }
    return conversion.name().equals("new")
        ? CodeBlock.of("new $T(it)", standIn)
        : CodeBlock.of("$T.$L(it)", standIn, conversion.name());
  }

  static TypeName erasure(TypeName type) {
    return switch (type) {
      case ParameterizedTypeName generic -> generic.rawType();
      case ArrayTypeName array -> ArrayTypeName.of(erasure(array.componentType()));
      case TypeVariableName variable ->
          variable.bounds().isEmpty() ? ClassName.OBJECT : erasure(variable.bounds().getFirst());
      default -> type;
    };
  }
}
