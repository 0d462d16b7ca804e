package dev.mpirecords.processor.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import dev.mpirecords.processor.model.Identity;
import java.util.StringJoiner;
import javax.lang.model.element.Modifier;

/**
 * Writes what every struct and sealed type has, a constructor and the way to its {@code MpiType}:
 *
 * <pre>{@code
 * public static final MpiType<Job> TYPE = Types.register(new JobMpi().variableType());
 * public static <A> MpiType<Box<A>> type(MpiType<A> a) { return new BoxMpi<>(a).genericType(a); }
 * }</pre>
 */
final class Skeleton {
  private Skeleton() {}

  /** False for the code of a sealed type's case, which is private to that type. */
  static boolean isTopLevel(Identity identity) {
    return identity.generated().enclosingClassName() == null;
  }

  /** The factory is the start of a call, to which the type arguments are added. */
  static void addTo(TypeSpec.Builder type, Identity identity, boolean packed, String factory) {
    type.addTypeVariables(identity.parameters())
        .superclass(ParameterizedTypeName.get(Spi.STRUCT_CODE, identity.javaType()));
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addModifiers(Modifier.PRIVATE)
            .addStatement("super($L, $T.class, $L)", Spi.VERSION, identity.name(), packed);
    if (identity.parameters().isEmpty()) {
      CodeBlock made = CodeBlock.of("new $T().$L)", identity.generated(), factory);
      type.addField(
          constant(
              identity,
              isTopLevel(identity) ? CodeBlock.of("$T.register($L)", Spi.TYPES, made) : made));
      type.addMethod(constructor.build());
      return;
    }
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("type")
            .addJavadoc("Gives the type for these type arguments, the same object each time.\n")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .addTypeVariables(identity.parameters())
            .returns(Spi.typeOf(identity.javaType()));
    StringJoiner arguments = new StringJoiner(", ");
    for (TypeVariableName parameter : identity.parameters()) {
      String name = TypeExpressions.argumentName(parameter);
      type.addField(Spi.typeOf(parameter), name, Modifier.PRIVATE, Modifier.FINAL);
      constructor.addParameter(Spi.typeOf(parameter), name).addStatement("this.$1L = $1L", name);
      method.addParameter(Spi.typeOf(parameter), name);
      arguments.add(name);
    }
    method.addStatement(
        "return new $1T($2L).$3L$2L)", identity.generatedType(), arguments, factory);
    type.addMethod(constructor.build()).addMethod(method.build());
  }

  static FieldSpec constant(Identity identity, CodeBlock value) {
    return FieldSpec.builder(
            Spi.typeOf(identity.javaType()),
            "TYPE",
            Modifier.PUBLIC,
            Modifier.STATIC,
            Modifier.FINAL)
        .addJavadoc("The type to send and receive with.\n")
        .initializer(value)
        .build();
  }

  static MethodSpec.Builder describe() {
    return override("describe", Modifier.PROTECTED).addParameter(Spi.MEMBERS, "members");
  }

  /** Overrides a question that {@code StructCode} answers with no. */
  static MethodSpec affirm(String name) {
    return override(name, Modifier.PROTECTED)
        .returns(boolean.class)
        .addStatement("return true")
        .build();
  }

  static MethodSpec.Builder override(String name, Modifier visibility) {
    return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(visibility);
  }
}
