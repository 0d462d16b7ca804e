package dev.mpirecords.processor.model;

import com.palantir.javapoet.TypeName;

/**
 * One field that travels.
 *
 * @param levelsUp how many superclasses up it is declared
 */
public record FieldModel(
    String name, TypeName javaType, WireType wire, Reach reach, boolean isFinal, int levelsUp) {
  /** How generated code reads the field. */
  public enum Reach {
    ACCESSOR,
    DIRECT,
    HANDLE
  }
}
