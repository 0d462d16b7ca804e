package dev.mpirecords.it.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.DoubleComplex;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.Collections;
import java.util.List;

interface RefusedInput {
  enum Colour {
    RED,
    GREEN
  }

  @MpiSerializable
  record Labelled(int count, Colour colour) {}

  @MpiSerializable
  record Name(@Length(8) String text) {}

  @MpiTest
  default void anOpThatDoesNotFitIsRefusedBeforeAnyCommunication(Communicator world) {
    // Rank 1 makes none of these calls, so one that communicated would hang.
    if (world.rank() == 0) {
      checkMisfit(world, AffineMpi.TYPE, new Affine(1, 1), Op.sum(), "@Reduce");
      checkMisfit(world, MpiType.DOUBLE, 1.0, Op.bitwiseOr(), "only integers");
      checkMisfit(world, MpiType.INT, 1, Op.logicalAnd(), "only booleans");
      checkMisfit(world, MpiType.of(boolean.class), true, Op.sum(), "only numbers");
      checkMisfit(
          world,
          MpiType.of(DoubleComplex.class),
          new DoubleComplex(0, 1),
          Op.max(),
          "only real numbers");
      checkMisfit(world, MpiType.STRING, "a", Op.max(), "variable-size");
      checkMisfit(world, MpiType.cString(), "a", Op.max(), "only real numbers");
      checkMisfit(world, MpiType.of(Name.class), new Name("a"), Op.sum(), "only numbers");
      checkMisfit(world, MpiType.of(Colour.class), Colour.RED, Op.sum(), "enum");
      checkMisfit(world, MpiType.of(Colour[].class), new Colour[0], Op.max(), "enum");
      checkMisfit(world, MpiType.of(Labelled.class), new Labelled(1, Colour.RED), Op.sum(), "enum");
    }
    world.barrier();
  }

  @MpiTest(ranks = {2, 3, 4})
  default void arraysOfDifferentLengthsAreAnErrorOnEveryRank(Communicator world) {
    MpiType<double[]> type = MpiType.of(double[].class);
    double[] mine = new double[world.rank() == 1 ? 0 : 3];
    List<Runnable> calls =
        List.of(
            () -> world.allReduce(type, mine, Op.sum()),
            () -> world.reduce(type, mine, Op.sum(), 0),
            () -> world.scan(type, mine, Op.sum()),
            () -> world.reduceScatter(type, Collections.nCopies(world.size(), mine), Op.sum()));
    for (Runnable call : calls) {
      assertThatThrownBy(call::run)
          .isInstanceOf(MpiMismatchException.class)
          .hasMessageContaining("range from 0 to 3");
    }
  }

  @MpiTest
  default void argumentsThatDoNotFitAreRefusedByName(Communicator world) {
    MpiBuffer<Integer> three = MpiBuffer.of(new int[3]);
    Op<Integer> sum = Op.sum();
    checkRefusal(
        () -> world.allReduce(three, three.slice(0, 2), sum), "gives this rank 3 elements");
    checkRefusal(() -> world.reduce(three, null, sum, world.rank()), "receive is null");
    checkRefusal(() -> world.reduceScatterInPlace(three, sum), "3 elements equally among 2");
    checkRefusal(() -> world.reduceScatterInPlace(three, Blocks.of(3), sum), "1 counts for 2");
    checkRefusal(
        () -> world.reduceScatterInPlace(three, Blocks.of(1, 2).at(2, 0), sum), "with offsets");
    checkRefusal(() -> world.reduceScatterInPlace(three, Blocks.of(1, 1), sum), "fewer than the 3");
    checkRefusal(
        () -> world.reduceScatterInPlace(three, Blocks.of(1, 1L << 59), sum), "more than the 3");
    checkRefusal(() -> world.reduceScatter(MpiType.INT, List.of(1), sum), "1 values for 2");
    checkRefusal(
        () -> world.allReduceAsync(MpiType.STRING, "", Op.of(String::concat)), "fixed-size");
    checkRefusal(() -> world.scanAsync(MpiType.INT.list(), List.of(), Op.sum()), "fixed-size");
    assertThatThrownBy(() -> world.reduce(MpiType.INT, 1, sum, 2))
        .hasMessageContaining("The root is 2");
    assertThat(world.allReduce(MpiType.INT, 1, sum)).isEqualTo(2);
  }

  private static <T> void checkMisfit(
      Communicator world, MpiType<T> type, T value, Op<T> op, String reason) {
    checkRefusal(() -> world.allReduce(type, value, op), op + " cannot combine " + type, reason);
  }

  private static void checkRefusal(Runnable call, String... words) {
    assertThatThrownBy(call::run)
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContainingAll(words);
  }
}
