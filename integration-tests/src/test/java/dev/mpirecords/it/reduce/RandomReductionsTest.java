package dev.mpirecords.it.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Unsigned;
import dev.mpirecords.it.support.Buffers;
import dev.mpirecords.it.support.Round;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** Compares reductions of random form, op, size and memory with sequential Java. */
@Tag("transport")
class RandomReductionsTest {
  @MpiSerializable
  record Id(@Unsigned long bits) {
    Id least(Id other) {
      return Long.compareUnsigned(bits, other.bits) < 0 ? this : other;
    }
  }

  /** An op, and how to make an operand of random bits. Floating-point sums are exact. */
  private record Kind<T>(MpiType<T> type, Op<T> op, BinaryOperator<T> java, LongFunction<T> of) {
    Workload<T> seeded(long seed) {
      return new Workload<>(
          type,
          op,
          java,
          (rank, i) -> of.apply(new SplittableRandom(seed + 64L * i + rank).nextLong()));
    }
  }

  private static final List<Kind<?>> BUILT_IN =
      List.of(
          new Kind<>(MpiType.BYTE, Op.sum(), (a, b) -> (byte) (a + b), x -> (byte) x),
          new Kind<>(MpiType.SHORT, Op.sum(), (a, b) -> (short) (a + b), x -> (short) x),
          new Kind<>(MpiType.SHORT, Op.product(), (a, b) -> (short) (a * b), x -> (short) x),
          new Kind<>(MpiType.CHAR, Op.max(), (a, b) -> a > b ? a : b, x -> (char) x),
          new Kind<>(MpiType.INT, Op.bitwiseXor(), (a, b) -> a ^ b, x -> (int) x),
          new Kind<>(MpiType.INT, Op.min(), Math::min, x -> (int) x),
          new Kind<>(MpiType.LONG, Op.product(), (a, b) -> a * b, x -> x),
          new Kind<>(MpiType.of(Id.class), Op.min(), Id::least, Id::new),
          new Kind<>(MpiType.BOOLEAN, Op.logicalXor(), (a, b) -> a ^ b, x -> x < 0),
          new Kind<>(MpiType.FLOAT, Op.min(), Math::min, x -> (float) x),
          new Kind<>(MpiType.DOUBLE, Op.max(), Math::max, x -> (double) x),
          new Kind<>(MpiType.DOUBLE, Op.sum(), Double::sum, x -> (int) x / 4.0),
          new Kind<>(ForceMpi.TYPE, Op.sum(), Force::plus, x -> new Force(x % 9, x % 99, x % 999)));

  private static final List<Kind<?>> IN_JAVA =
      List.of(
          new Kind<>(StatsMpi.TYPE, StatsMpi.REDUCE, Stats::merge, RandomReductionsTest::stats),
          new Kind<>(
              StatsMpi.TYPE,
              Op.commutative(Stats::merge),
              Stats::merge,
              RandomReductionsTest::stats),
          new Kind<>(
              AffineMpi.TYPE,
              Op.of(Affine::then),
              Affine::then,
              x -> new Affine(x, (int) (x >> 9))),
          new Kind<>(MpiType.INT, Workload.HALVES.op(), Workload.HALVES.java(), x -> (int) x));

  private static Stats stats(long bits) {
    return new Stats(bits, (short) bits, (int) (bits >> 16), bits % 5 == 0);
  }

  @MpiTest(ranks = {2, 3, 4})
  void randomReductionsGiveWhatSequentialJavaGives(Communicator world) {
    assertThat(world.size()).isGreaterThan(1);
    Round.run(
        world,
        70,
        round -> {
          boolean builtIn = round.shared().nextBoolean();
          Kind<?> kind = round.oneOf(builtIn ? BUILT_IN : IN_JAVA);
          check(world, round, kind.seeded(round.shared().nextLong()), builtIn);
        });
  }

  private static <T> void check(
      Communicator world, Round round, Workload<T> work, boolean builtIn) {
    BufferVerb verb = round.oneOf(List.of(BufferVerb.values()));
    int root = round.shared().nextInt(world.size());
    // Each rank checks every element against all ranks' operands, so narrow ones are fewer.
    int count = round.count(Math.max(Buffers.extent(work.type()), Integer.BYTES));
    boolean async = round.shared().nextBoolean();
    switch (round.shared().nextInt(5)) {
      case 0 -> checkValue(world, verb, work, root, async);
      case 1 -> checkValue(world, verb, ofLists(work, count, builtIn), root, false);
      default ->
          verb.check(
              world,
              work,
              count,
              root,
              round.shared().nextBoolean(),
              async,
              round.own()::nextBoolean);
    }
  }

  @SuppressWarnings("unchecked") // A built-in op fits the lists of what it fits.
  private static <T> Workload<List<T>> ofLists(Workload<T> work, int length, boolean builtIn) {
    BinaryOperator<List<T>> java =
        (a, b) ->
            IntStream.range(0, length)
                .mapToObj(i -> work.java().apply(a.get(i), b.get(i)))
                .toList();
    return new Workload<>(
        work.type().list(),
        builtIn ? (Op<List<T>>) work.op() : Op.of(java),
        java,
        (rank, list) ->
            IntStream.range(0, length).mapToObj(i -> work.of(rank, list * length + i)).toList());
  }

  private static <T> void checkValue(
      Communicator world, BufferVerb verb, Workload<T> work, int root, boolean async) {
    int me = world.rank();
    int size = world.size();
    MpiType<T> type = work.type();
    Op<T> op = work.op();
    T mine = work.of(me, 0);
    T identity = work.of(9, 0);
    Object result =
        switch (verb) {
          case REDUCE ->
              async
                  ? world.reduceAsync(type, mine, op, root).await()
                  : world.reduce(type, mine, op, root);
          case ALL_REDUCE ->
              async
                  ? world.allReduceAsync(type, mine, op).await()
                  : world.allReduce(type, mine, op);
          case SCAN -> async ? world.scanAsync(type, mine, op).await() : world.scan(type, mine, op);
          case EXCLUSIVE_SCAN ->
              async
                  ? world.exclusiveScanAsync(type, mine, op, identity).await()
                  : world.exclusiveScan(type, mine, op, identity);
          case EQUAL_SCATTER, COUNTED_SCATTER ->
              async
                  ? world.reduceScatterAsync(type, work.elementsOf(me, size), op).await()
                  : world.reduceScatter(type, work.elementsOf(me, size), op);
        };
    Object expected =
        switch (verb) {
          case REDUCE -> me == root ? Optional.of(work.expected(size, 0)) : Optional.empty();
          case ALL_REDUCE -> work.expected(size, 0);
          case SCAN -> work.expected(me + 1, 0);
          case EXCLUSIVE_SCAN -> me == 0 ? identity : work.expected(me, 0);
          case EQUAL_SCATTER, COUNTED_SCATTER -> work.expected(size, me);
        };
    assertThat(result).as("%s by %s, async %b", verb, work, async).isEqualTo(expected);
  }
}
