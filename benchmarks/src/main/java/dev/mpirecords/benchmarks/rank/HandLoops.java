package dev.mpirecords.benchmarks.rank;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_DOUBLE_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import dev.mpirecords.Communicator;
import dev.mpirecords.benchmarks.data.Particle;
import dev.mpirecords.benchmarks.data.Vec3;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * The fastest Java that we know how to write by hand: one flat loop each way, around a message of
 * raw bytes. It knows the count, reuses its buffer, and checks nothing.
 */
abstract class HandLoops<T> extends Player {
  private final Payload<?> payload;
  private final MpiBuffer<Byte> buffer;
  private final MemorySegment memory;
  private List<T> held;

  private HandLoops(Communicator world, Payload<T> payload, long stride) {
    super(world);
    this.payload = payload;
    buffer = MpiType.BYTE.allocate(stride * payload.count());
    memory = buffer.segment();
    held = serves() ? payload.list() : List.of();
  }

  static Player of(Communicator world, Payload<?> payload) {
    return payload.javaClass() == Vec3.class
        ? new Vectors(world, payload.count())
        : new Particles(world, payload.count());
  }

  abstract void pack(List<T> values, MemorySegment memory);

  abstract List<T> unpack(int count, MemorySegment memory);

  @Override
  final void send() {
    pack(held, memory);
    world.send(buffer, peer, TAG);
  }

  @Override
  final void receive() {
    world.receive(buffer, peer, TAG);
    held = unpack(payload.count(), memory);
  }

  @Override
  public final boolean finish() {
    buffer.close();
    return payload.matches(held);
  }

  private static final class Particles extends HandLoops<Particle> {
    private static final long STRIDE = 64;

    Particles(Communicator world, int count) {
      super(world, Payload.particles(count), STRIDE);
    }

    @Override
    void pack(List<Particle> values, MemorySegment memory) {
      for (int i = 0; i < values.size(); i++) {
        Particle particle = values.get(i);
        // In a slice of constant size, the bounds checks fold away.
        MemorySegment element = memory.asSlice(i * STRIDE, STRIDE);
        element.set(JAVA_INT_UNALIGNED, 0, particle.id());
        element.set(JAVA_DOUBLE_UNALIGNED, 8, particle.position().x());
        element.set(JAVA_DOUBLE_UNALIGNED, 16, particle.position().y());
        element.set(JAVA_DOUBLE_UNALIGNED, 24, particle.position().z());
        element.set(JAVA_DOUBLE_UNALIGNED, 32, particle.velocity().x());
        element.set(JAVA_DOUBLE_UNALIGNED, 40, particle.velocity().y());
        element.set(JAVA_DOUBLE_UNALIGNED, 48, particle.velocity().z());
        element.set(JAVA_FLOAT_UNALIGNED, 56, particle.mass());
        element.set(JAVA_BYTE, 60, particle.kind());
      }
    }

    @Override
    List<Particle> unpack(int count, MemorySegment memory) {
      List<Particle> values = new ArrayList<>(count);
      for (int i = 0; i < count; i++) {
        MemorySegment element = memory.asSlice(i * STRIDE, STRIDE);
        values.add(
            new Particle(
                element.get(JAVA_INT_UNALIGNED, 0),
                new Vec3(
                    element.get(JAVA_DOUBLE_UNALIGNED, 8),
                    element.get(JAVA_DOUBLE_UNALIGNED, 16),
                    element.get(JAVA_DOUBLE_UNALIGNED, 24)),
                new Vec3(
                    element.get(JAVA_DOUBLE_UNALIGNED, 32),
                    element.get(JAVA_DOUBLE_UNALIGNED, 40),
                    element.get(JAVA_DOUBLE_UNALIGNED, 48)),
                element.get(JAVA_FLOAT_UNALIGNED, 56),
                element.get(JAVA_BYTE, 60)));
      }
      return values;
    }
  }

  private static final class Vectors extends HandLoops<Vec3> {
    private static final long STRIDE = 24;

    Vectors(Communicator world, int count) {
      super(world, Payload.vectors(count), STRIDE);
    }

    @Override
    void pack(List<Vec3> values, MemorySegment memory) {
      for (int i = 0; i < values.size(); i++) {
        Vec3 vector = values.get(i);
        MemorySegment element = memory.asSlice(i * STRIDE, STRIDE);
        element.set(JAVA_DOUBLE_UNALIGNED, 0, vector.x());
        element.set(JAVA_DOUBLE_UNALIGNED, 8, vector.y());
        element.set(JAVA_DOUBLE_UNALIGNED, 16, vector.z());
      }
    }

    @Override
    List<Vec3> unpack(int count, MemorySegment memory) {
      List<Vec3> values = new ArrayList<>(count);
      for (int i = 0; i < count; i++) {
        MemorySegment element = memory.asSlice(i * STRIDE, STRIDE);
        values.add(
            new Vec3(
                element.get(JAVA_DOUBLE_UNALIGNED, 0),
                element.get(JAVA_DOUBLE_UNALIGNED, 8),
                element.get(JAVA_DOUBLE_UNALIGNED, 16)));
      }
      return values;
    }
  }
}
