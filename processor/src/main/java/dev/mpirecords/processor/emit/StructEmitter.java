package dev.mpirecords.processor.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.processor.model.Construction;
import dev.mpirecords.processor.model.Identity;
import dev.mpirecords.processor.model.StructModel;
import dev.mpirecords.processor.model.StructModel.Form;
import dev.mpirecords.processor.model.WireType;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Writes the code of a record or class, one statement for each field:
 *
 * <pre>{@code
 * public void put(Particle value, MemorySegment memory, long offset, boolean gapFree) {
 *   memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + ID_OFFSET, value.id());
 *   positionCode.put(value.position(), memory, offset + (gapFree ? 4 : POSITION_OFFSET), gapFree);
 * }
 * }</pre>
 *
 * It also gets {@code writeTo} and {@code readFrom}, which are all that a variable-size type has. A
 * fixed-size type with arrays inherits those, since copying it whole is as fast.
 */
final class StructEmitter {
  private final StructModel model;
  private final TypeName javaType;
  private final List<Slot> slots;
  private final ObjectAccess access;

  StructEmitter(StructModel model) {
    this.model = model;
    javaType = model.identity().javaType();
    slots = Slot.of(model);
    access = new ObjectAccess(model, slots);
  }

  TypeSpec.Builder emit() {
    Identity identity = model.identity();
    Struct layout = model.layout();
    TypeSpec.Builder type = TypeSpec.classBuilder(identity.generated());
    if (layout != null) {
      addOffsets(type, layout);
    }
    // Writing the methods tells which constants they need, and those must come before TYPE.
    TypeSpec.Builder methods = TypeSpec.classBuilder(identity.generated());
    addMethods(methods);
    type.addFields(access.constants());
    boolean isPlainRecord = model.isRecord() && access.callbacks().isEmpty();
    String factory =
        layout != null
            ? (isPlainRecord ? "plainRecordType(0x" : "fixedType(0x")
                + Long.toHexString(layout.signature())
                + "L"
            : model.form() == Form.OPEN
                ? "genericType("
                : model.arrival().isShared() ? "sharedType(" : "variableType(";
    Skeleton.addTo(type, identity, model.packed(), factory);
    addDescribe(type);
    type.addMethods(methods.build().methodSpecs());
    if (layout != null && !model.reductions().isEmpty()) {
      new ReduceEmitter(type).emit(model, layout, slots);
    }
    if (layout != null && Skeleton.isTopLevel(identity)) {
      new ViewEmitter(identity, layout, slots).addTo(type);
      new CursorEmitter(model, slots).addTo(type);
    }
    return type;
  }

  private static boolean isBlock(Slot slot) {
    return slot.field().wire().undeclared() instanceof WireType.Container;
  }

  private void addMethods(TypeSpec.Builder type) {
    if (model.form() != Form.VARIABLE) {
      type.addMethod(put()).addMethod(get());
    }
    if (model.isMutable()) {
      type.addMethod(fill()).addMethod(Skeleton.affirm("isMutable"));
      if (model.arrival().readResolve() != null) {
        type.addMethod(Skeleton.affirm("hasReadResolve"));
      }
    }
    if (model.form() != Form.FIXED || slots.stream().noneMatch(StructEmitter::isBlock)) {
      type.addMethod(writeTo()).addMethod(readFrom());
    }
    Construction empty = model.construction().empty();
    if (empty != null) {
      type.addMethod(Skeleton.affirm("canMakeEmpty"))
          .addMethod(makeEmpty(empty))
          .addMethod(readInto());
    }
    if (access.mayConvert()) {
      type.addMethod(access.requireNoConversion());
    }
    access.callbacks().addTo(type);
  }

  private void addOffsets(TypeSpec.Builder type, Struct layout) {
    StringBuilder table = new StringBuilder("offset  bytes  field\n");
    for (Slot slot : slots) {
      long offset = layout.displacement(slot.index());
      type.addField(
          FieldSpec.builder(
                  long.class, slot.offset(), Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
              .initializer("$L", literal(offset))
              .build());
      Member member = layout.members().get(slot.index());
      table
          .append(padded(offset, 6))
          .append(padded(member.shape().extent() * member.blockLength(), 7));
      table.append("  ").append(slot.name()).append('\n');
    }
    type.addJavadoc(
        "The MPI type of {@code $L}: extent $L, size $L.\n\n<pre>\n$L</pre>\n",
        model.identity().name().simpleName(),
        layout.extent(),
        layout.size(),
        table);
  }

  private static String padded(long number, int width) {
    String digits = Long.toString(number);
    return " ".repeat(Math.max(1, width - digits.length())) + digits;
  }

  static String literal(long number) {
    return number > Integer.MAX_VALUE ? number + "L" : Long.toString(number);
  }

  private void addDescribe(TypeSpec.Builder type) {
    TypeExpressions expressions = new TypeExpressions(model.identity());
    MethodSpec.Builder describe = Skeleton.describe();
    List<String> inherited = model.arrival().inherited();
    if (inherited != null) {
      describe.addStatement(
          "requireInherited($L)",
          inherited.stream()
              .map(name -> CodeBlock.of("$S", name))
              .collect(CodeBlock.joining(",$W")));
    }
    for (Slot slot : slots) {
      CodeBlock wire = expressions.of(slot.field().wire());
      if (!model.isRecord()
          && slot.field().isCollection()
          && slot.field().present() instanceof WireType.DeclaredAs) {
        wire = CodeBlock.of("$L.withOwnOrder($L)", slot.received(), wire);
      }
      if (slot.isPrimitive()) {
        describe.addStatement("members.add($S, $L)", slot.name(), wire);
      } else {
        type.addField(
            ParameterizedTypeName.get(Spi.CODE, slot.type()), slot.code(), Modifier.PRIVATE);
        describe.addStatement("$L = members.add($S, $L)", slot.code(), slot.name(), wire);
      }
    }
    type.addMethod(describe.build());
  }

  /** Where a field lies, in the layout that {@code gapFree} chooses. */
  private String place(Slot slot) {
    Struct layout = model.layout();
    if (layout == null) {
      return "offset + offsetOf(" + slot.index() + ", gapFree)";
    }
    long tight = layout.gapFree().displacement(slot.index());
    return tight == layout.displacement(slot.index())
        ? "offset + " + slot.offset()
        : "offset + (gapFree ? " + literal(tight) + " : " + slot.offset() + ")";
  }

  private MethodSpec put() {
    Steps steps = new Steps();
    for (Slot slot : slots) {
      CodeBlock value = access.read(slot, steps);
      if (slot.isPrimitive()) {
        steps.add("", "$L", Primitives.set(slot.type(), place(slot), value));
      } else {
        steps.add(slot.name(), "$L.put($L, memory, $L, gapFree)", slot.code(), value, place(slot));
      }
    }
    return steps.into(atOffset(writer("put")));
  }

  private MethodSpec get() {
    Steps steps = new Steps();
    slots.forEach(slot -> load(slot, steps));
    access.construct(steps, false);
    return steps.into(atOffset(Skeleton.override("get", Modifier.PUBLIC).returns(javaType)));
  }

  private void load(Slot slot, Steps steps) {
    if (!slot.isPrimitive()) {
      declare(slot, steps, CodeBlock.of("$L.get(memory, $L, gapFree)", slot.code(), place(slot)));
      return;
    }
    CodeBlock stored = Primitives.get(slot.type(), place(slot));
    boolean isBoolean = slot.type().equals(TypeName.BOOLEAN);
    declare(slot, steps, isBoolean ? CodeBlock.of("toBoolean($L)", stored) : stored);
  }

  private static void declare(Slot slot, Steps steps, CodeBlock value) {
    boolean canFail = !slot.isPrimitive() || slot.type().equals(TypeName.BOOLEAN);
    steps.add(canFail ? slot.name() : "", "$T $L = $L", slot.type(), slot.local(), value);
  }

  private MethodSpec fill() {
    Steps steps = new Steps();
    for (Slot slot : slots) {
      if (slot.isPrimitive()) {
        load(slot, steps);
      } else {
        declare(
            slot,
            steps,
            CodeBlock.of(
                "$L.fill($L, memory, $L, gapFree)",
                slot.code(),
                access.read(slot, steps),
                place(slot)));
      }
    }
    access.overwrite(steps);
    access.callbacks().finish(steps, false);
    return steps.into(
        atOffset(
                Skeleton.override("fill", Modifier.PUBLIC)
                    .returns(javaType)
                    .addParameter(javaType, "value"))
            .beginControlFlow(
                "if (value == null || value.getClass() != $T.class)", model.identity().name())
            .addStatement("return get(memory, offset, gapFree)")
            .endControlFlow());
  }

  private MethodSpec writeTo() {
    Steps steps = new Steps();
    for (Slot slot : slots) {
      CodeBlock value = access.read(slot, steps);
      if (slot.isPrimitive()) {
        steps.add("", "encoder.put$L($L)", Spi.suffix(slot.type()), value);
      } else {
        steps.add(slot.name(), "$L.writeTo($L, encoder)", slot.code(), value);
      }
    }
    return steps.into(writer("writeTo").addParameter(Spi.ENCODER, "encoder"));
  }

  private MethodSpec readFrom() {
    Steps steps = readFields();
    access.construct(steps, model.form() != Form.FIXED);
    return steps.into(
        Skeleton.override("readFrom", Modifier.PUBLIC)
            .returns(javaType)
            .addParameter(Spi.DECODER, "decoder"));
  }

  private MethodSpec makeEmpty(Construction empty) {
    Steps steps = new Steps();
    steps.add("", "return $L", access.creation(empty, steps));
    return steps.into(Skeleton.override("makeEmpty", Modifier.PROTECTED).returns(javaType));
  }

  private MethodSpec readInto() {
    Steps steps = readFields();
    access.fillNew(steps, true);
    access.callbacks().finish(steps, true);
    return steps.into(
        Skeleton.override("readInto", Modifier.PROTECTED)
            .returns(javaType)
            .addParameter(javaType, "value")
            .addParameter(Spi.DECODER, "decoder"));
  }

  private Steps readFields() {
    Steps steps = new Steps();
    for (Slot slot : slots) {
      declare(
          slot,
          steps,
          slot.isPrimitive()
              ? CodeBlock.of("decoder.get$L()", Spi.suffix(slot.type()))
              : CodeBlock.of("$L.readFrom(decoder)", slot.code()));
    }
    return steps;
  }

  private MethodSpec.Builder writer(String name) {
    return Skeleton.override(name, Modifier.PUBLIC)
        .addParameter(javaType, "value")
        .addStatement(model.isRecord() ? "requireValue(value)" : "requireExactClass(value)");
  }

  private static MethodSpec.Builder atOffset(MethodSpec.Builder method) {
    return method
        .addParameter(Spi.SEGMENT, "memory")
        .addParameter(long.class, "offset")
        .addParameter(boolean.class, "gapFree");
  }
}
