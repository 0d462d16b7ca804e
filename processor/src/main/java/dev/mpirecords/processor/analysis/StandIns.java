package dev.mpirecords.processor.analysis;

import com.palantir.javapoet.TypeName;
import dev.mpirecords.processor.model.WireType;
import dev.mpirecords.processor.model.WireType.Conversion;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Finds, by their signatures, the two conversions of a stand-in that {@code @Via} names. */
final class StandIns {
  private final Compilation compilation;
  private final TypeMirror standIn;
  private final TypeElement element;
  private final List<ExecutableElement> members = new ArrayList<>();

  StandIns(Compilation compilation, TypeElement host, TypeMirror standIn) {
    this.compilation = compilation;
    this.standIn = standIn;
    if (!(standIn instanceof DeclaredType declared
        && declared.asElement() instanceof TypeElement type
        && Annotations.isSerializable(type)
        && type.getTypeParameters().isEmpty())) {
      throw new Refusal(
          Tag.VIA,
          "has the stand-in " + standIn + ", which is generic or not annotated",
          "Name a class with no type parameters that is marked @MpiSerializable.");
    }
    if (Annotations.isShared(type)) {
      throw new Refusal(
          Tag.SHARED,
          "has the shared stand-in " + standIn + ", but a stand-in is made anew for each reference",
          "Remove shared from the stand-in, or hold the field in a shared class.");
    }
    element = type;
    for (Element member : type.getEnclosedElements()) {
      if (member instanceof ExecutableElement method
          && compilation.isVisibleMember(method, host)
          && method.getThrownTypes().isEmpty()
          && !isToString(method)) {
        members.add(method);
      }
    }
  }

  /** Every record has this, and it does not give back the string that a stand-in was made from. */
  private static boolean isToString(ExecutableElement method) {
    return method.getSimpleName().contentEquals("toString") && method.getParameters().isEmpty();
  }

  TypeElement element() {
    return element;
  }

  /** Whether the stand-in is meant for this type rather than for its elements. */
  boolean mention(TypeMirror type) {
    return members.stream().anyMatch(member -> converts(member, type, standIn))
        && members.stream().anyMatch(member -> converts(member, standIn, type));
  }

  WireType convert(TypeMirror type, WireType.Named named) {
    return new WireType.Converted(
        named, TypeName.get(type), only(type, standIn), only(standIn, type));
  }

  private Conversion only(TypeMirror from, TypeMirror to) {
    List<ExecutableElement> found =
        members.stream().filter(member -> converts(member, from, to)).toList();
    // A static factory often stands beside the constructor that it calls.
    List<ExecutableElement> methods =
        found.stream().filter(member -> member.getKind() == ElementKind.METHOD).toList();
    if (methods.size() > 1) {
      throw new Refusal(
          Tag.VIA,
          "has the stand-in "
              + standIn
              + ", in which "
              + methods
              + " all turn "
              + from
              + " into "
              + to,
          "Keep one of them, or make the others private.");
    }
    if (methods.isEmpty()) {
      return new Conversion("new", false);
    }
    ExecutableElement method = methods.getFirst();
    return new Conversion(
        method.getSimpleName().toString(), !method.getModifiers().contains(Modifier.STATIC));
  }

  private boolean converts(ExecutableElement member, TypeMirror from, TypeMirror to) {
    boolean isConstructor = member.getKind() == ElementKind.CONSTRUCTOR;
    boolean onInstance = !isConstructor && !member.getModifiers().contains(Modifier.STATIC);
    if (member.getParameters().size() != (onInstance ? 0 : 1)) {
      return false;
    }
    TypeMirror taken = onInstance ? standIn : member.getParameters().getFirst().asType();
    TypeMirror given = isConstructor ? standIn : member.getReturnType();
    return given.getKind() != TypeKind.VOID
        && compilation.sameErasure(taken, from)
        && compilation.sameErasure(given, to)
        && compilation.types.isAssignable(from, taken)
        && compilation.types.isAssignable(given, to);
  }

  static Refusal cannotConvert(TypeMirror standIn, TypeName type) {
    return new Refusal(
        Tag.VIA,
        "has the stand-in " + standIn + ", which does not convert from and to " + type,
        "Give the stand-in a constructor or static method that takes one, and a method with no"
            + " parameters that returns one. Neither may be private or have a throws clause.");
  }
}
