package dev.mpirecords.benchmarks.rank;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.mpirecords.Communicator;
import dev.mpirecords.benchmarks.data.Vec3;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** Serializes into a reused array, which travels through a reused byte buffer of ours. */
abstract class SerializingPlayer extends Player {
  private final Payload<?> payload;
  private final MpiBuffer<Byte> buffer;
  private final MemorySegment memory;
  private final MemorySegment array;
  private final Output output;
  private final Input input;
  private Object held;

  private SerializingPlayer(Communicator world, Payload<?> payload) {
    super(world);
    this.payload = payload;
    byte[] bytes = new byte[payload.mostBytes()];
    buffer = MpiType.BYTE.allocate(bytes.length);
    memory = buffer.segment();
    array = MemorySegment.ofArray(bytes);
    output = new Output(bytes);
    input = new Input(bytes);
    held = serves() ? payload.value() : List.of();
  }

  /** Kryo with its classes registered and without reference tracking. */
  static Player kryo(Communicator world, Payload<?> payload) {
    Kryo kryo = new Kryo();
    kryo.setReferences(false);
    List.of(payload.javaClass(), Vec3.class, double[].class, ArrayList.class)
        .forEach(kryo::register);
    return new SerializingPlayer(world, payload) {
      @Override
      void write(Object value, Output output) {
        kryo.writeClassAndObject(output, value);
      }

      @Override
      Object read(Input input) {
        return kryo.readClassAndObject(input);
      }
    };
  }

  static Player javaSerialization(Communicator world, Payload<?> payload) {
    return new SerializingPlayer(world, payload) {
      @Override
      void write(Object value, Output output) throws IOException {
        try (ObjectOutputStream stream = new ObjectOutputStream(output)) {
          stream.writeObject(value);
        }
      }

      @Override
      Object read(Input input) throws IOException, ClassNotFoundException {
        try (ObjectInputStream stream = new ObjectInputStream(input)) {
          return stream.readObject();
        }
      }
    };
  }

  abstract void write(Object value, Output output) throws IOException;

  abstract Object read(Input input) throws IOException, ClassNotFoundException;

  @Override
  final void send() throws IOException {
    output.reset();
    write(held, output);
    MemorySegment.copy(array, 0, memory, 0, output.position());
    world.send(buffer.slice(0, output.position()), peer, TAG);
  }

  @Override
  final void receive() throws IOException, ClassNotFoundException {
    int length = (int) world.receive(buffer, peer, TAG).count();
    MemorySegment.copy(memory, 0, array, 0, length);
    input.setBuffer(input.getBuffer(), 0, length);
    held = read(input);
  }

  @Override
  public final boolean finish() {
    buffer.close();
    return payload.matches(held);
  }
}
