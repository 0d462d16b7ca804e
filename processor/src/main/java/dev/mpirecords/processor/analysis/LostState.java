package dev.mpirecords.processor.analysis;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Looks for signs that a class keeps state outside the fields that travel. */
final class LostState {
  /** Their only fields are a count of changes and cached views. */
  private static final Set<String> STATELESS =
      Set.of(
          "java.lang.Object",
          "java.lang.Number",
          "java.util.AbstractCollection",
          "java.util.AbstractList",
          "java.util.AbstractSequentialList",
          "java.util.AbstractSet",
          "java.util.AbstractQueue",
          "java.util.AbstractMap");

  private static final String SUPPRESS =
      " If nothing is lost, add @SuppressWarnings(\"" + Tag.LOST_STATE.label() + "\").";

  private final Compilation compilation;
  private final TypeElement type;
  private final List<TypeElement> lineage;

  LostState(Compilation compilation, TypeElement type) {
    this.compilation = compilation;
    this.type = type;
    lineage = compilation.lineageOf(type);
  }

  static boolean isStateless(TypeElement type) {
    return STATELESS.contains(type.getQualifiedName().toString());
  }

  /** A collection that would arrive without its members, since they lie in a transient field. */
  Optional<Refusal> ofCollection() {
    boolean writesItself = method("writeObject", "ObjectOutputStream") != null;
    return fields()
        .filter(field -> field.getModifiers().contains(Modifier.TRANSIENT))
        .filter(field -> writesItself || field.asType().getKind() == TypeKind.ARRAY)
        .findFirst()
        .map(
            field ->
                new Refusal(
                    Tag.INACCESSIBLE,
                    "is a collection that seems to keep its members in the transient field "
                        + field,
                    "Remove transient, or remove @MpiSerializable and give it a stand-in with @Via that holds the members."));
  }

  /** The warning for a class that is otherwise fine. */
  Optional<Refusal> warning(List<Property> sent, boolean hasAfterReceive) {
    if (Annotations.suppresses(type, Tag.LOST_STATE)) {
      return Optional.empty();
    }
    TypeMirror base = lineage.isEmpty() ? type.asType() : lineage.getLast().getSuperclass();
    if (base.getKind() == TypeKind.DECLARED
        && compilation.isCollectionOrMap(base)
        && !isStateless((TypeElement) compilation.types.asElement(base))) {
      return Optional.of(
          new Refusal(
              Tag.LOST_STATE,
              "extends " + compilation.types.erasure(base) + ", whose members do not travel",
              "Hold them in a field instead, or give the class a stand-in with @Via." + SUPPRESS));
    }
    List<String> left =
        fields()
            .filter(field -> sent.stream().noneMatch(each -> each.declaration().equals(field)))
            .map(field -> field.getSimpleName().toString())
            .toList();
    ExecutableElement custom = method("writeObject", "ObjectOutputStream");
    if (custom == null) {
      custom = method("writeExternal", "ObjectOutput");
    }
    if (custom == null && !hasAfterReceive) {
      custom = method("readObject", "ObjectInputStream");
    }
    if (custom == null || left.isEmpty() || Annotations.suppresses(custom, Tag.LOST_STATE)) {
      return Optional.empty();
    }
    return Optional.of(
        new Refusal(
            Tag.LOST_STATE,
            "has "
                + custom.getSimpleName()
                + ", which is never called, and "
                + left
                + " will not arrive",
            "Remove transient from what must travel, and rebuild the rest in a method marked @AfterReceive."
                + SUPPRESS));
  }

  private Stream<VariableElement> fields() {
    return lineage.stream()
        .flatMap(owner -> ElementFilter.fieldsIn(owner.getEnclosedElements()).stream())
        .filter(field -> !field.getModifiers().contains(Modifier.STATIC));
  }

  private @Nullable ExecutableElement method(String name, String stream) {
    return lineage.stream()
        .flatMap(owner -> ElementFilter.methodsIn(owner.getEnclosedElements()).stream())
        .filter(
            method ->
                method.getSimpleName().contentEquals(name)
                    && method.getParameters().size() == 1
                    && method.getParameters().getFirst().asType().toString().endsWith(stream))
        .findFirst()
        .orElse(null);
  }
}
