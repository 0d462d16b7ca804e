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
