package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.Communicator;
import dev.mpirecords.type.MpiType;
import java.util.List;

/** Sends objects, and receives new ones. */
final class ObjectPlayer<V> extends Player {
  private final MpiType<V> type;
  private final Payload<?> payload;
  private V held;

  private ObjectPlayer(Communicator world, MpiType<V> type, Payload<?> payload, V first) {
    super(world);
    this.type = type;
    this.payload = payload;
    held = first;
  }

  static <T> Player of(Communicator world, Payload<T> payload) {
    return payload.count() == 1
        ? new ObjectPlayer<>(world, payload.type(), payload, payload.numbered().apply(world.rank()))
        : new ObjectPlayer<>(
            world, payload.type().list(), payload, world.rank() == 0 ? payload.list() : List.of());
  }

  @Override
  void send() {
    world.send(type, held, peer, TAG);
  }

  @Override
  void receive() {
    held = world.receive(type, peer, TAG);
  }

  @Override
  public boolean finish() {
    return payload.matches(held);
  }
}
