package dev.mpirecords.it.message;

import static dev.mpirecords.it.message.Ring.PARTICLE;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.type.MpiType;
import java.util.List;

/** Every way to receive a list of particles as a value. */
enum ValueReceiving {
  BLOCKING,
  MESSAGE,
  MATCHED,
  TRY_MATCHED,
  ASYNC,
  CANCELLED_FIRST,
  MESSAGE_FUTURE;

  static final MpiType<List<Particle>> PARTICLES = PARTICLE.list();

  List<Particle> receive(Communicator from, int source, int tag) {
    return switch (this) {
      case BLOCKING -> from.receive(PARTICLES, source, tag);
      case MESSAGE -> from.receiveMessage(PARTICLES, source, tag).value();
      case MATCHED -> from.matchProbe(source, tag).receive(PARTICLES);
      case TRY_MATCHED -> Receiving.pollFor(from, source, tag).receive(PARTICLES);
      case ASYNC -> from.receiveAsync(PARTICLES, source, tag).await();
      case CANCELLED_FIRST -> {
        Request<List<Particle>> first = from.receiveAsync(PARTICLES, source, tag);
        yield first.cancel() ? from.receive(PARTICLES, source, tag) : first.await();
      }
      case MESSAGE_FUTURE ->
          from.receiveMessageAsync(PARTICLES, source, tag).toFuture().join().value();
    };
  }
}
