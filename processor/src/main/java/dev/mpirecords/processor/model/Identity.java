package dev.mpirecords.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import java.util.List;

/**
 * The names of an annotated type and of its generated class.
 *
 * @param parameters the type parameters of both
 */
public record Identity(
    ClassName name, ClassName generated, List<TypeVariableName> parameters, boolean isPublic) {
  /** The annotated type with its parameters. */
  public TypeName javaType() {
    return withParameters(name);
  }

  public TypeName generatedType() {
    return withParameters(generated);
  }

  private TypeName withParameters(ClassName raw) {
    return parameters.isEmpty()
        ? raw
        : ParameterizedTypeName.get(raw, parameters.toArray(TypeName[]::new));
  }
}
