package dev.mpirecords.benchmarks.codec;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.mpirecords.benchmarks.data.Particle;
import dev.mpirecords.benchmarks.data.Vec3;
import dev.mpirecords.type.MpiType;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/**
 * Encodes a value and decodes it again. The peers reuse one buffer, while we make a new array each
 * time. Kryo has its classes registered, tracks no references and is told the class to read.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@SuppressWarnings("NullAway.Init") // JMH fills the fields.
public class RoundTrips {
  /** What is encoded. */
  public enum Subject {
    PARTICLE,
    SNAPSHOT
  }

  @Param public Subject subject;

  private final Kryo kryo = new Kryo();
  private final Output output = new Output(1 << 16);
  private final Input input = new Input();
  private Object value;
  private MpiType<Object> type;

  @Setup
  @SuppressWarnings("unchecked") // It is only given this value.
  public void prepare() {
    value = subject == Subject.PARTICLE ? Particle.numbered(42) : Snapshot.sample();
    type = (MpiType<Object>) MpiType.of(value.getClass());
    kryo.setReferences(false);
    List.of(Particle.class, Vec3.class, Snapshot.class, ArrayList.class, LinkedHashMap.class)
        .forEach(kryo::register);
  }

  /** Afterwards, so that the other contenders leave no trace in the JIT's profiles. */
  @TearDown
  public void check() throws IOException, ClassNotFoundException {
    if (!List.of(ours(), kryo(), javaSerialization()).equals(List.of(value, value, value))) {
      throw new IllegalStateException("A round trip changed " + value);
    }
  }

  @Benchmark
  public Object ours() {
    return type.decode(type.encode(value));
  }

  @Benchmark
  public Object kryo() {
    output.reset();
    kryo.writeObject(output, value);
    input.setBuffer(output.getBuffer(), 0, output.position());
    return kryo.readObject(input, value.getClass());
  }

  @Benchmark
  public Object javaSerialization() throws IOException, ClassNotFoundException {
    output.reset();
    try (ObjectOutputStream stream = new ObjectOutputStream(output)) {
      stream.writeObject(value);
    }
    input.setBuffer(output.getBuffer(), 0, output.position());
    try (ObjectInputStream stream = new ObjectInputStream(input)) {
      return stream.readObject();
    }
  }
}
