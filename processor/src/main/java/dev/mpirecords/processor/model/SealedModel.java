package dev.mpirecords.processor.model;

import java.util.List;

/**
 * A sealed interface or class.
 *
 * @param nested the cases with no annotation, whose code lies inside this type's generated class
 */
public record SealedModel(Identity identity, List<Case> cases, List<StructModel> nested)
    implements TypeModel {
  /** One permitted class. */
  public record Case(String name, WireType wire) {}
}
