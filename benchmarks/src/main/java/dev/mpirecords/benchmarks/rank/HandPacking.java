package dev.mpirecords.benchmarks.rank;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mpirecords.benchmarks.data.Particle;
import dev.mpirecords.benchmarks.data.Reading;
import dev.mpirecords.benchmarks.data.Vec3;
import java.nio.ByteBuffer;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The code that users of a plain MPI binding write for each record. */
record HandPacking<T>(BiConsumer<T, ByteBuffer> writer, Function<ByteBuffer, T> reader) {
  static final HandPacking<Vec3> VEC3 = new HandPacking<>(HandPacking::put, HandPacking::getVec3);
  static final HandPacking<Particle> PARTICLE =
      new HandPacking<>(HandPacking::putParticle, HandPacking::getParticle);
  static final HandPacking<Reading> READING =
      new HandPacking<>(HandPacking::putReading, HandPacking::getReading);

  private static void put(Vec3 vector, ByteBuffer out) {
    out.putDouble(vector.x()).putDouble(vector.y()).putDouble(vector.z());
  }

  private static Vec3 getVec3(ByteBuffer in) {
    return new Vec3(in.getDouble(), in.getDouble(), in.getDouble());
  }

  private static void putParticle(Particle particle, ByteBuffer out) {
    out.putInt(particle.id());
    put(particle.position(), out);
    put(particle.velocity(), out);
    out.putFloat(particle.mass()).put(particle.kind());
  }

  private static Particle getParticle(ByteBuffer in) {
    return new Particle(in.getInt(), getVec3(in), getVec3(in), in.getFloat(), in.get());
  }

  private static void putReading(Reading reading, ByteBuffer out) {
    byte[] sensor = reading.sensor().getBytes(UTF_8);
    out.putLong(reading.time()).putInt(sensor.length).put(sensor).putInt(reading.values().length);
    for (double value : reading.values()) {
      out.putDouble(value);
    }
  }

  private static Reading getReading(ByteBuffer in) {
    long time = in.getLong();
    byte[] sensor = new byte[in.getInt()];
    double[] values = new double[in.get(sensor).getInt()];
    for (int i = 0; i < values.length; i++) {
      values[i] = in.getDouble();
    }
    return new Reading(time, new String(sensor, UTF_8), values);
  }
}
