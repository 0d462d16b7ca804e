package dev.mpirecords.it.reduce;

import dev.mpirecords.it.support.Buffers;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** An op, each rank's operands, and the same combination in plain Java. */
record Workload<T>(
    MpiType<T> type, Op<T> op, BinaryOperator<T> java, BiFunction<Integer, Integer, T> operand) {
  static final Workload<Double> SUMS =
      new Workload<>(MpiType.DOUBLE, Op.sum(), Double::sum, (rank, i) -> rank * 0.5 + i);

  static final Workload<Force> FORCES =
      new Workload<>(ForceMpi.TYPE, Op.sum(), Force::plus, (rank, i) -> new Force(rank, i, -1));

  static final Workload<Stats> STATS =
      new Workload<>(
          StatsMpi.TYPE,
          StatsMpi.REDUCE,
          Stats::merge,
          (rank, i) -> new Stats(rank + i, (rank + i) % 3, (rank * 5 + i) % 7, i % 5 == rank));

  static final Workload<Affine> MAPS =
      ordered(AffineMpi.TYPE, Affine::then, (rank, i) -> new Affine(rank + 2, rank + i));

  /** A type of under eight bytes: the high half is the first rank's, the low half the last's. */
  static final Workload<Integer> HALVES =
      ordered(
          MpiType.INT,
          (a, b) -> (a & 0xffff0000) | (b & 0xffff),
          (rank, i) -> (rank + i) * 0x10001);

  static final Workload<String> TEXTS =
      ordered(MpiType.STRING, String::concat, (rank, i) -> ("é" + rank).repeat((rank + i) % 3));

  static final List<Workload<?>> FIXED_SIZE = List.of(SUMS, FORCES, STATS, MAPS, HALVES);

  static <T> Workload<T> ordered(
      MpiType<T> type, BinaryOperator<T> java, BiFunction<Integer, Integer, T> operand) {
    return new Workload<>(type, Op.of(java), java, operand);
  }

  T of(int rank, int index) {
    return operand.apply(rank, index);
  }

  List<T> elementsOf(int rank, int count) {
    return IntStream.range(0, count).mapToObj(i -> of(rank, i)).toList();
  }

  /** The combination of the first {@code ranks} ranks' operands at an index. */
  T expected(int ranks, int index) {
    return IntStream.range(0, ranks).mapToObj(rank -> of(rank, index)).reduce(java).orElseThrow();
  }

  List<T> expected(int ranks, int from, int count) {
    return IntStream.range(from, from + count).mapToObj(i -> expected(ranks, i)).toList();
  }

  MpiBuffer<T> bufferOf(List<T> elements) {
    return bufferOf(elements, false);
  }

  MpiBuffer<T> bufferOf(List<T> elements, boolean onHeap) {
    MpiBuffer<T> buffer = Buffers.of(type, elements.size(), onHeap);
    for (int i = 0; i < elements.size(); i++) {
      buffer.set(i, elements.get(i));
    }
    return buffer;
  }

  static <T> List<T> contents(MpiBuffer<T> buffer) {
    return LongStream.range(0, buffer.count()).mapToObj(buffer::get).toList();
  }

  @Override
  public String toString() {
    return op + " on " + type;
  }
}
