package dev.mpirecords.samples.manual;

import dev.mpirecords.Communicator;
import dev.mpirecords.Message;
import dev.mpirecords.PersistentRequest;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.WireMode;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The code of docs/communication.md and docs/threads.md. */
final class Communication {
  private static final int TAG = 0;

  @MpiSerializable
  record Sample(long time, double value) {}

  private Communication() {}

  static void values(Communicator world, List<Sample> samples) {
    MpiType<List<Sample>> type = MpiType.of(Sample.class).list();
    if (world.rank() == 0) {
      Message<List<Sample>> message = world.receiveMessage(type, Communicator.ANY_SOURCE, TAG);
      IO.println(message.value().size() + " samples from rank " + message.source());
    } else if (world.rank() == 1) {
      world.send(type, samples, 0, TAG);
    }
  }

  static void buffers(Communicator world) {
    MpiType<Sample> type = MpiType.of(Sample.class);
    Status status = world.probe(1, TAG);
    try (MpiBuffer<Sample> buffer = type.allocate(status.count(type))) {
      world.receive(buffer, 1, TAG);
      IO.println(buffer.get(0));
    }
  }

  static String requests(Communicator world, int left, int right) {
    Request<String> fromLeft = world.receiveAsync(MpiType.STRING, left, TAG);
    world.send(MpiType.STRING, "hello", right, TAG);
    String greeting = fromLeft.await();
    return greeting;
  }

  static void background(Communicator world, MpiBuffer<Double> gradient, Runnable otherWork) {
    Request<?> sum = world.allReduceInPlaceAsync(gradient, Op.sum()).inBackground();
    otherWork.run();
    sum.await();
  }

  static void wireMode(Communicator world, MpiBuffer<Sample> samples) {
    try (Communicator fast = world.duplicate(WireMode.BYTES)) {
      fast.broadcast(samples, 0);
    }
  }

  static void persistent(Communicator world, MpiBuffer<Double> edge, int right, int steps) {
    try (PersistentRequest<?> send = world.persistentSend(edge, right, TAG)) {
      for (int step = 0; step < steps; step++) {
        send.start().await();
      }
    }
  }

  static void virtualThreads(Communicator world) {
    try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
      for (int i = 0; i < 10_000; i++) {
        int tag = i;
        threads.execute(() -> IO.println(world.receive(MpiType.STRING, 0, tag)));
      }
    }
  }
}
