package dev.mpirecords.it.datatype;

import static dev.mpirecords.it.datatype.Bodies.BODY;
import static dev.mpirecords.it.datatype.Bodies.LOCATED;
import static dev.mpirecords.it.datatype.Bodies.WEIGHT;
import static dev.mpirecords.it.datatype.Bodies.body;
import static dev.mpirecords.it.datatype.Bodies.contents;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.MatchedMessage;
import dev.mpirecords.PersistentRequest;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.it.datatype.Bodies.Body;
import dev.mpirecords.it.datatype.Bodies.Located;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

@Tag("transport")
class CheckedModeTest {
  private static final String CHECKED = "-Dmpirecords.checked=true";

  interface Old {
    @MpiSerializable
    record Cell(int id, double heat, double mass) {}

    @MpiSerializable
    record Note(String title, String text) {}
  }

  interface New {
    @MpiSerializable
    record Cell(int id, double mass, double heat) {}

    @MpiSerializable
    record Note(String text, String title) {}
  }

  private static final MpiType<Old.Cell> OLD = MpiType.of(Old.Cell.class);
  private static final MpiType<New.Cell> NEW = MpiType.of(New.Cell.class);
  private static final Old.Cell CELL = new Old.Cell(1, 2, 3);

  private Communicator world;
  private int peer;

  @BeforeEach
  void findThePeer(Communicator all) {
    assertThat(all.size()).isEqualTo(2);
    world = all;
    peer = 1 - all.rank();
  }

  private static AbstractThrowableAssert<?, ?> assertMismatch(ThrowingCallable call) {
    return assertThatThrownBy(call).isInstanceOf(MpiMismatchException.class);
  }

  @MpiTest(jvmArgs = CHECKED)
  void everyKindOfReceiveReportsSwappedFieldsAndTouchesNothing() {
    try (MpiBuffer<New.Cell> cells = NEW.allocate(1);
        PersistentRequest<Status> persistent = world.persistentReceive(cells, peer, 4)) {
      for (ThrowingCallable receive :
          List.<ThrowingCallable>of(
              () -> world.receive(NEW, peer, 4),
              () -> world.receiveMessage(NEW.list(), peer, 4),
              () -> world.receiveAsync(NEW.array(), peer, 4).await(),
              () -> world.receive(cells, peer, 4),
              () -> world.receiveAsync(cells, peer, 4).await(),
              () -> persistent.start().await(),
              () -> world.matchProbe(peer, 4).receive(NEW),
              () -> world.matchProbe(peer, 4).receive(cells))) {
        Request<?> sent = world.sendAsync(OLD, CELL, peer, 4);
        assertMismatch(receive)
            .hasMessageContaining("from rank " + peer + " (tag 4)")
            .hasMessageContaining("the sender has Cell, and the receiver has another Cell")
            .hasMessageContaining(
                "the sender has `value.heat: double` where the receiver has `value.mass: double`");
        sent.await();
      }
      assertThat(cells.get(0)).isEqualTo(new New.Cell(0, 0, 0));
    }
    assertThat(world.sendReceive(OLD, CELL, peer, 4, OLD, peer, 4)).isEqualTo(CELL);
  }

  @MpiTest(jvmArgs = CHECKED)
  void typesOfOneSizeAndVariableSizeTypesAreToldApart() {
    assertMismatch(() -> world.sendReceive(MpiType.LONG, 1L, peer, 0, MpiType.DOUBLE, peer, 0))
        .hasMessageContaining("`value: int64` where the receiver has `value: double`");
    MpiType<Old.Note> note = MpiType.of(Old.Note.class);
    Old.Note value = new Old.Note("a", "b");
    assertThat(world.sendReceive(note, value, peer, 0, note, peer, 0)).isEqualTo(value);
    assertMismatch(
            () -> world.sendReceive(note, value, peer, 0, MpiType.of(New.Note.class), peer, 0))
        .hasMessageContaining("the sender has `value.title");
  }

  @MpiTest(jvmArgs = CHECKED)
  void listsArraysAndBuffersStillMatchAndAreCountedRight() {
    List<Body> many = IntStream.range(0, 2000).mapToObj(Bodies::body).toList();
    try (MpiBuffer<Body> source = Bodies.numbered(0, many.size());
        MpiBuffer<Body> target = BODY.allocate(3000);
        PersistentRequest<Void> persistent = world.persistentSend(source, peer, 0)) {
      Request<?> sent = world.sendAsync(BODY.list(), many, peer, 0);
      assertThat(world.probe(peer, 0).count(BODY)).isEqualTo(2000);
      assertThat(world.receive(target, peer, 0).count()).isEqualTo(2000);
      assertThat(contents(target.slice(0, 2000))).isEqualTo(many);
      sent.await();

      sent = persistent.start();
      MatchedMessage matched = world.matchProbe(peer, 0);
      assertThat(matched.status().count(BODY)).isEqualTo(2000);
      assertThat(matched.receive(BODY.array())).containsExactlyElementsOf(many);
      sent.await();

      double[] room = new double[3];
      sent = world.sendAsync(MpiBuffer.of(new double[] {1, 2}), peer, 0);
      assertThat(world.receiveInto(MpiType.of(double[].class), room, peer, 0).count()).isEqualTo(2);
      assertThat(room).containsExactly(1, 2, 0);
      sent.await();

      assertThat(world.sendReceive(source.slice(0, 0), peer, 0, target, peer, 0).count()).isZero();
      assertThat(world.receive(target, Communicator.PROC_NULL, 0).count()).isZero();
      assertThat(world.receive(BODY.list(), Communicator.PROC_NULL, 0)).isEmpty();
      assertMismatch(() -> world.sendReceive(source, peer, 0, target.slice(0, 5), peer, 0))
          .hasMessageContaining("holds only");
    }
  }

  @MpiTest(jvmArgs = CHECKED)
  void overlaysAreComparedBySignature() {
    double[] pair = new double[2];
    try (Datatype column = Datatype.of(MpiType.DOUBLE).vector(2, 1, 2);
        MpiBuffer<Body> bodies = Bodies.numbered(1, 2);
        MpiBuffer<Located> places = LOCATED.allocate(2);
        MpiBuffer<Bodies.Weight> weights = WEIGHT.allocate(2)) {
      MpiBuffer<Double> matrix = MpiBuffer.of(new double[] {1, 2, 3, 4});
      world.sendReceive(column.over(matrix), peer, 0, MpiBuffer.of(pair), peer, 0);
      assertThat(pair).containsExactly(1, 3);
      world.sendReceive(MpiBuffer.of(pair), peer, 0, column.over(matrix, 1, 1), peer, 0);
      assertThat(contents(matrix)).containsExactly(1.0, 1.0, 3.0, 3.0);

      world.sendReceive(BODY.select("id", "position").over(bodies), peer, 0, places, peer, 0);
      assertThat(places.get(1)).isEqualTo(new Located(2, body(2).position()));

      assertMismatch(
              () ->
                  world.sendReceive(
                      BODY.select("mass", "id").over(bodies), peer, 0, weights, peer, 0))
          .hasMessageContaining(
              "the sender has float32 at Body{mass, id}[0].mass, and the receiver has int32 at Weight[0].id");
    }
  }

  @MpiTest(jvmArgs = CHECKED)
  void aTypeTooLongForTheHeaderIsStillJudgedInFull() {
    Datatype ints = Datatype.of(MpiType.INT);
    int blocks = 3000;
    Datatype[] members = IntStream.range(0, blocks).mapToObj(_ -> ints).toArray(Datatype[]::new);
    int[] ones = IntStream.generate(() -> 1).limit(blocks).toArray();
    long[] places = IntStream.range(0, blocks).mapToLong(i -> 4L * i).toArray();
    MpiBuffer<Integer> source = MpiBuffer.of(ones);
    MpiBuffer<Integer> target = MpiBuffer.of(new int[blocks]);
    try (Datatype allInts = Datatype.struct(ones, places, members)) {
      assertThat(world.sendReceive(allInts.over(source), peer, 0, target, peer, 0).count())
          .isEqualTo(blocks);
    }
    members[blocks - 1] = Datatype.of(MpiType.FLOAT);
    try (Datatype lastDiffers = Datatype.struct(ones, places, members)) {
      assertMismatch(() -> world.sendReceive(lastDiffers.over(source), peer, 0, target, peer, 0))
          .hasMessageContaining("primitives differ");
    }
  }

  @MpiTest(jvmArgs = CHECKED)
  void collectivesThatAgreeWork() {
    assertThat(world.allGather(BODY, body(world.rank()))).containsExactly(body(0), body(1));
    assertThat(world.broadcast(MpiType.STRING, "from " + world.rank(), 1)).isEqualTo("from 1");
    assertThat(world.allReduce(MpiType.INT, 3, Op.sum())).isEqualTo(6);
    double[] matrix = {world.rank(), 7, world.rank(), 7};
    try (Datatype column = Datatype.of(MpiType.DOUBLE).vector(2, 1, 2);
        Datatype row = Datatype.of(MpiType.DOUBLE).contiguous(2)) {
      MpiBuffer<Double> all = MpiBuffer.of(matrix);
      // UCC fails if only some ranks give a derived datatype. The manual says so.
      MpiData start = MpiUnderTest.transport().equals("ucc") ? row.over(all) : all.slice(0, 2);
      world.broadcastAsync(world.rank() == 1 ? column.over(all) : start, 1).await();
    }
    assertThat(matrix).startsWith(1, world.rank() == 1 ? 7 : 1);
    assertThat(world.allReduce(MpiType.STRING, "r" + world.rank(), Op.of(String::concat)))
        .isEqualTo("r0r1");
    world.verify(BODY);
  }

  @MpiTest(jvmArgs = CHECKED)
  void collectivesThatDisagreeFailOnEveryRank() {
    if (world.rank() == 0) {
      assertEveryCollectiveFails(OLD, CELL);
    } else {
      assertEveryCollectiveFails(NEW, new New.Cell(1, 2, 3));
    }
    assertMismatch(
            world.rank() == 0
                ? () -> world.broadcast(OLD.list(), List.of(CELL), 0)
                : () -> world.broadcast(OLD, CELL, 0))
        .hasMessageContaining("rank 0 has a list or an array, and rank 1 has a buffer or a single");
    assertMismatch(() -> world.verify(world.rank() == 0 ? OLD : NEW))
        .hasMessageContaining("rank 0 has `value.heat: double` where rank 1 has `value.mass");
    MpiBuffer<?> sizes = world.rank() == 0 ? MpiBuffer.of(new int[4]) : MpiBuffer.of(new long[4]);
    assertMismatch(() -> world.broadcastAsync(sizes, 0).await()).hasMessageContaining("int64");
  }

  private <T> void assertEveryCollectiveFails(MpiType<T> type, T value) {
    try (MpiBuffer<T> one = type.allocate(1);
        MpiBuffer<T> two = type.allocate(2)) {
      for (ThrowingCallable collective :
          List.<ThrowingCallable>of(
              () -> world.broadcast(type, value, 0),
              () -> world.gather(type.list(), List.of(value), 1),
              () -> world.allToAll(type, List.of(value, value)),
              () -> world.allReduce(type, value, Op.of((a, _) -> a)),
              () -> world.allReduceInPlace(two, Op.of((a, _) -> a)),
              () -> world.scatter(two, one, 0),
              () -> world.allGatherAsync(one, two).await())) {
        assertMismatch(collective)
            .hasMessageContaining(
                "rank 0 has `value.heat: double` where rank 1 has `value.mass: double`");
      }
    }
  }
}
