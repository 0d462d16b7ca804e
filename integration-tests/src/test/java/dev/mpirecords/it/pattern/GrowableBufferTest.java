package dev.mpirecords.it.pattern;

import static dev.mpirecords.it.pattern.Cases.PARTICLE;
import static dev.mpirecords.it.pattern.Cases.contents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.it.support.Vec3;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.GrowableBuffer;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class GrowableBufferTest {
  private static final Particle ZERO =
      new Particle(0, new Vec3(0, 0, 0), new Vec3(0, 0, 0), 0, (byte) 0);

  @Test
  @Tag("once")
  void itBehavesLikeAList() {
    Random random = new Random(1);
    List<Particle> model = new ArrayList<>();
    try (GrowableBuffer<Particle> buffer = PARTICLE.growable()) {
      for (int step = 1; step < 1500; step++) {
        int index = random.nextInt(model.size() + 1);
        int choice = index == model.size() ? 0 : random.nextInt(8);
        if (step % 700 == 0) {
          buffer.clear();
          model.clear();
        } else if (choice < 4) {
          buffer.add(Particle.numbered(step));
          model.add(Particle.numbered(step));
        } else if (choice == 4) {
          assertThat(buffer.extend(index % 5).count()).isEqualTo(index % 5);
          model.addAll(Collections.nCopies(index % 5, ZERO));
        } else if (choice == 5) {
          buffer.buffer().set(index, Particle.numbered(-step));
          model.set(index, Particle.numbered(-step));
        } else {
          buffer.swapRemove(index);
          model.set(index, model.getLast());
          model.removeLast();
        }
        assertThat(contents(buffer).equals(model)).as("step %s", step).isTrue();
      }
    }
  }

  @Test
  @Tag("once")
  void misuseIsRefusedAndChangesNothing() {
    GrowableBuffer<Particle> buffer = PARTICLE.growable();
    buffer.add(ZERO);
    MpiBuffer<Particle> old = buffer.buffer();
    old.close();
    buffer.reserve(1000);

    assertThatThrownBy(() -> old.get(0)).hasMessageContainingAll("has grown", "buffer() again");
    assertThatThrownBy(() -> buffer.add(new Particle(1, null, null, 0, (byte) 0)))
        .hasMessageContaining("position");
    assertThatThrownBy(() -> buffer.get(1)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> buffer.swapRemove(1)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> buffer.truncate(2)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> buffer.extend(-1)).hasMessageContaining("-1");
    assertThatThrownBy(() -> buffer.extend(Long.MAX_VALUE / 4))
        .hasMessageContaining("fits in memory");
    assertThatThrownBy(MpiType.STRING::growable).hasMessageContaining("fixed-size");
    assertThat(contents(buffer)).containsExactly(ZERO);
    buffer.close();
    buffer.close();
    assertThatThrownBy(() -> buffer.add(ZERO)).hasMessageContaining("is closed");
  }

  @MpiTest(ranks = 2)
  @Tag("transport")
  void aReceiveAppendsAndLosesNoMessageThatItCannotMakeRoomFor(Communicator world) {
    List<Particle> many = IntStream.range(0, 3000).mapToObj(Particle::numbered).toList();
    if (world.rank() == 1) {
      world.send(PARTICLE, many.getFirst(), 0, 1);
      world.send(PARTICLE.list(), List.of(), 0, 2);
      world.send(MpiType.INT, 5, 0, 3);
      world.send(PARTICLE.list(), many.subList(1, 3000), 0, 4);
      return;
    }
    try (GrowableBuffer<Particle> buffer = PARTICLE.growable()) {
      assertThat(world.receive(buffer, 1, 1).count()).isOne();
      assertThat(world.receive(buffer, 1, 2).count()).isZero();
      assertThat(world.receive(buffer, Communicator.PROC_NULL, 2).count()).isZero();
      assertThatThrownBy(() -> world.receive(buffer, 1, 3))
          .isInstanceOf(MpiMismatchException.class);
      Request<?> pending = world.receiveAsync(buffer.buffer(), 0, 9);
      assertThatThrownBy(() -> world.receive(buffer, 1, 4)).hasMessageContaining("cannot grow");
      assertThat(pending.cancel()).isTrue();

      Status status = world.receive(buffer, Communicator.ANY_SOURCE, Communicator.ANY_TAG);

      assertThat(List.of(status.source(), status.tag(), status.count()))
          .containsExactly(1, 4, 2999L);
      assertThat(contents(buffer)).isEqualTo(many);
    }
  }
}
