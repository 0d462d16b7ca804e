package dev.mpirecords.processor.emit;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.processor.model.Identity;
import dev.mpirecords.processor.model.WireType;
import dev.mpirecords.processor.model.WireType.Container;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/**
 * Writes the view of a fixed-size struct, which has no methods but its fields':
 *
 * <pre>{@code
 * public float mass() { return memory.get(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + MASS_OFFSET); }
 * public void mass(float value) { ... }
 * public Vec3Mpi.View position() { return new Vec3Mpi.View(memory, offset + POSITION_OFFSET); }
 * public double weights(int i0) { ... }
 * }</pre>
 */
final class ViewEmitter {
  /** A field with one of these names gets an underscore, since every object has that method. */
  private static final Set<String> RESERVED =
      Set.of(
          "clone",
          "finalize",
          "getClass",
          "hashCode",
          "notify",
          "notifyAll",
          "toString",
          "wait",
          "yield");

  private final Identity identity;
  private final Struct layout;
  private final List<Slot> slots;
  private final ClassName viewName;
  private final TypeSpec.Builder view;

  ViewEmitter(Identity identity, Struct layout, List<Slot> slots) {
    this.identity = identity;
    this.layout = layout;
    this.slots = slots;
    viewName = viewOf(identity.generated());
    view = TypeSpec.classBuilder(viewName);
  }

  /** Nothing could name a class View of the unnamed package from inside a nested View. */
  private static ClassName viewOf(ClassName generated) {
    return generated.nestedClass(generated.equals(ClassName.get("", "ViewMpi")) ? "View_" : "View");
  }

  void addTo(TypeSpec.Builder type) {
    view.addJavadoc("Reads and writes the fields of one element in place.\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .addField(Spi.SEGMENT, "memory", Modifier.PRIVATE, Modifier.FINAL)
        .addField(long.class, "offset", Modifier.PRIVATE, Modifier.FINAL)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addModifiers(Modifier.PUBLIC)
                .addParameter(Spi.SEGMENT, "memory")
                .addParameter(long.class, "offset")
                .addCode("this.memory = memory;\nthis.offset = offset;\n")
                .build());
    Set<String> names = new HashSet<>(RESERVED);
    slots.forEach(slot -> names.add(slot.name()));
    for (Slot slot : slots) {
      String name = slot.name();
      while (RESERVED.contains(slot.name()) && !names.add(name)) {
        name += "_";
      }
      addWholeField(name, slot);
      addElements(name, slot);
    }
    type.addType(view.build())
        .addMethod(
            MethodSpec.methodBuilder("view")
                .addJavadoc("Gives a view of one element of a buffer.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                .returns(viewName)
                .addParameter(ParameterizedTypeName.get(Spi.MPI_BUFFER, identity.name()), "buffer")
                .addParameter(long.class, "index")
                .addStatement(
                    "return new $1T($2T.memoryOf(buffer, TYPE), $2T.offsetOf(buffer, index))",
                    viewName,
                    Spi.VIEWS)
                .build());
  }

  private void addWholeField(String name, Slot slot) {
    CodeBlock place = CodeBlock.of("offset + $L", slot.offset());
    if (!addInPlace(name, slot, slot.type(), slot.field().wire(), place, 0)) {
      view.addMethod(
          method(name, 0)
              .returns(slot.type())
              .addStatement(
                  "return $T.get(TYPE, $L, memory, $L, $S)",
                  Spi.VIEWS,
                  slot.index(),
                  place,
                  slot.path(identity))
              .build());
    }
    if (!slot.isPrimitive()) {
      view.addMethod(
          method(name, 0)
              .addParameter(slot.type(), "value")
              .addStatement(
                  "$T.set(TYPE, $L, value, memory, $L, $S)",
                  Spi.VIEWS,
                  slot.index(),
                  place,
                  slot.path(identity))
              .build());
    }
  }

  /** Adds indexed access to an array or list whose elements are primitives or have views. */
  private void addElements(String name, Slot slot) {
    Member member = layout.members().get(slot.index());
    CodeBlock.Builder place = CodeBlock.builder().add("offset + $L", slot.offset());
    long stride = member.shape().extent() * member.blockLength();
    WireType wire = slot.field().wire();
    TypeName type = slot.type();
    int depth = 0;
    while (wire instanceof Container container) {
      stride /= container.length();
      place.add(
          "$W+ $T.index(i$L, $L) * $L",
          Spi.VIEWS,
          depth++,
          container.length(),
          StructEmitter.literal(stride));
      wire = container.element();
      type = type instanceof ArrayTypeName array ? array.componentType() : elementOf(type);
    }
    if (depth > 0) {
      boolean holdsPrimitives = type.isBoxedPrimitive() && wire instanceof WireType.BuiltIn;
      addInPlace(name, slot, holdsPrimitives ? type.unbox() : type, wire, place.build(), depth);
    }
  }

  private static TypeName elementOf(TypeName list) {
    TypeName argument = ((ParameterizedTypeName) list).typeArguments().getFirst();
    return argument instanceof WildcardTypeName wildcard
        ? wildcard.upperBounds().getFirst()
        : argument;
  }

  /** Adds the methods that need no copy of the value, if its type has any. */
  private boolean addInPlace(
      String name, Slot slot, TypeName type, WireType wire, CodeBlock place, int indexes) {
    if (wire instanceof WireType.Named named && named.arguments().isEmpty()) {
      ClassName nested = viewOf(named.generated());
      view.addMethod(
          method(name, indexes)
              .returns(nested)
              .addStatement("return new $T(memory, $L)", nested, place)
              .build());
      return true;
    }
    if (!type.isPrimitive()) {
      return false;
    }
    CodeBlock stored = Primitives.get(type, place);
    CodeBlock read =
        type.equals(TypeName.BOOLEAN)
            ? CodeBlock.of("$T.toBoolean($L, $S)", Spi.VIEWS, stored, slot.path(identity))
            : stored;
    view.addMethod(method(name, indexes).returns(type).addStatement("return $L", read).build());
    view.addMethod(
        method(name, indexes)
            .addParameter(type, "value")
            .addStatement("$L", Primitives.set(type, place, "value"))
            .build());
    return true;
  }

  private static MethodSpec.Builder method(String name, int indexes) {
    MethodSpec.Builder method = MethodSpec.methodBuilder(name).addModifiers(Modifier.PUBLIC);
    for (int i = 0; i < indexes; i++) {
      method.addParameter(int.class, "i" + i);
    }
    return method;
  }
}
