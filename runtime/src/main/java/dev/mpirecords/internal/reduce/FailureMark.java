package dev.mpirecords.internal.reduce;

import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Shape;
import dev.mpirecords.internal.layout.Struct;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Tells other ranks that an op has thrown. A callback cannot fail a reduction, and a second
 * collective would shut out C ranks and the async forms. So the failed element's first eight bytes
 * of data are overwritten with a reserved value, which every later combination passes on.
 */
final class FailureMark {
  static final int BYTES = Long.BYTES;

  /** Read as a double, a signalling NaN, which no arithmetic produces. */
  private static final long VALUE = 0xfff4_9d3b_c6e1_57a9L;

  private final long[] offsets = new long[BYTES];

  /** Takes a shape with at least {@link #BYTES} of data. */
  FailureMark(Shape shape) {
    locate(shape, 0, 0);
  }

  /** Skips padding, which does not travel. Returns how many offsets are known. */
  private int locate(Shape shape, long start, int known) {
    int found = known;
    switch (shape) {
      case Primitive primitive -> {
        for (int i = 0; i < primitive.size() && found < BYTES; i++) {
          offsets[found++] = start + i;
        }
      }
      case Struct struct -> {
        for (int m = 0; m < struct.members().size() && found < BYTES; m++) {
          Shape member = struct.members().get(m).shape();
          int length = Math.min(struct.members().get(m).blockLength(), BYTES);
          for (int i = 0; i < length; i++) {
            found = locate(member, start + struct.displacement(m) + i * member.extent(), found);
          }
        }
      }
    }
    return found;
  }

  void put(MemorySegment memory, long element) {
    for (int i = 0; i < BYTES; i++) {
      memory.set(ValueLayout.JAVA_BYTE, element + offsets[i], byteAt(i));
    }
  }

  boolean isOn(MemorySegment memory, long element) {
    for (int i = 0; i < BYTES; i++) {
      if (memory.get(ValueLayout.JAVA_BYTE, element + offsets[i]) != byteAt(i)) {
        return false;
      }
    }
    return true;
  }

  private static byte byteAt(int index) {
    return (byte) (VALUE >>> (index * Byte.SIZE));
  }
}
