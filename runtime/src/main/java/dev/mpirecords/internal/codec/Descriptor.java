package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.StructDescriptor;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The public face of a struct's layout. */
public record Descriptor(Struct struct, List<Field> fields) implements StructDescriptor {
  static Descriptor of(FixedCodec<?> type) {
    if (type.shape() instanceof Struct struct) {
      return new Descriptor(struct, type.fields());
    }
    throw new MpiUsageException(
        type
            + " is one of MPI's predefined types, so it has no struct descriptor."
            + " Ask a fixed-size record or class for one.");
  }

  @Override
  public int[] blockLengths() {
    return struct.members().stream().mapToInt(Member::blockLength).toArray();
  }

  @Override
  public long[] displacements() {
    return struct.displacements();
  }

  @Override
  public List<String> memberNames() {
    return fields.stream().map(Field::name).toList();
  }

  @Override
  public List<MpiType<?>> memberTypes() {
    return fields.stream()
        .<MpiType<?>>map(field -> field.type().fixed("A struct").blockElement())
        .toList();
  }

  @Override
  public long extent() {
    return struct.extent();
  }

  @Override
  public long size() {
    return struct.size();
  }

  @Override
  public int alignment() {
    return struct.alignment();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Descriptor descriptor && struct.equals(descriptor.struct);
  }

  @Override
  public int hashCode() {
    return struct.hashCode();
  }

  @Override
  public String toString() {
    StringJoiner text =
        new StringJoiner(", ", struct + " {", "}, extent " + extent() + ", size " + size());
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      text.add(field.type() + " " + field.name() + " at " + struct.displacement(i));
    }
    return text.toString();
  }
}
