package dev.mpirecords.processor.model;

import dev.mpirecords.internal.layout.Struct;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record or class.
 *
 * @param layout null unless the form is {@link Form#FIXED}
 * @param reductions one for each field, or none if there is no {@code REDUCE}
 */
public record StructModel(
    Identity identity,
    Form form,
    boolean isRecord,
    boolean packed,
    List<FieldModel> fields,
    Construction construction,
    @Nullable Struct layout,
    List<FieldReduction> reductions)
    implements TypeModel {
  /** What is known about the size of a value. */
  public enum Form {
    FIXED,
    VARIABLE,
    /** The type arguments decide. */
    OPEN
  }

  /** Whether an existing object can be overwritten. */
  public boolean isMutable() {
    return !isRecord && form != Form.VARIABLE && fields.stream().noneMatch(FieldModel::isFinal);
  }
}
