package dev.mpirecords.processor.model;

import com.palantir.javapoet.TypeName;

/**
 * One field that travels.
 *
 * @param levelsUp how many superclasses up it is declared
 */
public record FieldModel(
    String name, TypeName javaType, WireType wire, Reach reach, boolean isFinal, int levelsUp) {
  /** Whether it travels as its members alone, which a user's own collection class does not. */
  public boolean isCollection() {
    return switch (present().undeclared()) {
      case WireType.Container container ->
          switch (container.kind()) {
            case LIST, COLLECTION, SET -> true;
            default -> false;
          };
      case WireType.Dictionary _ -> true;
      default -> false;
    };
  }

  /** How a value other than null travels. */
  public WireType present() {
    return wire instanceof WireType.Container container
            && container.kind() == WireType.Container.Kind.NULLABLE
        ? container.element()
        : wire;
  }

  /** How generated code reads the field. */
  public enum Reach {
    ACCESSOR,
    DIRECT,
    HANDLE
  }
}
