package dev.mpirecords.processor.analysis;

import com.palantir.javapoet.TypeName;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.processor.model.WireType;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** Checks the {@code @MpiValue} of an enum. */
final class EnumValues {
  private EnumValues() {}

  /** The integer that the enum travels as, when code beside {@code reader} reads its value. */
  static Primitive shapeOf(Compilation compilation, TypeElement enumeration, TypeElement reader) {
    List<? extends Element> marked =
        enumeration.getEnclosedElements().stream()
            .filter(member -> Annotations.on(member).has("MpiValue"))
            .toList();
    if (marked.isEmpty()) {
      return Primitive.INT32;
    }
    if (marked.size() > 1) {
      throw refusal(enumeration, "has @MpiValue on all of " + marked, "Keep it on one member.");
    }
    Element member = marked.getFirst();
    TypeName type =
        TypeName.get(
            member instanceof ExecutableElement method ? method.getReturnType() : member.asType());
    WireType.BuiltIn unsigned = type.isPrimitive() ? BuiltIns.findUnsigned(type) : null;
    if (unsigned == null
        || member.getModifiers().contains(Modifier.STATIC)
        || (member instanceof ExecutableElement method && !method.getParameters().isEmpty())) {
      throw refusal(
          enumeration,
          "has @MpiValue on " + member + ", which is not an integer of each constant",
          "Put it on a byte, short, int or long field, or on a method with no parameters that returns one.");
    }
    if (!member.getModifiers().contains(Modifier.PUBLIC)
        && !compilation.moduleOf(enumeration).equals(compilation.moduleOf(reader))) {
      throw refusal(
          enumeration,
          "keeps its @MpiValue private to another module",
          "Mark the enum @MpiSerializable, or make that member public.");
    }
    WireType.BuiltIn integer =
        Annotations.on(member).has("Unsigned") ? unsigned : BuiltIns.find(type);
    return (Primitive) Objects.requireNonNull(Objects.requireNonNull(integer).shape());
  }

  private static Refusal refusal(TypeElement enumeration, String cause, String remedy) {
    return new Refusal(
        Tag.VALUE, "cannot travel, because " + enumeration.getSimpleName() + " " + cause, remedy);
  }
}
