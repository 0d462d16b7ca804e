package dev.mpirecords.benchmarks.rank;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.benchmarks.data.Order;
import dev.mpirecords.benchmarks.data.Particle;
import dev.mpirecords.benchmarks.data.Reading;
import dev.mpirecords.benchmarks.data.Vec3;
import dev.mpirecords.type.MpiType;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.fory.Fory;
import org.apache.fory.config.Language;
import org.apache.fory.logging.LoggerFactory;

/** Races encoding a value and decoding it again against other serializers. */
public final class RoundTrips {
  private static final List<Class<?>> RECORDS =
      List.of(
          Particle.class,
          Vec3.class,
          Reading.class,
          Order.class,
          Order.Customer.class,
          Order.Line.class);

  private static final class Trip implements Contender {
    private final Object value;
    private final Callable<Object> copier;
    private Object copy = "";

    Trip(Object value, Callable<Object> copier) {
      this.value = value;
      this.copier = copier;
    }

    @Override
    public void run(int turns) throws Exception {
      for (int turn = 0; turn < turns; turn++) {
        copy = copier.call();
      }
    }

    @Override
    public boolean finish() {
      return copy.equals(value);
    }
  }

  private final Fory fory =
      Fory.builder().withLanguage(Language.JAVA).withRefTracking(false).build();
  private final Kryo kryo = new Kryo();
  private final Output output = new Output(1 << 20);
  private final Input input = new Input();

  private RoundTrips() {
    RECORDS.forEach(fory::register);
    RECORDS.forEach(kryo::register);
    List.of(ArrayList.class, LinkedHashMap.class, double[].class).forEach(kryo::register);
    kryo.setReferences(false);
  }

  public static void main(String[] arguments) {
    LoggerFactory.disableLogging();
    Mpi.run(new RoundTrips()::raceAll);
  }

  private void raceAll(Communicator world) throws Exception {
    race(world, "particle", MpiType.of(Particle.class), Particle.numbered(42));
    Payload.particles(1).makeBusy();
    race(world, "particles", MpiType.of(Particle.class).list(), Payload.particles(1000).list());
    race(world, "readings", MpiType.of(Reading.class).list(), Payload.readings(1000).list());
    race(world, "order", MpiType.of(Order.class), Order.sample());
  }

  private <T> void race(Communicator world, String heat, MpiType<T> type, T value)
      throws Exception {
    // Fory compiles its code on first use.
    fory.deserialize(fory.serialize(value));
    new Race(world, heat, 300)
        .add("OURS", new Trip(value, () -> type.decode(type.encode(value))))
        .add("FORY", new Trip(value, () -> fory.deserialize(fory.serialize(value))))
        .add("KRYO", new Trip(value, () -> throughKryo(value)))
        .add("JAVA", new Trip(value, () -> throughJava(value)))
        .run();
  }

  private Object throughKryo(Object value) {
    output.reset();
    kryo.writeObject(output, value);
    input.setBuffer(output.getBuffer(), 0, output.position());
    return kryo.readObject(input, value.getClass());
  }

  private Object throughJava(Object value) throws IOException, ClassNotFoundException {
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
