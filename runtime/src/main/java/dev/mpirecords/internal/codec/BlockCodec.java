package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Struct;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array or list with a {@code @Length}, which is one block of its struct. */
final class BlockCodec<C> extends FixedCodec<C> {
  private final ElementSequence<C> run;
  private final int length;

  public BlockCodec(ElementSequence<C> run, int length) {
    super(new Struct("Block", List.of(run.element().asMember("elements").times(length)), false));
    this.run = run;
    this.length = length;
  }

  @Override
  public void put(C given, MemorySegment memory, long offset, boolean gapFree) {
    C value = run.snapshot(FieldError.requireValue(given));
    int actual = run.length(value);
    if (actual != length) {
      throw FieldError.wrongLength(actual, length);
    }
    run.put(value, length, memory, offset, gapFree);
  }

  @Override
  public C get(MemorySegment memory, long offset, boolean gapFree) {
    return run.get(length, memory, offset, gapFree);
  }

  @Override
  public C fill(@Nullable C target, MemorySegment memory, long offset, boolean gapFree) {
    if (target == null || !isMutable() || run.length(target) != length) {
      return get(memory, offset, gapFree);
    }
    run.fill(target, length, memory, offset, gapFree);
    return target;
  }

  @Override
  public boolean isMutable() {
    return run.isMutable();
  }

  @Override
  public Member asMember(String name) {
    return run.element().asMember(name).times(length);
  }

  @Override
  public FixedCodec<?> blockElement() {
    return run.element().blockElement();
  }

  @Override
  public Class<?> javaClass() {
    return run.javaClass();
  }

  @Override
  public boolean isArithmetic() {
    return run.element().isArithmetic();
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.line(path, "list of " + length);
    schema.part(path + "[]", run.element());
  }

  @Override
  public String toString() {
    return "@Length(" + length + ") " + run;
  }
}
