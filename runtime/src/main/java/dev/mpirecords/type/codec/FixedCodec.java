package dev.mpirecords.type.codec;

import dev.mpirecords.type.layout.Shape;
import dev.mpirecords.type.memory.Staging;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A type whose values all have one layout. */
public abstract class FixedCodec<T> extends Codec<T> implements Framing<T> {
  private final Shape shape;
  private final long size;
  private final long extent;

  /** The layer that commits datatypes keeps its result here, to save a look-up per message. */
  public volatile @Nullable Object committed;

  protected FixedCodec(Shape shape) {
    this.shape = shape;
    size = shape.size();
    extent = shape.extent();
  }

  public final Shape shape() {
    return shape;
  }

  /** The bytes from one element to the next. */
  public final long stride(boolean gapFree) {
    return gapFree ? size : extent;
  }

  /** Writes a value in the type's own layout. */
  public abstract void write(T value, MemorySegment memory, long offset);

  public abstract T read(MemorySegment memory, long offset);

  /** Writes a value in the gap-free layout. */
  public void pack(T value, MemorySegment memory, long offset) {
    write(value, memory, offset);
  }

  public T unpack(MemorySegment memory, long offset) {
    return read(memory, offset);
  }

  @Override
  public final FixedCodec<T> fixed(String purpose) {
    return this;
  }

  @Override
  public final Framing<T> framing() {
    return this;
  }

  @Override
  public final FixedCodec<T> element() {
    return this;
  }

  @Override
  public final Kind kind() {
    return Kind.SINGLE;
  }

  @Override
  public final void store(T value, boolean gapFree, Sink sink) {
    Staging staging = Staging.acquire(extent);
    try {
      if (gapFree) {
        pack(value, staging.memory(), 0);
      } else {
        write(value, staging.memory(), 0);
      }
    } catch (RuntimeException | Error e) {
      staging.release();
      throw e;
    }
    sink.accept(staging, 1);
  }

  @Override
  public final T load(MemorySegment memory, long offset, long count, boolean gapFree) {
    return gapFree ? unpack(memory, offset) : read(memory, offset);
  }
}
