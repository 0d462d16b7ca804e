package dev.mpirecords.type.codec;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Selection;
import dev.mpirecords.type.memory.Buffer;
import dev.mpirecords.type.memory.FieldSelection;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The implementation of every {@link MpiType}: what communication needs to know about one. */
public abstract non-sealed class Codec<T> implements MpiType<T> {
  private @Nullable MpiType<List<T>> list;

  public static <T> Codec<T> of(MpiType<T> type) {
    return (Codec<T>) Objects.requireNonNull(type, "type");
  }

  /** How a value becomes the elements of one message. */
  public abstract Framing<T> framing();

  /** The name that messages use, such as {@code List<Particle>}. */
  @Override
  public abstract String toString();

  /** This type as a fixed-size one, which {@code purpose} needs. */
  public FixedCodec<T> fixed(String purpose) {
    throw new MpiUsageException(
        purpose + " needs a fixed-size type, but " + this + " is variable-size.");
  }

  @Override
  public final MpiType<List<T>> list() {
    MpiType<List<T>> known = list;
    if (known == null) {
      known = new FixedListCodec<>(fixed("A list"));
      list = known;
    }
    return known;
  }

  @Override
  public final Selection<T> select(String... fields) {
    return FieldSelection.of(fixed("select").shape(), List.of(fields));
  }

  @Override
  public final MpiBuffer<T> allocate(long count) {
    return Buffer.allocate(fixed("A buffer"), count);
  }

  @Override
  public final MpiBuffer<T> wrap(MemorySegment segment) {
    return Buffer.over(fixed("A buffer"), segment);
  }
}
