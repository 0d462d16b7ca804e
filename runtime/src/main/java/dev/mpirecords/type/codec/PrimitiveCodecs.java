package dev.mpirecords.type.codec;

import dev.mpirecords.type.layout.Primitive;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** The types of Java's primitives. */
public final class PrimitiveCodecs {
  public static final FixedCodec<Integer> INT =
      new FixedCodec<>(Primitive.INT32) {
        @Override
        public void write(Integer value, MemorySegment memory, long offset) {
          memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset, value);
        }

        @Override
        public Integer read(MemorySegment memory, long offset) {
          return memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset);
        }

        @Override
        public String toString() {
          return "int";
        }
      };

  public static final FixedCodec<Long> LONG =
      new FixedCodec<>(Primitive.INT64) {
        @Override
        public void write(Long value, MemorySegment memory, long offset) {
          memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset, value);
        }

        @Override
        public Long read(MemorySegment memory, long offset) {
          return memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset);
        }

        @Override
        public String toString() {
          return "long";
        }
      };

  public static final FixedCodec<Double> DOUBLE =
      new FixedCodec<>(Primitive.DOUBLE) {
        @Override
        public void write(Double value, MemorySegment memory, long offset) {
          memory.set(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset, value);
        }

        @Override
        public Double read(MemorySegment memory, long offset) {
          return memory.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset);
        }

        @Override
        public String toString() {
          return "double";
        }
      };

  private PrimitiveCodecs() {}
}
