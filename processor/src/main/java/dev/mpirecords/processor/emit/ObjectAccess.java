package dev.mpirecords.processor.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.TypeName;
import dev.mpirecords.processor.model.FieldModel.Reach;
import dev.mpirecords.processor.model.StructModel;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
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
  private final boolean setsFields;

  ObjectAccess(StructModel model, List<Slot> slots) {
    this.model = model;
    this.slots = slots;
    setsFields = model.construction().arguments().isEmpty();
  }

  private static boolean needsSetter(Slot slot) {
    return slot.field().reach() == Reach.HANDLE || slot.field().isFinal();
  }

  private boolean isGuessed(Slot slot) {
    return model.construction().guessed().contains(slot.index());
  }

  List<FieldSpec> handles() {
    List<FieldSpec> handles = new ArrayList<>();
    for (Slot slot : slots) {
      if (slot.field().reach() == Reach.HANDLE) {
        handles.add(handle(slot.getter(), fieldHandle("getter", slot)));
      }
      if ((setsFields || model.isMutable() || isGuessed(slot)) && needsSetter(slot)) {
        handles.add(handle(slot.setter(), fieldHandle("setter", slot)));
      }
    }
    if (model.construction().isPrivate()) {
      CodeBlock parameters =
          arguments()
              .map(slot -> CodeBlock.of("$T.class", TypeExpressions.erasure(slot.type())))
              .collect(CodeBlock.joining(", "));
      handles.add(handle("CONSTRUCTOR", CodeBlock.of("constructor($L)", parameters)));
    }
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

  private static FieldSpec handle(String name, CodeBlock call) {
    return FieldSpec.builder(
            MethodHandle.class, name, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .initializer("ACCESS.$L", call)
        .build();
  }

  private Stream<Slot> arguments() {
    return model.construction().arguments().stream().map(slots::get);
  }

  /** The expression for a field of {@code value}. */
  CodeBlock read(Slot slot, Steps steps) {
    return switch (slot.field().reach()) {
      case ACCESSOR -> CodeBlock.of("value.$L()", slot.name());
      case DIRECT -> CodeBlock.of("value.$L", slot.name());
      case HANDLE -> {
        steps.guard();
        yield CodeBlock.of("($T) $L.invokeExact(value)", slot.type(), slot.getter());
      }
    };
  }

  /** Makes an object from the fields' locals, and returns it. */
  void construct(Steps steps) {
    TypeName type = model.identity().javaType();
    CodeBlock arguments =
        arguments().map(slot -> CodeBlock.of("$L", slot.local())).collect(CodeBlock.joining(",$W"));
    CodeBlock creation =
        model.construction().isPrivate()
            ? CodeBlock.of("($T) CONSTRUCTOR.invokeExact($L)", type, arguments)
            : CodeBlock.of("new $T($L)", type, arguments);
    if (!model.isRecord()) {
      steps.guard();
    }
    if (setsFields && !slots.isEmpty()) {
      steps.add("", "$T value = $L", type, creation);
      assign(steps);
    } else if (model.construction().guessed().isEmpty()) {
      steps.add("", "return $L", creation);
    } else {
      steps.add("", "$T value = $L", type, creation);
      slots.stream().filter(this::isGuessed).forEach(slot -> restore(slot, steps));
      steps.add("", "return value");
    }
  }

  /** Undoes a constructor such as {@code state = scramble(seed)}, but keeps a defensive copy. */
  private void restore(Slot slot, Steps steps) {
    if (slot.isPrimitive()) {
      steps.add("", "$L", store(slot, steps));
    } else {
      steps.add(
          "",
          "if (!$T.deepEquals($L, $L))$W$L",
          Objects.class,
          read(slot, steps),
          slot.local(),
          store(slot, steps));
    }
  }

  private static CodeBlock store(Slot slot, Steps steps) {
    if (!needsSetter(slot)) {
      return CodeBlock.of("value.$L = $L", slot.name(), slot.local());
    }
    steps.guard();
    return CodeBlock.of("$L.invokeExact(value, $L)", slot.setter(), slot.local());
  }

  /** Stores the fields' locals in {@code value}, and returns it. */
  void assign(Steps steps) {
    for (Slot slot : slots) {
      steps.add("", "$L", store(slot, steps));
    }
    steps.add("", "return value");
  }
}
