package dev.mpirecords.it.message;

import static dev.mpirecords.it.message.Ring.PARTICLE;
import static dev.mpirecords.it.support.Particle.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Unsigned;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.stream.IntStream;

/** Messages and layouts that break other bindings. */
interface MisfitMessageTests {
  @MpiSerializable
  record Tail(double wide, byte narrow) {}

  @MpiSerializable
  record Small(short a, byte b) {}

  @MpiSerializable
  record Holder(Small small, byte after, Tail tail) {}

  @MpiSerializable
  record Gap(int a, @Unsigned long b) {}

  @MpiSerializable
  record Nothing() {}

  @MpiSerializable
  record Flag(boolean raised) {}

  private static <T> void crossesAsListAndBuffer(
      Communicator world, Class<T> javaClass, List<T> values) {
    MpiType<T> type = MpiType.of(javaClass);
    try (MpiBuffer<T> buffer = type.allocate(values.size())) {
      if (world.rank() == 0) {
        world.send(type.list(), values, 1, 1);
        assertThat(world.receive(type.list(), 1, 1)).isEqualTo(values);
      } else {
        world.receive(buffer, 0, 1);
        assertThat(IntStream.range(0, values.size()).mapToObj(buffer::get).toList())
            .isEqualTo(values);
        world.send(buffer, 0, 1);
      }
    }
  }

  @MpiTest(ranks = 2)
  default void trailingPaddingDoesNotShiftLaterElements(Communicator world) {
    crossesAsListAndBuffer(
        world,
        Tail.class,
        IntStream.range(0, 3).mapToObj(i -> new Tail(i + 0.5, (byte) -i)).toList());
    crossesAsListAndBuffer(
        world,
        Holder.class,
        IntStream.range(1, 4)
            .mapToObj(
                i ->
                    new Holder(
                        new Small((short) i, (byte) (2 * i)),
                        (byte) (3 * i),
                        new Tail(i, (byte) i)))
            .toList());
  }

  @MpiTest(ranks = 2)
  default void aFragmentMayEndInsideAnElement(Communicator world) {
    crossesAsListAndBuffer(
        world,
        Gap.class,
        IntStream.range(0, 20_705).mapToObj(i -> new Gap(i, -0x0101010101L * i)).toList());
  }

  @MpiTest(ranks = 2)
  default void anEmptyRecordRoundTrips(Communicator world) {
    if (world.rank() == 0) {
      world.send(new Nothing(), 1, 1);
    } else {
      assertThat(world.receive(Nothing.class, 0, 1)).isEqualTo(new Nothing());
    }
  }

  @MpiTest(ranks = 2)
  default void aMessageThatIsTooLongTouchesNoMemoryAndTheNextOneArrives(Communicator world) {
    try (MpiBuffer<Long> memory = MpiType.LONG.allocate(1 << 17)) {
      if (world.rank() == 0) {
        memory.segment().fill((byte) 1);
        world.send(memory, 1, 1);
        world.send(memory, 1, 1);
        world.send(MpiType.LONG, 42L, 1, 1);
        return;
      }
      assertThatThrownBy(() -> world.receive(memory.slice(0, 8), 0, 1))
          .isInstanceOf(MpiMismatchException.class)
          .hasMessageContainingAll("1048576 bytes", "64 bytes");
      assertThat(memory.segment().toArray(ValueLayout.JAVA_LONG)).containsOnly(0L);
      assertThatThrownBy(() -> world.receiveAsync(MpiType.LONG, 0, 1).await())
          .isInstanceOf(MpiMismatchException.class)
          .hasMessageContainingAll("1048576 bytes", "8 bytes");
      assertThat(world.receive(MpiType.LONG, 0, 1)).isEqualTo(42L);
    }
  }

  @MpiTest(ranks = 2)
  default void aPartialElementIsRefusedWithBothSizes(Communicator world) {
    if (world.rank() == 0) {
      for (int i = 0; i < 3; i++) {
        world.send(MpiBuffer.of(new byte[20]), 1, 7);
      }
      return;
    }
    for (Runnable receive :
        List.<Runnable>of(
            () -> world.receive(MpiType.DOUBLE, 0, 7),
            () -> world.receive(MpiType.DOUBLE.list(), 0, 7),
            () -> world.receive(MpiBuffer.of(new double[9]), 0, 7))) {
      assertThatThrownBy(receive::run)
          .isInstanceOf(MpiMismatchException.class)
          .hasMessageContainingAll("rank 1 received 20 bytes from rank 0 (tag 7)", "is 8 bytes");
    }
  }

  @MpiTest(ranks = 2)
  default void aBooleanOfTwoNamesTheFieldAndTheValue(Communicator world) {
    if (world.rank() == 0) {
      world.send(MpiBuffer.of(new byte[] {2}), 1, 1);
    } else {
      assertThatThrownBy(() -> world.receive(Flag.class, 0, 1))
          .isInstanceOf(MpiValueException.class)
          .hasMessageContainingAll("raised", "2");
    }
  }

  @MpiTest(ranks = 2)
  default void aBadValueIsRefusedBeforeAnythingIsSent(Communicator world) {
    if (world.rank() == 0) {
      List<Particle> broken = List.of(numbered(1), new Particle(2, null, null, 0, (byte) 0));
      assertThatThrownBy(() -> world.send(PARTICLE.list(), broken, 1, 1))
          .isInstanceOf(MpiValueException.class)
          .hasMessageContaining("position");
      world.send(PARTICLE.list(), List.of(numbered(3)), 1, 1);
    } else {
      assertThat(world.receive(PARTICLE.list(), 0, 1)).containsExactly(numbered(3));
    }
  }

  @MpiTest(ranks = 1)
  default void closedAndReadOnlyMemoryNeverReachesMpi(Communicator world) {
    MpiBuffer<Integer> buffer = MpiType.INT.allocate(4);
    MpiBuffer<Integer> readOnly = MpiType.INT.wrap(buffer.segment().asReadOnly());
    MpiBuffer<Integer> slice = buffer.slice(1, 2);
    assertThatThrownBy(() -> world.receive(readOnly, 0, 1))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("read-only");
    buffer.close();
    for (MpiBuffer<Integer> gone : List.of(buffer, slice, readOnly)) {
      assertThatThrownBy(() -> world.send(gone, 0, 1))
          .isInstanceOf(MpiUsageException.class)
          .hasMessageContaining("closed");
    }
  }
}
