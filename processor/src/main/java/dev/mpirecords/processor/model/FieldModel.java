package dev.mpirecords.processor.model;

import com.palantir.javapoet.TypeName;

/**
 * One field that travels.
 *
 * @param levelsUp how many superclasses up it is declared
 * @param isCollection whether it is declared as a collection or a map, and has no stand-in
 */
public record FieldModel(
    String name,
    TypeName javaType,
    WireType wire,
    Reach reach,
    boolean isFinal,
    int levelsUp,
    boolean isCollection) {
  /** How generated code reads the field. */
  public enum Reach {
    ACCESSOR,
    DIRECT,
    HANDLE
  }
}
