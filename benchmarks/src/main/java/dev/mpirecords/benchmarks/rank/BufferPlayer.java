package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.Communicator;
import dev.mpirecords.type.MpiBuffer;

/** Sends a buffer off the heap, and receives into it. */
final class BufferPlayer extends Player {
  private final Payload<?> payload;
  private final MpiBuffer<?> buffer;

  BufferPlayer(Communicator world, Payload<?> payload) {
    super(world);
    this.payload = payload;
    buffer = payload.buffer(serves());
  }

  @Override
  void send() {
    world.send(buffer, peer, TAG);
  }

  @Override
  void receive() {
    world.receive(buffer, peer, TAG);
  }

  @Override
  public boolean finish() {
    try (buffer) {
      return payload.matches(buffer::get);
    }
  }
}
