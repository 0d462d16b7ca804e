package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.type.spi.Code;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fixed-size record or class, whose code is generated. */
public final class StructCodec<T> extends FixedCodec<T> {
  private final List<Field> fields;
  private final Code<T> code;
  private final boolean mutable;
  private final boolean resolves;
  private final boolean plainRecord;

  public StructCodec(
      Class<?> javaClass,
      Struct struct,
      List<Field> fields,
      Code<T> code,
      boolean mutable,
      boolean resolves,
      boolean plainRecord) {
    super(javaClass, struct.name(), struct);
    this.fields = fields;
    this.code = code;
    this.mutable = mutable;
    this.resolves = resolves;
    this.plainRecord = plainRecord;
  }

  @Override
  public void put(T value, MemorySegment memory, long offset, boolean gapFree) {
    code.put(value, memory, offset, gapFree);
  }

  @Override
  public T get(MemorySegment memory, long offset, boolean gapFree) {
    return code.get(memory, offset, gapFree);
  }

  @Override
  public T fill(@Nullable T target, MemorySegment memory, long offset, boolean gapFree) {
    return code.fill(
        target != null && isSingleton(target) ? null : target, memory, offset, gapFree);
  }

  /** A singleton is what {@code readResolve} gives for a copy of it. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  boolean isSingleton(T value) {
    if (!resolves) {
      return false;
    }
    try (Scratch scratch = Scratch.borrow()) {
      MemorySegment copy = scratch.memory(stride(false));
      code.put(value, copy, 0, false);
      return code.get(copy, 0, false) == value;
    } catch (RuntimeException _) {
      // An object that is still to be filled need not be valid.
      return false;
    }
  }

  @Override
  public void writeTo(T value, Encoder encoder) {
    code.writeTo(value, encoder);
  }

  @Override
  public T readFrom(Decoder decoder) {
    return code.readFrom(decoder);
  }

  @Override
  public boolean isMutable() {
    return mutable;
  }

  @Override
  boolean isPlainRecord() {
    return plainRecord;
  }

  @Override
  public Code<T> code() {
    return resolves ? this : code;
  }

  @Override
  public List<Field> fields() {
    return fields;
  }

  @Override
  public void describe(String path, Schema schema) {
    String kind = ((Struct) shape()).packed() ? "packed struct" : "struct";
    schema.composite(path, kind, this);
  }
}
