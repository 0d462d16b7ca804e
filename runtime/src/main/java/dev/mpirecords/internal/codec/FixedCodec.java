package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Shape;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A type whose values all have one layout. */
public abstract class FixedCodec<T> extends Codec<T> implements Framing<T> {
  private final Shape shape;
  private final long size;
  private final long extent;

  /** The type's entry in the datatype cache, kept here to save a look-up per message. */
  public volatile @Nullable Object datatype;

  FixedCodec(@Nullable Class<?> javaClass, String name, Shape shape) {
    super(javaClass, name);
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

  /** How a field of this type lies in a struct. */
  public Member asMember(String name) {
    return new Member(name, shape);
  }

  /** The type of one element of {@link #asMember}. */
  public FixedCodec<?> blockElement() {
    return this;
  }

  /** Whether each primitive stands for itself, unlike an enum's code or half of a UUID. */
  public boolean isArithmetic() {
    List<Field> fields = fields();
    for (int i = 0; i < fields.size(); i++) {
      if (!((FixedCodec<?>) fields.get(i).type()).isArithmetic()) {
        return false;
      }
    }
    return true;
  }

  /** Whether {@link #fill} changes the object that it is given. */
  public boolean isMutable() {
    return false;
  }

  /**
   * Whether {@link #fill} must leave this object alone, although others of its class can change.
   */
  boolean isSingleton(T value) {
    return false;
  }

  /** Whether this is a record that its constructor alone rebuilds, with no callback. */
  boolean isPlainRecord() {
    return false;
  }

  /** Writes a value in the type's own layout. A bad value may be left half-written. */
  public final void write(T value, MemorySegment memory, long offset) {
    write(value, memory, offset, false);
  }

  public final T read(MemorySegment memory, long offset) {
    return load(memory, offset, 1, false);
  }

  public final void write(T value, MemorySegment memory, long offset, boolean gapFree) {
    try {
      put(value, memory, offset, gapFree);
    } catch (RuntimeException e) {
      throw FieldError.report(e, this);
    }
  }

  /** Writes a value in the type's own layout, or nothing if it is bad. Errors start at root. */
  public final void replace(T value, MemorySegment memory, long offset, Object root) {
    try (Scratch scratch = Scratch.borrow()) {
      MemorySegment element = scratch.memory(extent);
      if (size < extent) {
        element.asSlice(0, extent).fill((byte) 0);
      }
      try {
        put(value, element, 0, false);
      } catch (RuntimeException e) {
        throw FieldError.report(e, root);
      }
      MemorySegment.copy(element, 0, memory, offset, extent);
    }
  }

  @Override
  public void writeTo(T value, Encoder encoder) {
    Output output = (Output) encoder;
    long offset = output.reserve(size);
    put(value, output.reserved(), offset, true);
    output.commit();
  }

  @Override
  public T readFrom(Decoder decoder) {
    Input input = (Input) decoder;
    long offset = input.take(size);
    return get(input.taken(), offset, true);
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
      write(value, staging.memory(), 0, gapFree);
    } catch (RuntimeException | Error e) {
      staging.release();
      throw e;
    }
    sink.accept(staging, 1);
  }

  @Override
  public final T load(MemorySegment memory, long offset, long count, boolean gapFree) {
    try {
      return get(memory, offset, gapFree);
    } catch (RuntimeException e) {
      throw FieldError.report(e, this);
    }
  }

  @Override
  public final long capacityOf(T target) {
    Objects.requireNonNull(target, "target");
    if (!isMutable()) {
      throw cannotLoadInto();
    }
    if (target.getClass() != javaClass()) {
      throw new MpiUsageException(
          "A message of "
              + this
              + " cannot be received into its subclass "
              + target.getClass().getName()
              + ". Use the type of that class.");
    }
    if (isSingleton(target)) {
      throw new MpiUsageException(
          "A message cannot be received into a "
              + this
              + " that its readResolve gives out, since others hold it too. Receive a new value instead.");
    }
    return 1;
  }

  @Override
  public final void loadInto(
      T target, MemorySegment memory, long offset, long count, boolean gapFree) {
    if (count > capacityOf(target)) {
      throw ElementSequence.tooMany(count, 1, this);
    }
    try {
      if (count > 0) {
        fill(target, memory, offset, gapFree);
      }
    } catch (RuntimeException e) {
      throw FieldError.report(e, this);
    }
  }
}
