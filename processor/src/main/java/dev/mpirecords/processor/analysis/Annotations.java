package dev.mpirecords.processor.analysis;

import dev.mpirecords.type.spi.Generated;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.AnnotatedConstruct;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import org.jspecify.annotations.Nullable;

/** Reads annotations as mirrors, which works alike for sources, class files and type uses. */
final class Annotations {
  private static final String PACKAGE = "dev.mpirecords.annotation.";

  private final List<AnnotationMirror> mirrors = new ArrayList<>();

  private Annotations() {}

  static Annotations on(AnnotatedConstruct... places) {
    Annotations found = new Annotations();
    for (AnnotatedConstruct place : places) {
      found.mirrors.addAll(place.getAnnotationMirrors());
    }
    return found;
  }

  static boolean isSerializable(Element element) {
    return on(element).has("MpiSerializable");
  }

  /** Whether this is a class of Kotlin, or the Java stub that kapt wrote for one. */
  static boolean isKotlin(TypeElement type) {
    return on(type).find("kotlin.Metadata") != null;
  }

  /** The nearest supertype that gives the option decides for a type that does not. */
  static boolean isShared(TypeElement type) {
    if (on(type).value("MpiSerializable", "shared") instanceof Boolean shared) {
      return shared;
    }
    return Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
        .filter(parent -> parent.getKind() == TypeKind.DECLARED)
        .anyMatch(parent -> isShared((TypeElement) ((DeclaredType) parent).asElement()));
  }

  /** Whether the warning is turned off on this element or on one around it. */
  static boolean suppresses(@Nullable Element element, Tag warning) {
    return element != null
        && (listOf(on(element).valueOf(SuppressWarnings.class.getName(), "value"), String.class)
                .contains(warning.label())
            || suppresses(element.getEnclosingElement(), warning));
  }

  /** Whether there is one of our annotations with this simple name. */
  boolean has(String name) {
    return find(PACKAGE + name) != null;
  }

  /** Whether there is an annotation with this simple name, from any library. */
  boolean hasAny(String name) {
    for (AnnotationMirror mirror : mirrors) {
      if (mirror.getAnnotationType().asElement().getSimpleName().contentEquals(name)) {
        return true;
      }
    }
    return false;
  }

  /** The value that was written for a member of one of our annotations. */
  @Nullable Object value(String name, String member) {
    return valueOf(PACKAGE + name, member);
  }

  private @Nullable Object valueOf(String qualifiedName, String member) {
    AnnotationMirror mirror = find(qualifiedName);
    if (mirror != null) {
      for (var entry : mirror.getElementValues().entrySet()) {
        if (entry.getKey().getSimpleName().contentEquals(member)) {
          return entry.getValue().getValue();
        }
      }
    }
    return null;
  }

  <V> List<V> values(String name, String member, Class<V> kind) {
    return listOf(value(name, member), kind);
  }

  /** The field order that a generated class has recorded. */
  List<String> generatedFields() {
    return listOf(valueOf(Generated.class.getName(), "fields"), String.class);
  }

  private static <V> List<V> listOf(@Nullable Object value, Class<V> kind) {
    List<V> values = new ArrayList<>();
    if (value != null) {
      for (Object item : value instanceof List<?> list ? list : List.of(value)) {
        Object plain = item instanceof AnnotationValue wrapped ? wrapped.getValue() : item;
        if (!kind.isInstance(plain)) {
          throw new Refusal(
              Tag.UNRESOLVED_TYPE,
              "has an annotation whose value cannot be resolved",
              "Use a constant that the compiler can find.");
        }
        values.add(kind.cast(plain));
      }
    }
    return values;
  }

  private @Nullable AnnotationMirror find(String qualifiedName) {
    for (AnnotationMirror mirror : mirrors) {
      if (mirror.getAnnotationType().asElement() instanceof TypeElement type
          && type.getQualifiedName().contentEquals(qualifiedName)) {
        return mirror;
      }
    }
    return null;
  }
}
