package dev.mpirecords.it.message;

import static dev.mpirecords.Communicator.ANY_SOURCE;
import static dev.mpirecords.Communicator.ANY_TAG;
import static dev.mpirecords.Communicator.PROC_NULL;
import static dev.mpirecords.it.message.Ring.PARTICLE;
import static dev.mpirecords.it.message.Ring.next;
import static dev.mpirecords.it.message.Ring.particles;
import static dev.mpirecords.it.message.Ring.previous;
import static dev.mpirecords.it.support.Particle.numbered;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.MatchedMessage;
import dev.mpirecords.Message;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

interface BlockingMessageTests {
  @MpiSerializable
  final class Cell {
    int id;
    double heat;
  }

  @MpiTest(ranks = 2)
  default void receiveIntoOverwritesExistingObjects(Communicator world) {
    MpiType<Cell[]> type = MpiType.of(Cell[].class);
    Cell[] cells = {new Cell(), new Cell(), new Cell()};
    Cell second = cells[1];
    if (world.rank() == 0) {
      second.id = 4;
      second.heat = 0.5;
      world.send(type, new Cell[] {second, second}, 1, 1);
      world.send(type, cells, 1, 1);
      return;
    }
    assertThatThrownBy(() -> world.receiveInto(PARTICLE, numbered(1), 0, 1))
        .isInstanceOf(MpiUsageException.class);
    assertThat(world.receiveInto(type, cells, 0, 1).count()).isEqualTo(2);
    assertThat(cells).extracting(cell -> cell.id + cell.heat).containsExactly(4.5, 4.5, 0.0);
    assertThat(cells[1]).isSameAs(second);
    assertThatThrownBy(() -> world.receiveInto(type, new Cell[] {second}, 0, 1))
        .isInstanceOf(MpiMismatchException.class)
        .hasMessageContaining("holds only");
    assertThat(second.id).isEqualTo(4);
  }

  @MpiTest(ranks = {2, 3, 4})
  default void aRecordArrivesThroughTheShorthands(Communicator world) {
    int last = world.size() - 1;
    if (world.rank() == 0) {
      world.send(numbered(7), last, 1);
    } else if (world.rank() == last) {
      assertThat(world.receive(Particle.class, 0, 1)).isEqualTo(numbered(7));
    }
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  default void listsArraysAndBuffersOfOneTypeMatchEachOther(Communicator world) {
    for (int count : new int[] {0, 1, 3, 2_000}) {
      List<Particle> mine = particles(world.rank(), count);
      List<Particle> expected = particles(previous(world), count);
      Particle[] array =
          world.sendReceive(
              PARTICLE.list(), mine, next(world), 1, PARTICLE.array(), previous(world), 1);
      assertThat(array).containsExactlyElementsOf(expected);

      try (MpiBuffer<Particle> buffer = PARTICLE.allocate(count + 2L)) {
        Request<?> send = world.sendAsync(PARTICLE.array(), array, previous(world), 2);
        Status status = world.receive(buffer, next(world), 2);
        send.await();
        assertThat(status.count()).isEqualTo(count);
        assertThat(IntStream.range(0, count).mapToObj(buffer::get)).containsExactlyElementsOf(mine);

        send = world.sendAsync(buffer.slice(0, count), next(world), 3);
        assertThat(world.receive(PARTICLE.list(), previous(world), 3)).isEqualTo(expected);
        send.await();
      }
    }
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  default void aVariableSizeValueIsOneMessage(Communicator world) {
    MpiType<Map<String, List<Particle>>> type = MpiType.mapOf(MpiType.STRING, PARTICLE.list());
    var received =
        world.sendReceive(
            type,
            Map.of("größe", particles(world.rank(), 5)),
            next(world),
            1,
            type,
            previous(world),
            1);
    assertThat(received).isEqualTo(Map.of("größe", particles(previous(world), 5)));
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  default void aHeapBufferKeepsWhatLiesPastTheMessage(Communicator world) {
    double[] in = {-1, -1, -1};
    Status status =
        world.sendReceive(
            MpiBuffer.of(new double[] {world.rank(), 0.5}),
            next(world),
            4,
            MpiBuffer.of(in),
            previous(world),
            4);
    assertThat(in).containsExactly(previous(world), 0.5, -1);
    assertThat(List.of(status.source(), status.tag(), (int) status.count()))
        .containsExactly(previous(world), 4, 2);
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  default void oneBufferCanBeSentAndReplacedAtOnce(Communicator world) {
    try (MpiBuffer<Long> buffer = MpiType.LONG.allocate(50_000)) {
      for (long i = 0; i < buffer.count(); i++) {
        buffer.set(i, i * 10 + world.rank());
      }
      world.sendReceive(buffer, next(world), 1, buffer, previous(world), 1);
      assertThat(
              IntStream.range(0, 50_000).allMatch(i -> buffer.get(i) == i * 10L + previous(world)))
          .isTrue();
    }
  }

  @MpiTest(ranks = {2, 3, 4})
  default void wildcardsReportTheRealSourceAndTag(Communicator world) {
    if (world.rank() > 0) {
      world.sendSynchronous(PARTICLE, numbered(world.rank()), 0, 100 + world.rank());
    } else {
      List<Message<Particle>> messages = new ArrayList<>();
      for (int i = 1; i < world.size(); i++) {
        messages.add(world.receiveMessage(Particle.class, ANY_SOURCE, ANY_TAG));
      }
      assertThat(messages)
          .containsExactlyInAnyOrderElementsOf(
              IntStream.range(1, world.size())
                  .mapToObj(r -> new Message<>(numbered(r), r, 100 + r))
                  .toList());
    }
    world.barrier();
  }

  @MpiTest(ranks = 2)
  default void aSynchronousSendWaitsForItsReceive(Communicator world) throws InterruptedException {
    if (world.rank() == 0) {
      world.sendSynchronous(MpiBuffer.of(new int[] {1}), 1, 1);
      world.send(MpiType.INT, 2, 1, 2);
    } else {
      world.probe(0, 1);
      for (int i = 0; i < 20; i++) {
        Thread.sleep(1);
        assertThat(world.tryProbe(0, 2)).isEmpty();
      }
      assertThat(world.receive(MpiType.INT, 0, 1)).isEqualTo(1);
      assertThat(world.receive(MpiType.INT, 0, 2)).isEqualTo(2);
    }
  }

  @MpiTest(ranks = {1, 2, 3, 4})
  default void aProbeMeasuresAMessageAndAMatchedProbeTakesIt(Communicator world) {
    Request<?> send = world.sendAsync(PARTICLE.list(), particles(world.rank(), 9), next(world), 6);
    Status status = world.probe(previous(world), ANY_TAG);
    assertThat(status.tag()).isEqualTo(6);
    assertThat(status.count(PARTICLE)).isEqualTo(9);
    assertThat(world.tryProbe(previous(world), 6)).contains(status);

    MatchedMessage message = world.matchProbe(previous(world), 6);
    assertThat(world.tryMatchProbe(previous(world), 6)).isEmpty();
    assertThat(message.status()).isEqualTo(status);
    assertThat(message.receive(PARTICLE.list())).isEqualTo(particles(previous(world), 9));
    assertThatThrownBy(() -> message.receive(PARTICLE.list()))
        .hasMessageContaining("received already");
    send.await();
    world.barrier();
  }

  @MpiTest(ranks = {1, 2})
  default void procNullSendsNothingAndGivesNoElements(Communicator world) {
    world.send(numbered(1), PROC_NULL, 1);
    world.sendAsync(PARTICLE, numbered(1), PROC_NULL, 1).await();
    int[] untouched = {5};
    for (Status status :
        List.of(
            world.receive(MpiBuffer.of(untouched), PROC_NULL, 1),
            world.receiveAsync(MpiBuffer.of(untouched), PROC_NULL, 1).await(),
            world.probe(PROC_NULL, 1))) {
      assertThat(status.source()).isEqualTo(PROC_NULL);
      assertThat(status.count()).isZero();
    }
    assertThat(untouched).containsExactly(5);
    assertThat(world.receive(PARTICLE.list(), PROC_NULL, 1)).isEmpty();
    assertThatThrownBy(() -> world.receive(PARTICLE, PROC_NULL, 1))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("PROC_NULL");
  }

  @MpiTest(ranks = 2)
  default void aWrongRankOrTagIsRefusedEvenWhereItIsALibrarysWildcard(Communicator world) {
    for (int rank : new int[] {2, ANY_SOURCE, -3}) {
      assertThatThrownBy(() -> world.send(numbered(1), rank, 1))
          .isInstanceOfSatisfying(
              MpiCallException.class,
              e ->
                  assertThat(List.of(e.function(), e.errorClass(), e.rank()))
                      .isEqualTo(List.of("MPI_Send", "MPI_ERR_RANK", world.rank())))
          .hasMessageContaining("ranks 0 to 1");
    }
    assertThatThrownBy(() -> world.receiveAsync(PARTICLE, -3, 1))
        .hasMessageContaining("MPI_ERR_RANK");
    assertThatThrownBy(() -> world.send(numbered(1), 0, ANY_TAG))
        .hasMessageContaining("MPI_ERR_TAG");
    assertThatThrownBy(() -> world.receive(PARTICLE, 0, -2)).hasMessageContaining("MPI_ERR_TAG");
  }
}
