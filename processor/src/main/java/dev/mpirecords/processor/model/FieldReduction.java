package dev.mpirecords.processor.model;

import com.palantir.javapoet.ClassName;
import dev.mpirecords.annotation.Reduction;

/** How {@code REDUCE} combines one field. */
public sealed interface FieldReduction {
  /** Every primitive in the field, by its {@code @Reduce}. */
  record Throughout(Reduction reduction) implements FieldReduction {}

  /** Each element, by the {@code REDUCE} of its type's generated class. */
  record Delegated(ClassName generated) implements FieldReduction {}
}
