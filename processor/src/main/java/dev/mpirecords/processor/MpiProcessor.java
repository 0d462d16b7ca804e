package dev.mpirecords.processor;

import com.google.auto.service.AutoService;
import com.palantir.javapoet.*;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.layout.*;
import dev.mpirecords.type.spi.StructCode;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.*;
import javax.annotation.processing.*;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** Writes the MPI type of each annotated top-level record of numbers. */
@AutoService(Processor.class)
@SupportedAnnotationTypes("dev.mpirecords.annotation.MpiSerializable")
public final class MpiProcessor extends AbstractProcessor {
  private static final Map<TypeKind, Primitive> NUMBERS = Map.of(
      TypeKind.BYTE, Primitive.INT8, TypeKind.SHORT, Primitive.INT16, TypeKind.INT, Primitive.INT32,
      TypeKind.LONG, Primitive.INT64, TypeKind.FLOAT, Primitive.FLOAT, TypeKind.DOUBLE, Primitive.DOUBLE);

  /** Called by the compiler. */
  public MpiProcessor() {}

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    ElementFilter.typesIn(round.getElementsAnnotatedWith(MpiSerializable.class)).forEach(this::generate);
    return true;
  }

  private void generate(TypeElement record) {
    List<Member> members = new ArrayList<>();
    CodeBlock.Builder names = CodeBlock.builder();
    for (RecordComponentElement field : record.getRecordComponents()) {
      Primitive primitive = NUMBERS.get(field.asType().getKind());
      if (primitive == null) {
        processingEnv.getMessager().printError(field + " is not a number.", field);
        return;
      }
      members.add(new Member(field.toString(), primitive));
      names.add(", $S, $S", field, primitive);
    }
    ClassName name = ClassName.get(record);
    boolean packed = Objects.requireNonNull(record.getAnnotation(MpiSerializable.class)).packed();
    Struct struct = new Struct(name.simpleName(), members, packed);
    TypeSpec.Builder code = TypeSpec.anonymousClassBuilder("").addSuperinterface(ParameterizedTypeName.get(ClassName.get(StructCode.class), name));
    addAccess(code, record, struct, "write", "read");
    addAccess(code, record, struct.gapFree(), "pack", "unpack");
    TypeSpec generated = TypeSpec.classBuilder(name.simpleName() + "Mpi").addModifiers(Modifier.PUBLIC, Modifier.FINAL)
        .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build())
        .addField(FieldSpec.builder(ParameterizedTypeName.get(ClassName.get(MpiType.class), name), "TYPE", Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
            .initializer("$T.register($T.class, $L, $L$L)", StructCode.class, name, code.build(), packed, names.build()).build()).build();
    try {
      JavaFile.builder(name.packageName(), generated).build().writeTo(processingEnv.getFiler());
    } catch (IOException e) {
      processingEnv.getMessager().printError(e.toString(), record);
    }
  }

  private static void addAccess(TypeSpec.Builder code, TypeElement record, Struct struct, String writer, String reader) {
    ClassName name = ClassName.get(record);
    MethodSpec.Builder write = MethodSpec.methodBuilder(writer).addParameter(name, "value");
    List<CodeBlock> reads = new ArrayList<>();
    for (RecordComponentElement field : record.getRecordComponents()) {
      TypeKind kind = field.asType().getKind();
      CodeBlock place = CodeBlock.of("$T.JAVA_$L$L, offset + $L", ValueLayout.class, kind, kind == TypeKind.BYTE ? "" : "_UNALIGNED", struct.displacement(reads.size()));
      write.addStatement("memory.set($L, value.$L())", place, field);
      reads.add(CodeBlock.of("memory.get($L)", place));
    }
    MethodSpec.Builder read = MethodSpec.methodBuilder(reader).returns(name).addStatement("return new $T($L)", name, CodeBlock.join(reads, ", "));
    for (MethodSpec.Builder method : List.of(write, read)) {
      code.addMethod(method.addAnnotation(Override.class).addModifiers(Modifier.PUBLIC).addParameter(MemorySegment.class, "memory").addParameter(long.class, "offset").build());
    }
  }
}
