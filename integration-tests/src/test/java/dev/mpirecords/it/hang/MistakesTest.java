package dev.mpirecords.it.hang;

import static dev.mpirecords.Communicator.ANY_SOURCE;
import static dev.mpirecords.Communicator.ANY_TAG;
import static dev.mpirecords.Communicator.PROC_NULL;
import static dev.mpirecords.type.MpiType.BOOLEAN;
import static dev.mpirecords.type.MpiType.DOUBLE;
import static dev.mpirecords.type.MpiType.FLOAT;
import static dev.mpirecords.type.MpiType.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.it.support.ParticleMpi;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.Op;
import dev.mpirecords.window.Window;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/**
 * The rows of docs/mistakes.md, each in the weakest mode that finds it. Those that end a job are in
 * {@link FatalMistakesTest} and {@link DeadlockTest}.
 */
@Tag("once")
class MistakesTest {
  private static final String CHECKED = "-Dmpirecords.checked=true";

  private final Programs source = new Programs(MistakesTest.class);

  private Communicator world;
  private int rank;
  private int other;

  @BeforeEach
  void findTheRanks(Communicator all) {
    world = all;
    rank = all.rank();
    other = 1 - rank;
  }

  private void assertFails(ThrowingCallable call, String... words) {
    assertThatThrownBy(call)
        .isInstanceOf(MpiException.class)
        .hasMessageContainingAll(source.withLines(words));
  }

  private static void assertNullFails(ThrowingCallable call, String argument) {
    assertThatThrownBy(call)
        .isInstanceOf(NullPointerException.class)
        .hasMessageContaining(argument);
  }

  private static MpiBuffer<Integer> ints(int count) {
    return MpiBuffer.of(new int[count]);
  }

  private static MpiBuffer<Float> floats(int count) {
    return MpiBuffer.of(new float[count]);
  }

  private void swap(MpiData sent, MpiData received) {
    world.sendReceive(sent, other, 0, received, other, 0);
  }

  private Communicator closedCommunicator() {
    Communicator closed = world.duplicate();
    closed.close();
    return closed;
  }

  @MpiTest
  void badArgumentsOfACollectiveAreRefused() {
    Communicator closed = closedCommunicator();
    assertFails(() -> closed.allGather(INT, 1), "closed communicator");
    assertFails(() -> world.gather(INT, 1, 2), "root is 2");
    assertFails(() -> world.reduce(INT, 1, Op.sum(), -1), "root is -1");
    assertFails(() -> world.allGather(ints(1), null), "null");
    assertFails(() -> world.allGather(ints(2), ints(2)), "too short");
    assertFails(() -> world.allReduce(ints(2), ints(1), Op.sum()), "larger buffer");
    assertFails(() -> world.allGather(ints(1), floats(2)), "one type for both");
    assertFails(() -> world.allReduce(BOOLEAN, true, Op.product()), "cannot combine");
    assertFails(() -> world.allReduce(FLOAT, 1f, Op.bitwiseXor()), "cannot combine");
    assertNullFails(() -> world.allReduce(INT, 1, null), "op");
    world.barrier();
  }

  @MpiTest(jvmArgs = CHECKED)
  void checkedModeReportsRanksThatDisagreeOnACollective() {
    assertFails(() -> world.reduce(INT, 1, Op.sum(), rank), "the root of reduce");
    assertFails(() -> world.reduce(INT, 1, rank == 0 ? Op.sum() : Op.max(), 0), "the op of reduce");
    assertFails(() -> world.reduceInPlace(ints(1 + rank), Op.sum(), 0), "the count of reduce");
    assertFails(() -> world.broadcast(rank == 0 ? ints(1) : floats(1), 0), "the type of broadcast");
    assertFails(rank == 0 ? world::barrier : () -> world.gather(INT, 1, 0), "which collective");
  }

  @MpiTest(strict = true)
  void twoLambdasThatDifferAreNotFound() {
    Op<Integer> op = Op.of(rank == 0 ? (a, b) -> a + b : (a, b) -> a * b);
    assertThat(world.allReduce(INT, 3, op)).isIn(6, 9);
  }

  @MpiTest
  void badArgumentsOfAMessageAreRefused() {
    Communicator closed = closedCommunicator();
    assertFails(() -> closed.send(INT, 1, other, 0), "closed communicator");
    assertFails(() -> world.send(INT, 1, 2, 0), "destination is 2");
    assertFails(() -> world.sendAsync(INT, 1, ANY_SOURCE, 0), "destination is");
    assertFails(() -> world.receiveAsync(ints(1), -9, 0), "source is -9");
    assertFails(() -> world.send(INT, 1, other, ANY_TAG), "tag is");
    assertFails(() -> world.receive(INT, other, -9), "tag is -9");
    assertNullFails(() -> world.send((MpiData) null, other, 0), "data");
    assertNullFails(() -> world.receiveAsync((MpiData) null, other, 0), "data");
    assertThatThrownBy(() -> ints(2).slice(0, 3)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> ints(2).slice(0, -1)).isInstanceOf(IndexOutOfBoundsException.class);
    assertFails(() -> swap(ints(3), ints(2)), "holds only 8 bytes");

    MpiBuffer<Integer> freed = INT.allocate(1);
    Request<?> pending = world.receiveAsync(freed, other, 0);
    assertFails(freed::close, "request");
    assertThat(pending.cancel()).isTrue();
    freed.close();
    assertFails(() -> world.send(freed, other, 0), "closed");
    world.barrier();
  }

  @MpiTest(jvmArgs = CHECKED)
  void checkedModeReportsAMessageThatDoesNotFitItsReceive() {
    assertFails(() -> swap(ints(1), floats(1)), "dropped a message", "int", "float");
    try (MpiBuffer<Integer> offHeap = INT.allocate(2)) {
      Request<?> receive = world.receiveAsync(offHeap, other, 0);
      world.send(ints(3), other, 0);
      assertFails(receive::await, "larger buffer");
    }
  }

  @MpiTest(strict = true)
  void strictModeReportsABufferThatTwoRequestsUse() {
    try (MpiBuffer<Integer> offHeap = INT.allocate(4)) {
      for (MpiBuffer<Integer> buffer : List.of(offHeap, ints(4))) {
        Request<?> first = world.receiveAsync(buffer.slice(0, 2), other, 0);
        Request<?> second = world.receiveAsync(buffer.slice(1, 2), other, 0); // overlapping
        Request<?> apart = world.receiveAsync(buffer.slice(3, 1), other, 0);
        world.send(MpiBuffer.of(new int[] {1, 2}), other, 0);
        world.send(MpiBuffer.of(new int[] {3, 4}), other, 0);
        world.send(INT, 5, other, 0);
        first.await();
        assertFails(second::await, "another receive changed", "at {overlapping} was to fill it");
        apart.await();
        assertThat(buffer.get(1)).isEqualTo(3);

        buffer.set(0, rank);
        Request<?> send = world.sendAsync(buffer.slice(0, 1), other, 0); // sent
        world.receive(buffer.slice(0, 1), other, 0);
        assertFails(send::await, "at {sent} was sending it");
      }
    }
  }

  @MpiTest(strict = true)
  void strictModeReportsAWriteToTheBufferOfAPendingReceive() {
    MpiBuffer<Integer> buffer = ints(1);
    Request<?> fromNobody = world.receiveAsync(buffer, PROC_NULL, 0);
    Request<?> receive = world.receiveAsync(buffer, other, 0); // written
    buffer.set(0, 5);
    world.send(INT, 7, other, 0);
    fromNobody.await();
    assertFails(receive::await, "at {written} was to fill it");
  }

  @MpiTest(strict = true)
  void receivesIntoInterleavedColumnsAreNoMistake() {
    int[] matrix = new int[4];
    try (Datatype column = Datatype.of(INT).vector(2, 1, 2)) {
      Request<?> left = world.receiveAsync(column.over(MpiBuffer.of(matrix), 0, 1), other, 0);
      Request<?> right = world.receiveAsync(column.over(MpiBuffer.of(matrix), 1, 1), other, 0);
      world.send(MpiBuffer.of(new int[] {1, 3}), other, 0);
      world.send(MpiBuffer.of(new int[] {2, 4}), other, 0);
      Request.awaitAll(left, right);
    }
    assertThat(matrix).containsExactly(1, 2, 3, 4);
  }

  @MpiTest(strict = true)
  void readingABufferEarlyIsNotFoundButGivesItsOldContents() {
    Window<Integer> window = Window.allocate(world, INT, 1);
    window.put(7, rank, 0);
    window.synchronize();
    try (MpiBuffer<Integer> buffer = INT.allocate(2)) {
      Request<?> receive = world.receiveAsync(buffer.slice(0, 1), other, 0);
      Request<?> get = window.getAsync(buffer.slice(1, 1), other, 0);
      world.send(INT, 7, other, 0);
      window.synchronize();
      assertThat(List.of(buffer.get(0), buffer.get(1))).containsOnly(0);
      Request.awaitAll(receive, get);
      assertThat(List.of(buffer.get(0), buffer.get(1))).containsOnly(7);
    }
    window.free();
  }

  @MpiTest(strict = true)
  void twoCollectivesThatFillOneBufferAreNotFound() {
    MpiBuffer<Integer> sum = ints(1);
    Request.awaitAll(
        world.allReduceAsync(MpiBuffer.of(new int[] {1}), sum, Op.sum()),
        world.allReduceAsync(MpiBuffer.of(new int[] {2}), sum, Op.sum()));
    assertThat(sum.get(0)).isIn(2, 4);
  }

  @MpiTest
  @SuppressWarnings("unchecked") // Without a cast, the compiler refuses a buffer of another type.
  void badArgumentsOfAWindowAreRefused() {
    assertFails(() -> Window.allocate(world, INT, -1), "-1 elements");
    Window<Integer> window = Window.allocate(world, INT, 2);
    MpiBuffer<Integer> kept = window.local();
    assertFails(() -> window.put(1, 2, 0), "rank is 2");
    assertFails(() -> window.get(other, -1), "out of bounds");
    assertFails(() -> window.put(ints(3), other, 0), "out of bounds");
    assertFails(() -> window.get((MpiBuffer<Integer>) (MpiData) floats(1), other, 0), "float");
    assertNullFails(() -> window.get(null, other, 0), "buffer");
    kept.close();
    window.put(7, other, 0);
    assertThat(window.get(other, 0)).isEqualTo(7);
    window.free();
    assertFails(() -> window.get(other, 0), "free");
    assertThatThrownBy(() -> kept.get(0)).hasMessageContaining("closed");
  }

  @MpiTest(jvmArgs = CHECKED)
  void checkedModeReportsASynchronizeThatOneRankLeavesOut() {
    Window<Integer> window = Window.allocate(world, INT, 1);
    assertFails(rank == 0 ? window::synchronize : window::free, "which collective");
    window.free();
  }

  @MpiTest(strict = true)
  void strictModeReportsAWriteToTheBufferOfAPendingPutOrGet() {
    Window<Integer> window = Window.allocate(world, INT, 2);
    try (MpiBuffer<Integer> buffer = INT.allocate(2)) {
      Request<?> put = window.putAsync(buffer.slice(0, 1), other, 0); // put
      Request<?> get = window.getAsync(buffer.slice(1, 1), other, 1); // get
      buffer.set(0, 5);
      buffer.set(1, 5);
      assertFails(put::await, "at {put} was sending it");
      assertFails(get::await, "at {get} was to fill it");
    }
    window.free();
  }

  @MpiTest(strict = true)
  void racesInAWindowAreNotFound() {
    Window<Integer> window = Window.allocate(world, INT, 2);
    window.put(1 + rank, 0, 0);
    window.put(7, other, 1);
    assertThat(window.local().get(1)).isIn(0, 7);
    window.synchronize();
    assertThat(window.get(0, 0)).isIn(1, 2);
    window.free();
  }

  @MpiTest
  void badArgumentsOfADatatypeAreRefused() {
    Datatype one = Datatype.of(INT);
    assertFails(() -> one.contiguous(-1), "is -1");
    assertFails(() -> one.vector(2, -1, 2), "blockLength is -1");
    assertFails(() -> Datatype.struct(new int[2], new long[2], one), "equally long");
    assertNullFails(() -> Datatype.struct(new int[1], new long[1], (Datatype) null), "members");
    Datatype column = one.vector(2, 1, 4);
    assertFails(() -> column.over(ints(4)), "would cover bytes 0 to 19");
    assertFails(() -> swap(ints(1), column.over(ints(5))), "is 8 bytes");
    column.close();
    assertFails(() -> column.over(ints(5)), "closed");
  }

  @MpiTest(jvmArgs = CHECKED)
  void checkedModeReportsADatatypeOfOtherPrimitives() {
    assertFails(() -> Datatype.of(INT).over(floats(1)), "int32", "float32");
    try (Datatype pair = Datatype.of(INT).contiguous(2)) {
      assertFails(() -> swap(pair.over(ints(2)), floats(2)), "int32", "float32");
    }
  }

  @MpiTest(jvmArgs = CHECKED)
  void checkedModeReportsABlockThatStartsInsideANumber() {
    Datatype one = Datatype.of(FLOAT);
    try (Datatype strided = one.hvector(2, 1, 6);
        Datatype listed = one.hindexedBlock(1, new long[] {0, 10});
        Datatype resized = one.resized(0, 6);
        Datatype shifted = one.hindexedBlock(1, new long[] {2, 10});
        Datatype shiftedBack = shifted.hindexedBlock(1, new long[] {2, 18})) {
      for (Datatype askew : List.of(strided, listed, resized, shifted)) {
        assertFails(() -> askew.over(floats(16), 2), "middle of one float32", "multiples of 4");
        askew.over(MpiBuffer.of(new byte[64]), 2);
      }
      resized.over(floats(1));
      resized.over(floats(1), 0);
      shiftedBack.over(floats(8));
    }
  }

  @MpiTest(strict = true)
  void aDatatypeThatCoversTheWrongBytesOfItsBufferIsNotFound() {
    int[] received = new int[2];
    try (Datatype twice = Datatype.of(INT).vector(2, 1, 0);
        Datatype misplaced =
            Datatype.struct(
                new int[] {1, 1}, new long[] {0, 8}, Datatype.of(DOUBLE), Datatype.of(INT));
        MpiBuffer<Particle> particles = ParticleMpi.TYPE.allocate(2)) {
      swap(MpiBuffer.of(new int[] {1, 2}), twice.over(MpiBuffer.of(received)));
      assertThat(received[0]).isIn(1, 2);

      particles.set(0, Particle.numbered(3));
      swap(misplaced.over(particles), misplaced.over(particles, 1, 1));
      assertThat(particles.get(1).id()).isEqualTo(3);
    }
  }
}
