package dev.mpirecords.processor.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.mpirecords.processor.model.EnumModel;
import dev.mpirecords.processor.model.Identity;
import dev.mpirecords.processor.model.SealedModel;
import dev.mpirecords.processor.model.StructModel;
import dev.mpirecords.processor.model.TypeModel;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;

/**
 * Writes the file of one annotated type:
 *
 * <pre>{@code public final class ParticleMpi extends StructCode<Particle> { ... }}</pre>
 */
public final class FileEmitter {
  /** What the user's own types can set off in code that names them. */
  private static final AnnotationSpec SUPPRESSED =
      AnnotationSpec.builder(SuppressWarnings.class)
          .addMember(
              "value",
              "{\"UnicodeInCode\", \"deprecation\", \"doclint\", \"exports\", \"rawtypes\", \"removal\", \"unchecked\"}")
          .build();

  private FileEmitter() {}

  public static JavaFile emit(TypeModel model, Element origin) {
    Identity identity = model.identity();
    TypeSpec.Builder type =
        switch (model) {
          case StructModel struct -> new StructEmitter(struct).emit();
          case SealedModel sealed -> sealed(sealed);
          case EnumModel _ -> enumeration(identity);
        };
    if (!(model instanceof StructModel struct && struct.layout() != null)) {
      type.addJavadoc("The MPI type of {@code $L}.\n", identity.name().simpleName());
    }
    if (identity.isPublic()) {
      type.addModifiers(Modifier.PUBLIC);
    }
    type.addModifiers(Modifier.FINAL)
        .addAnnotation(generated(model))
        .addAnnotation(SUPPRESSED)
        .addOriginatingElement(origin);
    return JavaFile.builder(identity.generated().packageName(), type.build()).build();
  }

  private static AnnotationSpec generated(TypeModel model) {
    AnnotationSpec.Builder generated = AnnotationSpec.builder(Spi.GENERATED);
    if (model instanceof StructModel struct && !struct.isRecord()) {
      struct.fields().forEach(field -> generated.addMember("fields", "$S", field.name()));
    }
    return generated.build();
  }

  private static TypeSpec.Builder sealed(SealedModel model) {
    Identity identity = model.identity();
    TypeSpec.Builder type = TypeSpec.classBuilder(identity.generated());
    Skeleton.addTo(type, identity, false, "sealedType(");
    TypeExpressions expressions = new TypeExpressions(identity);
    MethodSpec.Builder describe = Skeleton.describe();
    for (SealedModel.Case each : model.cases()) {
      describe.addStatement("members.add($S, $L)", each.name(), expressions.of(each.wire()));
    }
    for (StructModel nested : model.nested()) {
      type.addType(
          new StructEmitter(nested)
              .emit()
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
              .build());
    }
    return type.addMethod(describe.build());
  }

  private static TypeSpec.Builder enumeration(Identity identity) {
    return TypeSpec.classBuilder(identity.generated())
        .addField(Skeleton.constant(identity, TypeExpressions.ofEnum(identity.name())))
        .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
  }
}
