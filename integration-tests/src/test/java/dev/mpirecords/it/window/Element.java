package dev.mpirecords.it.window;

import dev.mpirecords.it.support.Particle;
import dev.mpirecords.it.support.Vec3;
import dev.mpirecords.type.DoubleComplex;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;

/** A type of element, with plain Java for each built-in op that fits it. */
record Element<T>(
    MpiType<T> type, Kind kind, T zero, Function<SplittableRandom, T> any, List<Rule<T>> rules) {
  enum Kind {
    INTEGER,
    OTHER_PRIMITIVE,
    RECORD
  }

  record Rule<T>(Op<T> op, BinaryOperator<T> model) {}

  /** Floating-point numbers are small whole ones, on which all arithmetic is exact. */
  static final List<Element<?>> ALL =
      List.of(
          integer(MpiType.BYTE, n -> (byte) n, n -> n, false),
          integer(MpiType.SHORT, n -> (short) n, n -> n, false),
          integer(MpiType.INT, n -> (int) n, n -> n, false),
          integer(MpiType.LONG, n -> n, n -> n, false),
          integer(MpiType.UNSIGNED_BYTE, n -> (byte) n, Byte::toUnsignedLong, true),
          integer(MpiType.CHAR, n -> (char) n, n -> n, true),
          integer(MpiType.UNSIGNED_INT, n -> (int) n, Integer::toUnsignedLong, true),
          integer(MpiType.UNSIGNED_LONG, n -> n, n -> n, true),
          new Element<>(
              MpiType.DOUBLE,
              Kind.OTHER_PRIMITIVE,
              0.0,
              random -> random.nextInt(20) == 0 ? Double.NaN : small(random),
              List.of(
                  new Rule<>(Op.sum(), Double::sum),
                  new Rule<>(Op.min(), Math::min),
                  new Rule<>(Op.max(), Math::max))),
          new Element<>(
              MpiType.FLOAT,
              Kind.OTHER_PRIMITIVE,
              0f,
              random -> random.nextInt(20) == 0 ? -0f : (float) small(random),
              List.of(new Rule<>(Op.sum(), Float::sum), new Rule<>(Op.min(), Math::min))),
          new Element<>(
              MpiType.BOOLEAN,
              Kind.OTHER_PRIMITIVE,
              false,
              SplittableRandom::nextBoolean,
              List.of(
                  new Rule<>(Op.logicalAnd(), Boolean::logicalAnd),
                  new Rule<>(Op.logicalOr(), Boolean::logicalOr),
                  new Rule<>(Op.logicalXor(), Boolean::logicalXor))),
          new Element<>(
              MpiType.DOUBLE_COMPLEX,
              Kind.OTHER_PRIMITIVE,
              new DoubleComplex(0, 0),
              random -> new DoubleComplex(small(random), small(random)),
              List.of(
                  new Rule<>(
                      Op.sum(),
                      (a, b) ->
                          new DoubleComplex(a.real() + b.real(), a.imaginary() + b.imaginary())))),
          new Element<>(
              MpiType.of(Vec3.class),
              Kind.RECORD,
              new Vec3(0, 0, 0),
              random -> new Vec3(small(random), small(random), small(random)),
              List.of(
                  new Rule<>(Op.sum(), eachAxis(Double::sum)),
                  new Rule<>(Op.max(), eachAxis(Math::max)))),
          new Element<>(
              MpiType.of(Particle.class),
              Kind.RECORD,
              new Particle(0, new Vec3(0, 0, 0), new Vec3(0, 0, 0), 0, (byte) 0),
              random -> Particle.numbered(random.nextInt(1_000_000)),
              List.of()));

  private static double small(SplittableRandom random) {
    return random.nextInt(-99, 100);
  }

  private static BinaryOperator<Vec3> eachAxis(BinaryOperator<Double> op) {
    return (a, b) ->
        new Vec3(op.apply(a.x(), b.x()), op.apply(a.y(), b.y()), op.apply(a.z(), b.z()));
  }

  private static <T> Element<T> integer(
      MpiType<T> type, LongFunction<T> narrow, ToLongFunction<T> widen, boolean unsigned) {
    Function<BinaryOperator<Long>, BinaryOperator<T>> onLongs =
        op -> (a, b) -> narrow.apply(op.apply(widen.applyAsLong(a), widen.applyAsLong(b)));
    long flip = unsigned ? Long.MIN_VALUE : 0;
    return new Element<>(
        type,
        Kind.INTEGER,
        narrow.apply(0),
        random -> narrow.apply(random.nextLong()),
        List.of(
            new Rule<>(Op.sum(), onLongs.apply(Long::sum)),
            new Rule<>(Op.product(), onLongs.apply((a, b) -> a * b)),
            new Rule<>(Op.min(), onLongs.apply((a, b) -> (a ^ flip) < (b ^ flip) ? a : b)),
            new Rule<>(Op.max(), onLongs.apply((a, b) -> (a ^ flip) > (b ^ flip) ? a : b)),
            new Rule<>(Op.bitwiseAnd(), onLongs.apply((a, b) -> a & b)),
            new Rule<>(Op.bitwiseOr(), onLongs.apply((a, b) -> a | b)),
            new Rule<>(Op.bitwiseXor(), onLongs.apply((a, b) -> a ^ b))));
  }
}
