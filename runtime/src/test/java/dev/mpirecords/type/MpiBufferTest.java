package dev.mpirecords.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.error.MpiUsageException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class MpiBufferTest {
  @Test
  void aBufferOverAnArraySharesItsElements() {
    double[] values = {1, 2, 3, 4};
    MpiBuffer<Double> buffer = MpiBuffer.of(values);
    buffer.slice(1, 2).set(1, 9.0);
    buffer.slice(0, 3).copyTo(buffer.slice(1, 3));
    assertThat(values).containsExactly(1, 1, 2, 9);
  }

  @Test
  void booleansMoveBetweenAnArrayAndNativeMemory() {
    boolean[] flags = {false, true, false};
    try (MpiBuffer<Boolean> copy = MpiType.BOOLEAN.allocate(2)) {
      MpiBuffer.of(flags).slice(1, 2).copyTo(copy);
      assertThat(copy.segment().toArray(ValueLayout.JAVA_BYTE)).containsExactly(1, 0);
      copy.copyTo(MpiBuffer.of(flags));
    }
    MpiBuffer.of(flags).slice(2, 1).set(0, true);
    assertThat(flags).containsExactly(true, false, true);
  }

  @Test
  void unboxedAccessReachesTheSameElementsAsTheArray() {
    boolean[] flags = {true, false};
    byte[] bytes = {1, 0};
    short[] shorts = {2, 0};
    char[] chars = {'a', 0};
    int[] ints = {3, 0};
    long[] longs = {4, 0};
    float[] floats = {5, 0};
    double[] doubles = {0, 6, 0};
    MpiBuffer.of(flags).setBoolean(1, MpiBuffer.of(flags).getBoolean(0));
    MpiBuffer.of(bytes).setByte(1, MpiBuffer.of(bytes).getByte(0));
    MpiBuffer.of(shorts).setShort(1, MpiBuffer.of(shorts).getShort(0));
    MpiBuffer.of(chars).setChar(1, MpiBuffer.of(chars).getChar(0));
    MpiBuffer.of(ints).setInt(1, MpiBuffer.of(ints).getInt(0));
    MpiBuffer.of(longs).setLong(1, MpiBuffer.of(longs).getLong(0));
    MpiBuffer.of(floats).setFloat(1, MpiBuffer.of(floats).getFloat(0));
    MpiBuffer<Double> tail = MpiBuffer.of(doubles).slice(1, 2);
    tail.setDouble(1, tail.getDouble(0));
    assertThat(
            new Object[] {
              flags[1], bytes[1], shorts[1], chars[1], ints[1], longs[1], floats[1], doubles[2]
            })
        .containsExactly(true, (byte) 1, (short) 2, 'a', 3, 4L, 5f, 6d);
  }

  @Test
  void unboxedAccessRefusesAnotherPrimitiveABadIndexAndAClosedBuffer() {
    MpiBuffer<Long> longs = MpiType.UNSIGNED_LONG.allocate(2);
    longs.setLong(1, -1);
    assertThat(longs.get(1)).isEqualTo(-1);
    assertThatThrownBy(() -> longs.getDouble(0)).hasMessageContaining("holds no double");
    assertThatThrownBy(() -> longs.setLong(2, 0)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> MpiType.LONG.wrap(longs.segment().asReadOnly()).setLong(0, 0))
        .hasMessageContaining("read-only");
    longs.close();
    assertThatThrownBy(() -> longs.getLong(0)).hasMessageContaining("is closed");
  }

  @Test
  void wrongSizesAreRefused() {
    assertThatThrownBy(() -> MpiType.INT.allocate(-1)).isInstanceOf(MpiUsageException.class);
    assertThatThrownBy(() -> MpiType.INT.allocate(Long.MAX_VALUE))
        .isInstanceOf(MpiUsageException.class);
    assertThatThrownBy(() -> MpiType.INT.wrap(MemorySegment.ofArray(new byte[6])))
        .hasMessageContainingAll("6 bytes", "4 bytes each");
    assertThatThrownBy(() -> MpiType.STRING.allocate(1))
        .hasMessageContaining("String is variable-size");
    MpiBuffer<Integer> two = MpiBuffer.of(new int[2]);
    assertThatThrownBy(() -> two.get(2)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> two.slice(1, 2)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> two.copyTo(two.slice(0, 1))).hasMessageContaining("does not fit");
  }

  @Test
  void copyingChecksTheTypeAndNotOnlyTheClass() {
    try (MpiBuffer<Integer> unsigned = MpiType.UNSIGNED_INT.allocate(1)) {
      assertThatThrownBy(() -> MpiBuffer.of(new int[1]).copyTo(unsigned))
          .isInstanceOf(MpiUsageException.class)
          .hasMessageContainingAll("buffer of int", "unsigned int");
    }
  }

  @Test
  void onlyTheOwnerFreesAndNothingIsUsedAfterwards() {
    MpiBuffer<Long> buffer = MpiType.LONG.allocate(2);
    MpiBuffer<Long> slice = buffer.slice(1, 1);
    slice.close();
    assertThat(buffer.get(1)).isZero();
    buffer.close();
    buffer.close();
    assertThatThrownBy(() -> slice.get(0))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("closed");
    assertThatThrownBy(() -> buffer.set(0, 1L))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("closed");
  }

  @Test
  void readOnlyMemoryIsNotWritten() {
    MpiBuffer<Integer> buffer = MpiType.INT.wrap(MemorySegment.ofArray(new int[] {5}).asReadOnly());
    assertThat(buffer.get(0)).isEqualTo(5);
    assertThatThrownBy(() -> buffer.set(0, 1))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("read-only");
  }

  @Test
  void anotherThreadsConfinedMemoryIsNotBlamedOnTheValue() throws Exception {
    try (Arena arena = Arena.ofConfined()) {
      MpiBuffer<Integer> buffer = MpiType.INT.wrap(arena.allocate(4));
      FutureTask<Integer> read = new FutureTask<>(() -> buffer.get(0));
      Thread.ofPlatform().start(read).join();
      assertThat(read.exceptionNow())
          .isInstanceOf(MpiUsageException.class)
          .hasMessageContaining("confined");
    }
  }
}
