package dev.mpirecords.it.message;

import static dev.mpirecords.it.message.Ring.PARTICLE;
import static dev.mpirecords.it.message.Ring.particles;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.PersistentRequest;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** Sends data with gaps by every route, from rank 0 to rank 1. */
@Tag("transport")
class RoutesTest {
  private static final int FEW = 3;

  /** Past every transport's eager limit, whatever the layout. */
  private static final int MANY = 9_000;

  private static final byte UNTOUCHED = (byte) 0xEE;

  private enum Sending {
    BLOCKING,
    SYNCHRONOUS,
    ASYNC,
    PERSISTENT,
    EXCHANGED;

    void send(Communicator world, MpiData data) {
      switch (this) {
        case BLOCKING -> world.send(data, 1, 1);
        case SYNCHRONOUS -> world.sendSynchronous(data, 1, 1);
        case ASYNC -> world.sendAsync(data, 1, 1).await();
        case PERSISTENT -> {
          try (PersistentRequest<?> request = world.persistentSend(data, 1, 1)) {
            request.start().await();
          }
        }
        case EXCHANGED ->
            world.sendReceive(data, 1, 1, MpiBuffer.of(new int[1]), Communicator.PROC_NULL, 1);
      }
    }
  }

  /** A row has a letter for every 4 bytes: x travels, a dot must stay, and ? is padding. */
  private enum Layout {
    PADDED_RECORDS("x?xxxxxxxxxxxxx?"),
    SELECTION("x.xxxxxx......x."),
    COLUMN("xx....");

    final String row;

    Layout(String row) {
      this.row = row;
    }

    void lend(MemorySegment memory, int rows, Consumer<MpiData> user) {
      switch (this) {
        case PADDED_RECORDS -> user.accept(PARTICLE.wrap(memory));
        case SELECTION ->
            user.accept(PARTICLE.select("id", "position", "mass").over(PARTICLE.wrap(memory)));
        case COLUMN -> {
          try (Datatype column = Datatype.of(MpiType.DOUBLE).vector(rows, 1, 3)) {
            user.accept(column.over(MpiType.DOUBLE.wrap(memory)));
          }
        }
      }
    }
  }

  private enum Storage {
    HEAP,
    AUTOMATIC,
    SHARED
  }

  private record Trip(Layout layout, Storage storage, int rows, Sending send, Receiving receive) {
    void make(Communicator world, int stamp) {
      int words = rows * layout.row.length();
      try (Arena shared = Arena.ofShared()) {
        MemorySegment memory =
            switch (storage) {
              case HEAP -> MemorySegment.ofArray(new long[words / 2]);
              case AUTOMATIC -> Arena.ofAuto().allocate(4L * words, 8);
              case SHARED -> shared.allocate(4L * words, 8);
            };
        if (world.rank() == 0) {
          MemorySegment.copy(
              IntStream.range(stamp, stamp + words).toArray(),
              0,
              memory,
              ValueLayout.JAVA_INT,
              0,
              words);
          layout.lend(memory, rows, data -> send.send(world, data));
          return;
        }
        memory.fill(UNTOUCHED);
        layout.lend(
            memory,
            rows,
            data ->
                assertThat(receive.receive(world, data, 0, 1).count())
                    .isEqualTo(layout == Layout.COLUMN ? 1 : rows));
        assertThat(wrongWords(memory.toArray(ValueLayout.JAVA_INT), stamp)).as("%s", this).isZero();
      }
    }

    private int wrongWords(int[] words, int stamp) {
      int wrong = 0;
      for (int i = 0; i < words.length; i++) {
        char fate = layout.row.charAt(i % layout.row.length());
        if (fate != '?' && words[i] != (fate == 'x' ? stamp + i : 0xEEEEEEEE)) {
          wrong++;
        }
      }
      return wrong;
    }
  }

  /** Each way of receiving meets each way of sending in turn, and each layout in each storage. */
  private static Object memoryArrives(Communicator world) {
    int trips = 0;
    for (Receiving receive : Receiving.allowed()) {
      for (Layout layout : Layout.values()) {
        for (Storage storage : Storage.values()) {
          for (int rows : new int[] {FEW, MANY}) {
            Sending send = Sending.values()[trips++ % Sending.values().length];
            new Trip(layout, storage, rows, send, receive).make(world, 1000 * trips);
          }
        }
      }
    }
    return null;
  }

  private static Object valuesArrive(Communicator world) {
    for (ValueReceiving receive : ValueReceiving.values()) {
      for (int count : new int[] {0, FEW, MANY / 4}) {
        List<Particle> sent = particles(receive.name().length(), count);
        if (world.rank() == 0) {
          world.send(ValueReceiving.PARTICLES, sent, 1, 1);
          world.sendSynchronous(ValueReceiving.PARTICLES, sent, 1, 1);
          world.sendAsync(ValueReceiving.PARTICLES, sent, 1, 1).await();
        } else {
          for (int sends = 0; sends < 3; sends++) {
            assertThat(receive.receive(world, 0, 1)).as("%s", receive).isEqualTo(sent);
          }
        }
      }
    }
    return null;
  }

  @MpiTest
  void buffersOverlaysAndSelectionsArrive(Communicator world) {
    memoryArrives(world);
  }

  @MpiTest
  void valuesArriveHoweverTheyAreSent(Communicator world) {
    valuesArrive(world);
  }

  @MpiTest
  void everythingArrivesOnVirtualThreads(Communicator world) throws Exception {
    Threads.start(true, () -> memoryArrives(world)).get();
    Threads.start(true, () -> valuesArrive(world)).get();
  }

  @MpiTest(jvmArgs = "-Dmpirecords.checked=true")
  void everythingArrivesInCheckedMode(Communicator world) {
    memoryArrives(world);
    valuesArrive(world);
  }

  @MpiTest(jvmArgs = "-Dmpirecords.threads=funneled")
  void memoryArrivesWithNoBackgroundThread(Communicator world) {
    memoryArrives(world);
  }

  @MpiTest
  void aShortMessageFillsOnlyTheFirstRecords(Communicator world) {
    for (Receiving receive : Receiving.values()) {
      if (world.rank() == 0) {
        world.send(ValueReceiving.PARTICLES, particles(1, 2), 1, 1);
        continue;
      }
      try (MpiBuffer<Particle> buffer = PARTICLE.allocate(3)) {
        buffer.set(2, Particle.numbered(99));
        assertThat(receive.receive(world, buffer, 0, 1).count()).isEqualTo(2);
        assertThat(List.of(buffer.get(0), buffer.get(1))).isEqualTo(particles(1, 2));
        assertThat(buffer.get(2)).isEqualTo(Particle.numbered(99));
      }
    }
  }
}
