package dev.mpirecords.it.reduce;

import static dev.mpirecords.annotation.Reduction.BITWISE_AND;
import static dev.mpirecords.annotation.Reduction.BITWISE_OR;
import static dev.mpirecords.annotation.Reduction.BITWISE_XOR;
import static dev.mpirecords.annotation.Reduction.LOGICAL_AND;
import static dev.mpirecords.annotation.Reduction.LOGICAL_XOR;
import static dev.mpirecords.annotation.Reduction.MAX;
import static dev.mpirecords.annotation.Reduction.MIN;
import static dev.mpirecords.annotation.Reduction.PRODUCT;
import static dev.mpirecords.annotation.Reduction.SUM;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Reduce;
import dev.mpirecords.annotation.Unsigned;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.DoubleComplex;
import dev.mpirecords.type.FloatComplex;
import dev.mpirecords.type.MpiBuffer;
import java.util.List;

/** What {@code @Reduce} generates. */
interface GeneratedOps {
  @MpiSerializable(packed = true)
  record Scalars(
      @Reduce(SUM) byte sum,
      @Reduce(PRODUCT) short product,
      @Reduce(MAX) char letter,
      @Reduce(MIN) byte least,
      @Reduce(MIN) double low,
      @Reduce(MAX) float high,
      @Reduce(BITWISE_AND) int and,
      @Reduce(BITWISE_OR) long or,
      @Reduce(BITWISE_XOR) short xor,
      @Reduce(LOGICAL_AND) boolean all,
      @Reduce(LOGICAL_XOR) boolean odd,
      @Reduce(SUM) FloatComplex total,
      @Reduce(PRODUCT) DoubleComplex phase) {}

  @MpiSerializable
  record Unsigneds(
      @Reduce(MAX) @Unsigned byte a,
      @Reduce(MIN) @Unsigned short b,
      @Reduce(MAX) @Unsigned int c,
      @Reduce(MIN) @Unsigned long d) {}

  @MpiSerializable
  @SuppressWarnings("ArrayRecordComponent") // Array fields are under test.
  record Nesting(
      @Reduce(SUM) byte from,
      @Reduce(SUM) Force into,
      Stats own,
      @Length(2) List<Stats> owns,
      @Reduce(MAX) @Length(2) List<Affine> mixed,
      @Reduce(SUM) @Length({2, 2}) int[][] count) {}

  @MpiTest
  default void eachFieldIsCombinedByItsOwnReduction(Communicator world) {
    Scalars mine =
        world.rank() == 0
            ? new Scalars(
                (byte) 100,
                (short) 300,
                'a',
                (byte) -5,
                -0.0,
                Float.NaN,
                0b110,
                1L << 40,
                (short) 0b110,
                true,
                true,
                new FloatComplex(1, 2),
                new DoubleComplex(1, 2))
            : new Scalars(
                (byte) 100,
                (short) 300,
                '\uff21',
                (byte) 5,
                0.0,
                1,
                0b011,
                1,
                (short) 0b011,
                false,
                true,
                new FloatComplex(3, 4),
                new DoubleComplex(3, 4));
    assertThat(world.allReduce(GeneratedOps_ScalarsMpi.TYPE, mine, GeneratedOps_ScalarsMpi.REDUCE))
        .isEqualTo(
            new Scalars(
                (byte) 200,
                (short) 90_000,
                '\uff21',
                (byte) -5,
                -0.0,
                Float.NaN,
                0b010,
                (1L << 40) + 1,
                (short) 0b101,
                false,
                false,
                new FloatComplex(4, 6),
                new DoubleComplex(-5, 10)));
  }

  @MpiTest
  default void unsignedFieldsAreComparedAsUnsigned(Communicator world) {
    int n = world.rank() == 0 ? 1 : -1;
    Unsigneds mine = new Unsigneds((byte) n, (short) n, n, n);
    assertThat(
            world.allReduce(GeneratedOps_UnsignedsMpi.TYPE, mine, GeneratedOps_UnsignedsMpi.REDUCE))
        .isEqualTo(new Unsigneds((byte) -1, (short) 1, -1, 1));
  }

  @MpiTest
  default void arraysAndNestedTypesAreCombinedThroughout(Communicator world) {
    Workload<Stats> stats = Workload.STATS;
    try (MpiBuffer<Nesting> buffer = GeneratedOps_NestingMpi.TYPE.allocate(2)) {
      int r = world.rank();
      for (int i = 0; i < 2; i++) {
        List<Affine> mixed = List.of(new Affine(r, -r), new Affine(-r, r + i));
        int[][] count = {{1, 2}, {r, i}};
        buffer.set(
            i,
            new Nesting(
                (byte) 1,
                new Force(1, r, i),
                stats.of(r, i),
                stats.elementsOf(r, 2),
                mixed,
                count));
      }
      world.allReduceInPlace(buffer, GeneratedOps_NestingMpi.REDUCE);
      for (int i = 0; i < 2; i++) {
        List<Affine> mixed = List.of(new Affine(1, 0), new Affine(0, 1 + i));
        int[][] count = {{2, 4}, {1, 2 * i}};
        assertThat(buffer.get(i))
            .usingRecursiveComparison()
            .isEqualTo(
                new Nesting(
                    (byte) 2,
                    new Force(2, 1, 2 * i),
                    stats.expected(2, i),
                    stats.expected(2, 0, 2),
                    mixed,
                    count));
      }
    }
  }
}
