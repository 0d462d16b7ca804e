package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Struct;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array or list with a {@code @Length}, which is one block of its struct. */
final class BlockCodec<C> extends FixedCodec<C> {
  private final ElementSequence<C> sequence;
  private final int length;

  BlockCodec(ElementSequence<C> sequence, int length) {
    super(
        sequence.javaClass,
        "@Length(" + length + ") " + sequence.name,
        new Struct("Block", List.of(sequence.element.asMember("elements").times(length)), false));
    this.sequence = sequence;
    this.length = length;
  }

  @Override
  public void put(C given, MemorySegment memory, long offset, boolean gapFree) {
    C value = sequence.snapshot(Require.value(given));
    int actual = sequence.length(value);
    if (actual != length) {
      throw FieldError.wrongLength(actual, length);
    }
    sequence.put(value, length, memory, offset, gapFree);
  }

  @Override
  public C get(MemorySegment memory, long offset, boolean gapFree) {
    return sequence.get(length, memory, offset, gapFree);
  }

  @Override
  public C fill(@Nullable C target, MemorySegment memory, long offset, boolean gapFree) {
    if (target == null || !isMutable() || sequence.length(target) != length) {
      return get(memory, offset, gapFree);
    }
    sequence.fill(target, length, memory, offset, gapFree);
    return target;
  }

  @Override
  public boolean isMutable() {
    return sequence.isMutable();
  }

  @Override
  public Member asMember(String name) {
    return sequence.element.asMember(name).times(length);
  }

  @Override
  public FixedCodec<?> blockElement() {
    return sequence.element.blockElement();
  }

  @Override
  public boolean isArithmetic() {
    return sequence.element.isArithmetic();
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.line(path, "list of " + length);
    schema.part(path + "[]", sequence.element);
  }
}
