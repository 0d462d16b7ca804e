package dev.mpirecords.it.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.MatchedMessage;
import dev.mpirecords.Mpi;
import dev.mpirecords.PersistentRequest;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.ThreadLevel;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/** Every way to receive a message into memory. */
enum Receiving {
  BLOCKING,
  PROBED,
  MATCHED,
  TRY_MATCHED,
  EXCHANGED,
  ASYNC,
  CANCELLED_FIRST,
  PERSISTENT,
  FUTURE,
  BEHIND_A_VALUE;

  /** No test sends it. */
  static final int UNUSED_TAG = 31_000;

  /** The ways that the thread level allows. */
  static List<Receiving> allowed() {
    List<Receiving> all = List.of(values());
    return Mpi.threadLevel() == ThreadLevel.MULTIPLE ? all : all.subList(0, all.indexOf(FUTURE));
  }

  Status receive(Communicator from, MpiData data, int source, int tag) {
    return switch (this) {
      case BLOCKING -> from.receive(data, source, tag);
      case PROBED -> {
        from.probe(source, tag);
        yield from.receive(data, source, tag);
      }
      case MATCHED -> from.matchProbe(source, tag).receive(data);
      case TRY_MATCHED -> pollFor(from, source, tag).receive(data);
      case EXCHANGED ->
          from.sendReceive(MpiBuffer.of(new int[1]), Communicator.PROC_NULL, 0, data, source, tag);
      case ASYNC -> from.receiveAsync(data, source, tag).await();
      case CANCELLED_FIRST -> {
        Request<Status> first = from.receiveAsync(data, source, tag);
        yield first.cancel() ? from.receive(data, source, tag) : first.await();
      }
      case PERSISTENT -> {
        try (PersistentRequest<Status> request = from.persistentReceive(data, source, tag)) {
          yield request.start().await();
        }
      }
      case FUTURE -> from.receiveAsync(data, source, tag).toFuture().join();
      case BEHIND_A_VALUE -> {
        Request<Integer> earlier = from.receiveAsync(MpiType.INT, source, UNUSED_TAG);
        Status status = from.receiveAsync(data, source, tag).await();
        assertThat(earlier.cancel()).isTrue();
        yield status;
      }
    };
  }

  static MatchedMessage pollFor(Communicator from, int source, int tag) {
    while (true) {
      Optional<MatchedMessage> message = from.tryMatchProbe(source, tag);
      if (message.isPresent()) {
        return message.get();
      }
      LockSupport.parkNanos(100_000);
    }
  }
}
