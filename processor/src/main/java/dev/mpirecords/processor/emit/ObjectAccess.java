package dev.mpirecords.processor.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import dev.mpirecords.processor.model.Construction;
import dev.mpirecords.processor.model.FieldModel.Reach;
import dev.mpirecords.processor.model.StructModel;
import dev.mpirecords.processor.model.WireType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/**
 * Writes the code that takes a user's object apart and puts it together. What cannot be named goes
 * through a constant method handle, which compiles to a plain access:
 *
 * <pre>{@code (double) MASS_GETTER.invokeExact(value)}</pre>
 */
final class ObjectAccess {
  private final StructModel model;
  private final List<Slot> slots;
  private final Construction construction;
  private final CallbackEmitter callbacks;

  /** The constants that the code written so far needs, by name. */
  private final Map<String, FieldSpec> constants = new LinkedHashMap<>();

  ObjectAccess(StructModel model, List<Slot> slots) {
    this.model = model;
    this.slots = slots;
    construction = model.construction();
    callbacks = new CallbackEmitter(model, this::handle);
  }

  CallbackEmitter callbacks() {
    return callbacks;
  }

  /** Call it last. */
  List<FieldSpec> constants() {
    List<FieldSpec> handles = new ArrayList<>(constants.values());
    if (!handles.isEmpty()) {
      handles.addFirst(
          FieldSpec.builder(Spi.ACCESS, "ACCESS", Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
              .initializer(
                  "new $T($T.lookup(), $T.class)",
                  Spi.ACCESS,
                  MethodHandles.class,
                  model.identity().name())
              .build());
    }
    return handles;
  }

  private static CodeBlock fieldHandle(String kind, Slot slot) {
    return CodeBlock.of(
        "$L($L, $S, $T.class)",
        kind,
        slot.field().levelsUp(),
        slot.name(),
        TypeExpressions.erasure(slot.type()));
  }

  private String handle(String name, CodeBlock call) {
    return constant(ClassName.get(MethodHandle.class), name, call);
  }

  private String constant(ClassName type, String name, CodeBlock call) {
    constants.putIfAbsent(
        name,
        FieldSpec.builder(type, name, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .initializer("ACCESS.$L", call)
            .build());
    return name;
  }

  private String received(Slot slot) {
    return constant(
        Spi.RECEIVED_FIELD,
        slot.received(),
        CodeBlock.of(
            "field($L, $S, $L)", slot.field().levelsUp(), slot.name(), slot.field().isFinal()));
  }

  /** The expression for a field of {@code value}. */
  CodeBlock read(Slot slot, Steps steps) {
    return switch (slot.field().reach()) {
      case ACCESSOR -> CodeBlock.of("value.$L()", slot.name());
      case DIRECT -> CodeBlock.of("value.$L", slot.name());
      case HANDLE -> {
        steps.guard();
        String getter = handle(slot.getter(), fieldHandle("getter", slot));
        yield CodeBlock.of("($T) $L.invokeExact(value)", slot.type(), getter);
      }
    };
  }

  /** The expression that calls a constructor with the fields' locals. */
  CodeBlock creation(Construction chosen, Steps steps) {
    TypeName type = model.identity().javaType();
    List<Slot> passed = chosen.arguments().stream().map(slots::get).toList();
    CodeBlock arguments =
        passed.stream()
            .map(slot -> CodeBlock.of("$L", slot.local()))
            .collect(CodeBlock.joining(",$W"));
    if (!model.isRecord()) {
      steps.guard();
    }
    if (!chosen.isPrivate()) {
      return CodeBlock.of("new $T($L)", type, arguments);
    }
    CodeBlock parameters =
        passed.stream()
            .map(slot -> CodeBlock.of("$T.class", TypeExpressions.erasure(slot.type())))
            .collect(CodeBlock.joining(", "));
    String constructor =
        handle(
            passed.isEmpty() ? "EMPTY_CONSTRUCTOR" : "CONSTRUCTOR",
            CodeBlock.of("constructor($L)", parameters));
    return CodeBlock.of("($T) $L.invokeExact($L)", type, constructor, arguments);
  }

  /** Makes an object from the fields' locals, and returns it. Only a decoder can make work wait. */
  void construct(Steps steps, boolean hasDecoder) {
    CodeBlock creation = creation(construction, steps);
    if (model.isRecord() && !mayConvert() && callbacks.isEmpty()) {
      steps.add("", "return $L", creation);
      return;
    }
    steps.add("", "$T value = $L", model.identity().javaType(), creation);
    if (model.isRecord()) {
      if (mayConvert()) {
        steps.add("", "if ($L)$WrequireNoConversion(value)", anyChanged(steps));
      }
      if (hasDecoder && construction.isWritten()) {
        slots.stream().filter(ObjectAccess::mayHoldOthers).forEach(slot -> checkCopy(slot, steps));
      }
    } else if (construction.arguments().isEmpty()) {
      fillNew(steps, hasDecoder);
    } else {
      slots.forEach(slot -> restore(slot, steps, hasDecoder));
    }
    callbacks.finish(steps, hasDecoder);
  }

  boolean mayConvert() {
    return model.isRecord() && construction.isWritten() && !slots.isEmpty();
  }

  private CodeBlock anyChanged(Steps steps) {
    return slots.stream()
        .map(
            slot ->
                slot.isPrimitive()
                    ? isChanged(slot, steps)
                    : CodeBlock.of("differs($L, $L)", read(slot, steps), slot.local()))
        .collect(CodeBlock.joining("$W|| "));
  }

  private CodeBlock isChanged(Slot primitive, Steps steps) {
    return CodeBlock.of(
        "$L != $L",
        bitsOf(primitive, read(primitive, steps)),
        bitsOf(primitive, CodeBlock.of("$L", primitive.local())));
  }

  /**
   * A record may clamp or tidy what a C rank or an older program wrote. Unlike a conversion, that
   * leaves its own result alone, so making the record once more tells them apart.
   */
  MethodSpec requireNoConversion() {
    TypeName type = model.identity().javaType();
    Steps steps = new Steps();
    slots.forEach(
        slot -> steps.add("", "$T $L = $L", slot.type(), slot.local(), read(slot, steps)));
    steps.add("", "value = $L", creation(construction, steps));
    for (Slot slot : slots) {
      steps.add("", "requireUnchanged($S, $L, $L)", slot.name(), read(slot, steps), slot.local());
    }
    return steps.into(
        MethodSpec.methodBuilder("requireNoConversion")
            .addModifiers(Modifier.PRIVATE)
            .addParameter(type, "value"));
  }

  private static boolean mayHoldOthers(Slot slot) {
    WireType wire = slot.field().wire();
    return !(wire instanceof WireType.BuiltIn
        || wire instanceof WireType.BoundedString
        || wire instanceof WireType.Enumeration
        || (wire instanceof WireType.Container container
            && container.kind() == WireType.Container.Kind.PRIMITIVE_ARRAY));
  }

  private static void checkCopy(Slot slot, Steps steps) {
    steps.add(
        "",
        "if (isInGraph(decoder))$WcheckCopy($S, value::$L, $L, $L, decoder)",
        slot.name(),
        slot.name(),
        slot.local(),
        slot.code());
  }

  /** Undoes a constructor such as {@code state = scramble(seed)}, but keeps a defensive copy. */
  private void restore(Slot slot, Steps steps, boolean hasDecoder) {
    if (!slot.isPrimitive()) {
      steps.add(
          "",
          "$L.restore(value, $L, $L, $L, $L)",
          received(slot),
          read(slot, steps),
          slot.local(),
          slot.code(),
          hasDecoder ? "decoder" : "null");
    } else if (slot.field().isFinal()) {
      // Reflection is used on a final field only if the constructor did not serve.
      steps.add(
          "", "if ($L)$W$L.set(value, $L)", isChanged(slot, steps), received(slot), slot.local());
    } else {
      steps.add("", "$L", store(slot, steps));
    }
  }

  /** NaN differs from itself, and the two zeros do not differ, unless compared by their bits. */
  private static CodeBlock bitsOf(Slot slot, CodeBlock value) {
    if (slot.type().equals(TypeName.DOUBLE)) {
      return CodeBlock.of("$T.doubleToRawLongBits($L)", Double.class, value);
    }
    return slot.type().equals(TypeName.FLOAT)
        ? CodeBlock.of("$T.floatToRawIntBits($L)", Float.class, value)
        : value;
  }

  private CodeBlock store(Slot slot, Steps steps) {
    if (slot.field().reach() == Reach.DIRECT && !slot.field().isFinal()) {
      return CodeBlock.of("value.$L = $L", slot.name(), slot.local());
    }
    steps.guard();
    String setter = handle(slot.setter(), fieldHandle("setter", slot));
    return CodeBlock.of("$L.invokeExact(value, $L)", setter, slot.local());
  }

  /** Stores the fields' locals in a new {@code value}, whose own collections stay. */
  void fillNew(Steps steps, boolean hasDecoder) {
    for (Slot slot : slots) {
      if (!slot.field().isCollection()) {
        // If a constructor can serve, only a cycle comes here, and nothing else should warn.
        boolean isRare = slot.field().isFinal() && !construction.arguments().isEmpty();
        steps.add("", "$L", isRare ? storeLazily(slot) : store(slot, steps));
      }
    }
    // These come last, since a comparator may read the other fields.
    for (Slot slot : slots) {
      if (slot.field().isCollection()) {
        steps.add(
            "",
            "if (!$L.refill(value, $L, $L, $L, $L))$W$L",
            received(slot),
            read(slot, steps),
            slot.local(),
            slot.code(),
            hasDecoder ? "decoder" : "null",
            slot.field().isFinal() ? storeLazily(slot) : store(slot, steps));
      }
    }
  }

  private CodeBlock storeLazily(Slot slot) {
    return CodeBlock.of("$L.set(value, $L)", received(slot), slot.local());
  }

  /** Stores the fields' locals in an existing {@code value}. */
  void overwrite(Steps steps) {
    slots.forEach(slot -> steps.add("", "$L", store(slot, steps)));
  }
}
