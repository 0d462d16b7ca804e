package dev.mpirecords.it.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Unsigned;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.DoubleComplex;
import dev.mpirecords.type.FloatComplex;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** Every built-in op on every primitive, against Java's arithmetic. */
interface BuiltInOps {
  /** Long enough for vector code, and odd, so that the scalar code runs too. */
  int COUNT = 263;

  List<Double> AWKWARD =
      List.of(Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, Double.MAX_VALUE, -1.5);

  @MpiSerializable
  record U8(@Unsigned byte value) {}

  @MpiSerializable
  record U16(@Unsigned short value) {}

  @MpiSerializable
  record U32(@Unsigned int value) {}

  @MpiSerializable
  record U64(@Unsigned long value) {}

  @MpiTest(ranks = {2, 3})
  default void signedIntegersWrapAroundAsInJava(Communicator world) {
    checkIntegers(world, MpiType.of(byte.class), n -> (byte) n, n -> n, true);
    checkIntegers(world, MpiType.of(short.class), n -> (short) n, n -> n, true);
    checkIntegers(world, MpiType.INT, n -> (int) n, n -> n, true);
    checkIntegers(world, MpiType.LONG, n -> n, n -> n, true);
  }

  @MpiTest(ranks = {2, 3})
  default void unsignedIntegersAndCharsAreComparedAsUnsigned(Communicator world) {
    checkIntegers(world, MpiType.of(char.class), n -> (char) n, n -> n, false);
    checkIntegers(world, MpiType.of(U8.class), n -> new U8((byte) n), U8::value, false);
    checkIntegers(world, MpiType.of(U16.class), n -> new U16((short) n), U16::value, false);
    checkIntegers(world, MpiType.of(U32.class), n -> new U32((int) n), U32::value, false);
    checkIntegers(world, MpiType.of(U64.class), U64::new, U64::value, false);
  }

  @MpiTest(ranks = {2, 3})
  default void booleansFollowJavasLogic(Communicator world) {
    MpiType<Boolean> type = MpiType.of(boolean.class);
    BiFunction<Integer, Integer, Boolean> bits = (rank, i) -> (i >> rank & 1) == 1;
    check(world, new Workload<>(type, Op.logicalAnd(), Boolean::logicalAnd, bits));
    check(world, new Workload<>(type, Op.logicalOr(), Boolean::logicalOr, bits));
    check(world, new Workload<>(type, Op.logicalXor(), Boolean::logicalXor, bits));
  }

  @MpiTest(ranks = {2, 3})
  default void floatingPointNumbersFollowJavasArithmetic(Communicator world) {
    MpiType<Float> floats = MpiType.of(float.class);
    BiFunction<Integer, Integer, Double> exact = (rank, i) -> noise(rank, i) % 50 + 0.5;
    BiFunction<Integer, Integer, Float> exactFloat = exact.andThen(Double::floatValue);
    check(world, new Workload<>(MpiType.DOUBLE, Op.sum(), (a, b) -> a + b, exact));
    check(world, new Workload<>(MpiType.DOUBLE, Op.product(), (a, b) -> a * b, exact));
    check(world, new Workload<>(MpiType.DOUBLE, Op.min(), Math::min, exact));
    check(world, new Workload<>(MpiType.DOUBLE, Op.max(), Math::max, exact));
    check(world, new Workload<>(floats, Op.sum(), (a, b) -> a + b, exactFloat));
    check(world, new Workload<>(floats, Op.product(), (a, b) -> a * b, exactFloat));
    check(world, new Workload<>(floats, Op.min(), Math::min, exactFloat));
    check(world, new Workload<>(floats, Op.max(), Math::max, exactFloat));
  }

  @MpiTest(ranks = {2, 3})
  default void minAndMaxTreatNanAndZerosAsMathDoes(Communicator world) {
    // The digits of i give every combination of awkward values on the ranks.
    BiFunction<Integer, Integer, Double> awkward =
        (rank, i) -> AWKWARD.get(i / Math.powExact(AWKWARD.size(), rank) % AWKWARD.size());
    BiFunction<Integer, Integer, Float> awkwardFloat = awkward.andThen(Double::floatValue);
    List<Workload<?>> workloads =
        List.of(
            new Workload<>(MpiType.DOUBLE, Op.min(), Math::min, awkward),
            new Workload<>(MpiType.DOUBLE, Op.max(), Math::max, awkward),
            new Workload<>(MpiType.of(float.class), Op.min(), Math::min, awkwardFloat),
            new Workload<>(MpiType.of(float.class), Op.max(), Math::max, awkwardFloat));
    for (Workload<?> work : workloads) {
      checkValues(world, work);
      if (MpiUnderTest.isBytesMode()) {
        check(world, work);
      }
    }
    assertThat(world.allReduce(MpiType.DOUBLE, world.rank() == 1 ? Double.NaN : 1, Op.max()))
        .isNaN();
  }

  @MpiTest(ranks = {2, 3})
  default void complexNumbersAddAndMultiply(Communicator world) {
    // The parts are kept from being zero, whose sign would depend on the order.
    BiFunction<Integer, Integer, DoubleComplex> wide =
        (rank, i) -> new DoubleComplex(20 + i % 9, rank + 1);
    BinaryOperator<DoubleComplex> plus =
        (a, b) -> new DoubleComplex(a.real() + b.real(), a.imaginary() + b.imaginary());
    BinaryOperator<DoubleComplex> times =
        (a, b) ->
            new DoubleComplex(
                a.real() * b.real() - a.imaginary() * b.imaginary(),
                a.real() * b.imaginary() + a.imaginary() * b.real());
    MpiType<DoubleComplex> doubles = MpiType.of(DoubleComplex.class);
    check(world, new Workload<>(doubles, Op.sum(), plus, wide));
    check(world, new Workload<>(doubles, Op.product(), times, wide));

    MpiType<FloatComplex> floats = MpiType.of(FloatComplex.class);
    Function<DoubleComplex, FloatComplex> down =
        z -> new FloatComplex((float) z.real(), (float) z.imaginary());
    Function<FloatComplex, DoubleComplex> up = z -> new DoubleComplex(z.real(), z.imaginary());
    check(
        world,
        new Workload<>(
            floats,
            Op.sum(),
            (a, b) -> down.apply(plus.apply(up.apply(a), up.apply(b))),
            wide.andThen(down)));
    check(
        world,
        new Workload<>(
            floats,
            Op.product(),
            (a, b) -> down.apply(times.apply(up.apply(a), up.apply(b))),
            wide.andThen(down)));
  }

  /** Extending the sign keeps both the signed and the unsigned order. */
  private static <T> void checkIntegers(
      Communicator world,
      MpiType<T> type,
      LongFunction<T> narrow,
      ToLongFunction<T> widen,
      boolean signed) {
    Comparator<Long> order = signed ? Long::compare : Long::compareUnsigned;
    List<Op<T>> ops =
        List.of(
            Op.sum(),
            Op.product(),
            Op.min(),
            Op.max(),
            Op.bitwiseAnd(),
            Op.bitwiseOr(),
            Op.bitwiseXor());
    List<BinaryOperator<Long>> java =
        List.of(
            Long::sum,
            (a, b) -> a * b,
            BinaryOperator.minBy(order),
            BinaryOperator.maxBy(order),
            (a, b) -> a & b,
            (a, b) -> a | b,
            (a, b) -> a ^ b);
    for (int n = 0; n < ops.size(); n++) {
      BinaryOperator<Long> onLongs = java.get(n);
      check(
          world,
          new Workload<>(
              type,
              ops.get(n),
              (a, b) -> narrow.apply(onLongs.apply(widen.applyAsLong(a), widen.applyAsLong(b))),
              (rank, i) -> narrow.apply(noise(rank, i))));
    }
  }

  private static long noise(int rank, int index) {
    return new SplittableRandom(rank * 1_000_003L + index).nextLong();
  }

  /** A library may have other code for each function, so two ranks go through more than one. */
  private static <T> void check(Communicator world, Workload<T> work) {
    BufferVerb.ALL_REDUCE.check(world, work, COUNT, 0, false, false);
    if (world.size() == 2) {
      BufferVerb.ALL_REDUCE.check(world, work, 5, 0, true, false);
      BufferVerb.REDUCE.check(world, work, COUNT, 1, true, true);
      checkValues(world, work);
    }
  }

  @SuppressWarnings("unchecked") // A built-in op takes any type.
  private static <T> void checkValues(Communicator world, Workload<T> work) {
    List<T> mine = work.elementsOf(world.rank(), COUNT);
    assertThat(world.allReduce(work.type().list(), mine, (Op<List<T>>) work.op()))
        .as(work.toString())
        .isEqualTo(work.expected(world.size(), 0, COUNT));
  }
}
