package dev.mpirecords.type.spi;

import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Field;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.List;

/** Collects the fields of a struct, or the cases of a sealed type, in order. */
public final class Members {
  private final List<Field> fields = new ArrayList<>();

  Members() {}

  /** Adds a member, and returns the code for its values. */
  @SuppressWarnings("unchecked") // The processor has checked the type of the field.
  public <V> Code<V> add(String name, MpiType<?> type) {
    Codec<?> codec = Codec.of(type);
    fields.add(new Field(name, codec));
    return (Code<V>) codec.code();
  }

  List<Field> fields() {
    return List.copyOf(fields);
  }
}
