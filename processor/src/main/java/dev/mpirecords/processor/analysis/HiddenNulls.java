package dev.mpirecords.processor.analysis;

import dev.mpirecords.processor.model.WireType;
import dev.mpirecords.processor.model.WireType.Container;
import dev.mpirecords.processor.model.WireType.Container.Kind;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/**
 * Lets a container hold null where its source says so but the compiler does not pass that on: in
 * Kotlin's {@code List<String?>}, and in an inherited {@code List<@Nullable T>}. Such types were
 * released with the schema of a plain container, which they therefore keep.
 */
final class HiddenNulls {
  private HiddenNulls() {}

  static boolean arePossible(TypeElement owner, Property property) {
    Element declaring = property.declaration().getEnclosingElement();
    if (declaring instanceof TypeElement type && Annotations.isKotlin(type)) {
      return true;
    }
    boolean lost = property.levelsUp() > 0 && hasNullableParameter(property.declaration().asType());
    // The annotation may also stand in the extends clause of a generic class in between.
    TypeElement heir = owner;
    for (int level = 0; level < property.levelsUp(); level++) {
      DeclaredType parent = (DeclaredType) heir.getSuperclass();
      lost |= level > 0 && hasNullableParameter(parent);
      heir = (TypeElement) parent.asElement();
    }
    return lost;
  }

  private static boolean hasNullableParameter(TypeMirror type) {
    return switch (type.getKind()) {
      case TYPEVAR -> Annotations.on(type).hasAny("Nullable");
      case ARRAY -> hasNullableParameter(((ArrayType) type).getComponentType());
      case WILDCARD -> {
        TypeMirror bound = ((WildcardType) type).getExtendsBound();
        yield bound != null && hasNullableParameter(bound);
      }
      case DECLARED ->
          ((DeclaredType) type)
              .getTypeArguments().stream().anyMatch(HiddenNulls::hasNullableParameter);
      default -> false;
    };
  }

  /** The type itself unless it starts with a count, in whose place a marker can stand. */
  static WireType tolerate(WireType plain) {
    WireType ofNullables = ofNullables(plain);
    return ofNullables.equals(plain) ? plain : new WireType.NullTolerant(plain, ofNullables);
  }

  private static WireType ofNullables(WireType wire) {
    return switch (wire) {
      case WireType.DeclaredAs declared ->
          new WireType.DeclaredAs(ofNullables(declared.collection()), declared.declared());
      case WireType.Dictionary map ->
          new WireType.Dictionary(nullable(map.keys()), nullable(map.values()));
      case Container(Kind kind, WireType element, int length)
          when length == WireType.ANY_LENGTH
              && kind != Kind.PRIMITIVE_ARRAY
              && kind != Kind.OPTIONAL ->
          new Container(kind, nullable(element), length);
      default -> wire;
    };
  }

  private static WireType nullable(WireType wire) {
    return wire instanceof Container container && container.kind() == Kind.NULLABLE
        ? wire
        : new Container(Kind.NULLABLE, wire, WireType.ANY_LENGTH);
  }
}
