package dev.mpirecords.processor.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.mpirecords.processor.model.StructModel;
import dev.mpirecords.processor.model.WireType;
import dev.mpirecords.processor.model.WireType.Container;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Modifier;

/**
 * Writes the cursor of a fixed-size struct, which has a plain field for each of the struct's:
 *
 * <pre>{@code
 * public float mass;
 * public final Vec3Mpi.Cursor position = new Vec3Mpi.Cursor();
 *
 * public void read(MemorySegment memory, long offset) {
 *   this.mass = memory.get(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + MASS_OFFSET);
 *   this.position.read(memory, offset + POSITION_OFFSET);
 * }
 * }</pre>
 */
final class CursorEmitter {
  /** A field with such a name gets an underscore, since it would hide what the cursor uses. */
  private static final Pattern RESERVED =
      Pattern.compile("TYPE|MemorySegment|ValueLayout|Views|dev|java|.*_OFFSET");

  private final StructModel model;
  private final List<Slot> slots;
  private final ClassName cursorName;
  private final TypeSpec.Builder cursor;
  private final MethodSpec.Builder read = atOffset("read");
  private final MethodSpec.Builder write = atOffset("write");
  private boolean restoresArrays;

  CursorEmitter(StructModel model, List<Slot> slots) {
    this.model = model;
    this.slots = slots;
    cursorName = Objects.requireNonNull(model.cursors().get(model.identity().name()));
    cursor = TypeSpec.classBuilder(cursorName);
  }

  void addTo(TypeSpec.Builder type) {
    Set<String> names = new HashSet<>();
    slots.forEach(slot -> names.add(slot.name()));
    for (Slot slot : slots) {
      String name = slot.name();
      while (RESERVED.matcher(slot.name()).matches() && !names.add(name)) {
        name += "_";
      }
      addField(name, slot);
    }
    TypeName buffer = ParameterizedTypeName.get(Spi.MPI_BUFFER, model.identity().name());
    cursor
        .addJavadoc("Holds the fields of one element, between a load and a store.\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .superclass(Spi.CURSOR)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addStatement("super(TYPE)")
                .build())
        .addMethod(
            MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PRIVATE)
                .addParameter(buffer, "buffer")
                .addStatement("super(TYPE, buffer)")
                .build())
        .addMethod(read.build())
        .addMethod(write.build());
    type.addType(cursor.build())
        .addMethod(
            MethodSpec.methodBuilder("cursor")
                .addJavadoc("Gives a cursor over the elements of a buffer.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(cursorName)
                .addParameter(buffer, "buffer")
                .addStatement("return new $T(buffer)", cursorName)
                .build());
  }

  private void addField(String name, Slot slot) {
    String place = "offset + " + slot.offset();
    List<Container> levels = new ArrayList<>();
    WireType element = slot.field().wire().undeclared();
    for (; element instanceof Container level; element = level.element().undeclared()) {
      levels.add(level);
    }
    TypeName type = slot.type();
    // A type that an earlier release generated has no cursor, and is held as an object.
    ClassName part =
        element instanceof WireType.Named named && named.arguments().isEmpty()
            ? model.cursors().get(named.name())
            : null;
    if (part != null) {
      addParts(name, part, levels, place);
    } else if (type.isPrimitive()
        || (type.isBoxedPrimitive() && element instanceof WireType.BuiltIn)) {
      addPrimitive(name, slot, type.unbox(), place);
    } else if (!levels.isEmpty()
        && levels.getLast().kind() == Container.Kind.PRIMITIVE_ARRAY
        && levels.stream().noneMatch(level -> level.kind() == Container.Kind.LIST)) {
      addPrimitives(name, slot, levels, place);
    } else {
      cursor.addField(type, name, Modifier.PUBLIC);
      read.addStatement(
          "this.$L = $T.get(TYPE, $L, memory, $L, $S)",
          name,
          Spi.VIEWS,
          slot.index(),
          place,
          slot.path(model.identity()));
      addCheckedWrite(name, slot, place);
    }
  }

  private void addCheckedWrite(String name, Slot slot, String place) {
    write.addStatement(
        "$T.set(TYPE, $L, this.$L, memory, $L, $S)",
        Spi.VIEWS,
        slot.index(),
        name,
        place,
        slot.path(model.identity()));
  }

  private void addPrimitives(String name, Slot slot, List<Container> levels, String place) {
    TypeName element = innermost(slot.type());
    CodeBlock array = newArray(element, levels);
    addFinal(name, slot.type(), levels.size() > 1 ? kept(array) : array);
    if (levels.size() > 1 || element.equals(TypeName.BOOLEAN)) {
      read.addStatement(
          "readArray($L, this.$L, memory, $L, $S)",
          slot.index(),
          name,
          place,
          slot.path(model.identity()));
      addCheckedWrite(name, slot, place);
      return;
    }
    CodeBlock stored = CodeBlock.of("memory, $L, $L", Primitives.layout(element), place);
    int length = levels.getFirst().length();
    read.addStatement("$T.copy($L, this.$L, 0, $L)", Spi.SEGMENT, stored, name, length);
    write.addStatement("$T.copy(this.$L, 0, $L, $L)", Spi.SEGMENT, name, stored, length);
  }

  private void addPrimitive(String name, Slot slot, TypeName type, String place) {
    CodeBlock stored = Primitives.get(type, place);
    cursor.addField(type, name, Modifier.PUBLIC);
    read.addStatement(
        "this.$L = $L",
        name,
        type.equals(TypeName.BOOLEAN)
            ? CodeBlock.of("$T.toBoolean($L, $S)", Spi.VIEWS, stored, slot.path(model.identity()))
            : stored);
    write.addStatement("$L", Primitives.set(type, place, "this." + name));
  }

  private void addParts(String name, ClassName part, List<Container> levels, String place) {
    if (levels.isEmpty()) {
      addFinal(name, part, CodeBlock.of("new $T()", part));
      read.addStatement("this.$L.read(memory, $L)", name, place);
      write.addStatement("this.$L.write(memory, $L)", name, place);
      return;
    }
    TypeName type = part;
    for (int i = 0; i < levels.size(); i++) {
      type = ArrayTypeName.of(type);
    }
    addFinal(name, type, kept(CodeBlock.of("parts($L, $T::new)", newArray(part, levels), part)));
    read.addStatement("readParts(this.$L, memory, $L)", name, place);
    write.addStatement("writeParts(this.$L, memory, $L)", name, place);
  }

  /** Call it before adding the statement that reads into the array. */
  private CodeBlock kept(CodeBlock array) {
    if (!restoresArrays) {
      restoresArrays = true;
      read.addStatement("restoreArrays()");
    }
    return CodeBlock.of("keep($L)", array);
  }

  private void addFinal(String name, TypeName type, CodeBlock value) {
    cursor.addField(
        FieldSpec.builder(type, name, Modifier.PUBLIC, Modifier.FINAL).initializer(value).build());
  }

  private static CodeBlock newArray(TypeName element, List<Container> levels) {
    CodeBlock.Builder array = CodeBlock.builder().add("new $T", element);
    levels.forEach(level -> array.add("[$L]", level.length()));
    return array.build();
  }

  private static TypeName innermost(TypeName type) {
    return type instanceof ArrayTypeName array ? innermost(array.componentType()) : type;
  }

  private static MethodSpec.Builder atOffset(String name) {
    return Skeleton.override(name, Modifier.PUBLIC)
        .addParameter(Spi.SEGMENT, "memory")
        .addParameter(long.class, "offset");
  }
}
