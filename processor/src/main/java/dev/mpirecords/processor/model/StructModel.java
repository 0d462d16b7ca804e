package dev.mpirecords.processor.model;

import com.palantir.javapoet.ClassName;
import dev.mpirecords.internal.layout.Struct;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record or class.
 *
 * @param layout null unless the form is {@link Form#FIXED}
 * @param reductions one for each field, or none if there is no {@code REDUCE}
 * @param cursors the cursor classes of a fixed-size type and of the structs in its fields
 */
public record StructModel(
    Identity identity,
    Form form,
    boolean isRecord,
    boolean packed,
    List<FieldModel> fields,
    Construction construction,
    Arrival arrival,
    @Nullable Struct layout,
    List<FieldReduction> reductions,
    Map<ClassName, ClassName> cursors)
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
