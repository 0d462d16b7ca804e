package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import dev.mpirecords.type.spi.CombineCode;

/** A generated {@code REDUCE}, which knows the layout of one type. */
public record FieldwiseOp<T>(MpiType<T> type, CombineCode code) implements Op<T> {
  /** Returns the type, unless it is not the one that this op was generated for. */
  public FixedCodec<T> checkFit(Codec<T> given) {
    if (!given.equals(type)) {
      throw new MpiUsageException(
          "The op is %s, but the type is %s. Use the TYPE and the REDUCE of one generated class."
              .formatted(this, given));
    }
    return given.fixed("REDUCE");
  }

  @Override
  public String toString() {
    return "the REDUCE of " + type;
  }
}
