package dev.mpirecords.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.mpirecords.annotation.Reduction;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.processor.model.FieldReduction;
import dev.mpirecords.processor.model.StructModel;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/**
 * Writes {@code REDUCE} and the loop behind it:
 *
 * <pre>{@code
 * public static final Op<Cluster> REDUCE = CombineCode.op(TYPE, new ClusterMpi());
 *
 * public void combine(MemorySegment from, MemorySegment into, long start, long count) {
 *   for (long i = 0; i < count; i++) {
 *     long offset = start + i * 24;
 *     long at = offset + COUNT_OFFSET;
 *     Memory.putLong(into, at, Memory.getLong(from, at) + Memory.getLong(into, at));
 *     at = offset + TOTAL_OFFSET;
 *     combinePoint(from, into, at, 1);
 *   }
 * }
 * }</pre>
 *
 * A nested struct gets a method of its own, so that no method grows with the depth of nesting.
 */
final class ReduceEmitter {
  private static final ClassName OP = ClassName.get("dev.mpirecords.type", "Op");
  private static final ClassName COMBINE_CODE =
      ClassName.get("dev.mpirecords.type.spi", "CombineCode");

  private record Nested(Struct struct, Reduction reduction) {}

  private final TypeSpec.Builder type;
  private final Map<Nested, String> methods = new HashMap<>();
  private final NameAllocator methodNames = new NameAllocator();

  ReduceEmitter(TypeSpec.Builder type) {
    this.type = type;
  }

  void emit(StructModel model, Struct layout, List<Slot> slots) {
    MethodSpec.Builder combine = loop(Skeleton.override("combine", Modifier.PUBLIC), layout);
    for (Slot slot : slots) {
      Member member = layout.members().get(slot.index());
      moveTo(combine, slot.index(), slot.offset());
      switch (model.reductions().get(slot.index())) {
        case FieldReduction.Throughout all -> combineMember(combine, member, all.reduction());
        case FieldReduction.Delegated own ->
            combine.addStatement(
                "$L.combine(from, into, at, $L)", delegate(slot, own), member.blockLength());
      }
    }
    type.addSuperinterface(COMBINE_CODE)
        .addMethod(combine.endControlFlow().build())
        .addField(
            FieldSpec.builder(ParameterizedTypeName.get(OP, model.identity().javaType()), "REDUCE")
                .addJavadoc("Combines each field as its {@code @Reduce} says.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .initializer("$T.op(TYPE, new $T())", COMBINE_CODE, model.identity().generated())
                .build());
  }

  private String delegate(Slot slot, FieldReduction.Delegated own) {
    String name = slot.constant() + "_REDUCE";
    type.addField(
        FieldSpec.builder(COMBINE_CODE, name, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .initializer("$T.of($T.REDUCE)", COMBINE_CODE, own.generated())
            .build());
    return name;
  }

  private static MethodSpec.Builder loop(MethodSpec.Builder method, Struct struct) {
    return method
        .addParameter(Spi.SEGMENT, "from")
        .addParameter(Spi.SEGMENT, "into")
        .addParameter(long.class, "start")
        .addParameter(long.class, "count")
        .beginControlFlow("for (long i = 0; i < count; i++)")
        .addStatement("long offset = start + i * $L", StructEmitter.literal(struct.extent()));
  }

  private static void moveTo(MethodSpec.Builder method, int member, String displacement) {
    method.addStatement("$Lat = offset + $L", member == 0 ? "long " : "", displacement);
  }

  private void combineMember(MethodSpec.Builder method, Member member, Reduction reduction) {
    int length = member.blockLength();
    switch (member.shape()) {
      case Struct struct ->
          method.addStatement("$L(from, into, at, $L)", methodFor(struct, reduction), length);
      case Primitive primitive -> {
        CodeBlock step = Formulas.combine(primitive, reduction);
        if (length == 1) {
          method.addCode(step);
        } else {
          method
              .beginControlFlow("for (int j = 0; j < $L; j++, at += $L)", length, primitive.size())
              .addCode(step)
              .endControlFlow();
        }
      }
    }
  }

  private String methodFor(Struct struct, Reduction reduction) {
    Nested key = new Nested(struct, reduction);
    String name = methods.get(key);
    if (name == null) {
      name = methodNames.newName("combine" + struct.name());
      methods.put(key, name);
      MethodSpec.Builder method = loop(MethodSpec.methodBuilder(name), struct);
      for (int i = 0; i < struct.members().size(); i++) {
        moveTo(method, i, StructEmitter.literal(struct.displacement(i)));
        combineMember(method, struct.members().get(i), reduction);
      }
      type.addMethod(
          method.endControlFlow().addModifiers(Modifier.PRIVATE, Modifier.STATIC).build());
    }
    return name;
  }
}
