package dev.mpirecords.it.datatype;

import static dev.mpirecords.it.datatype.Bodies.BODY;
import static dev.mpirecords.it.datatype.Bodies.POINT;
import static dev.mpirecords.it.datatype.Bodies.WEIGHT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;

/** Datatypes that these tests leave open are freed when MPI finishes. */
@Tag("once")
class DatatypeValueTest {
  @MpiSerializable
  record Contested(short a, double b, int c) {}

  private static Datatype ints() {
    return Datatype.of(MpiType.INT);
  }

  private static Datatype doubles() {
    return Datatype.of(MpiType.DOUBLE);
  }

  /** The members at 0, whatever their sizes, which a signature does not mind. */
  private static Datatype sequence(Datatype... members) {
    int[] ones = Collections.nCopies(members.length, 1).stream().mapToInt(one -> one).toArray();
    return Datatype.struct(ones, new long[members.length], members);
  }

  @MpiTest(ranks = 1)
  void aRecordDecodesToAResizedStructWithOneNamedBlockPerField() {
    Datatype body = Datatype.of(BODY);
    assertThat(body.size()).isEqualTo(57);
    assertThat(body.extent()).isEqualTo(64);
    assertThat(body.trueExtent()).isEqualTo(61);
    assertThat(body.vector(2, 1, 3).decode())
        .hasToString(
            """
            vector(count=2, blockLength=1, stride=3)
              resized(lowerBound=0, extent=64)
                struct
                  id at 0: MPI_INT32_T
                  position at 8: resized(lowerBound=0, extent=24)
                    struct
                      x at 0: MPI_DOUBLE
                      y at 8: MPI_DOUBLE
                      z at 16: MPI_DOUBLE
                  velocity at 32: resized(lowerBound=0, extent=24)
                    struct
                      x at 0: MPI_DOUBLE
                      y at 8: MPI_DOUBLE
                      z at 16: MPI_DOUBLE
                  mass at 56: MPI_FLOAT
                  kind at 60: MPI_INT8_T\
            """);
  }

  @MpiTest(ranks = 1)
  void aSelectionKeepsTheOffsetsAndTheExtentOfItsType() {
    assertThat(Datatype.of(BODY.select("mass", "velocity.y")).decode())
        .hasToString(
            """
            resized(lowerBound=0, extent=64)
              struct
                mass at 56: MPI_FLOAT
                velocity.y at 40: MPI_DOUBLE\
            """);
    assertThat(Datatype.of(BODY.select("id", "mass")).sameSignature(Datatype.of(WEIGHT))).isTrue();
  }

  @MpiTest(ranks = 1)
  void unwrappingStripsEveryDupAndSingleContiguousAndOutlivesThem() {
    Datatype column = doubles().vector(3, 1, 4);
    Datatype wrapped = column.dup().contiguous(1).dup().dup();
    Datatype core = wrapped.unwrap();
    Datatype unchanged = core.unwrap();
    assertThat(core.decode()).isEqualTo(column.decode());
    List.of(column, wrapped, core).forEach(Datatype::close);
    assertThat(unchanged.decode())
        .hasToString("vector(count=3, blockLength=1, stride=4)\n  MPI_DOUBLE");
    assertThat(ints().dup().contiguous(1).unwrap()).isSameAs(ints());
    assertThat(ints().contiguous(2).dup().unwrap().size()).isEqualTo(8);
  }

  @MpiTest(ranks = 1)
  void structuresAreComparedAfterUnwrappingAtEveryDepth() {
    Datatype plain = doubles().vector(3, 1, 4).contiguous(2);
    assertThat(
            plain.sameStructure(doubles().dup().vector(3, 1, 4).contiguous(1).contiguous(2).dup()))
        .isTrue();
    assertThat(plain.structureMismatch(doubles().vector(3, 1, 5).contiguous(2)))
        .contains("The vector's stride is 4 in this datatype and 5 in the other.");
    assertThat(doubles().vector(3, 1, 4).sameStructure(doubles().hvector(3, 1, 32))).isFalse();
    Datatype byHand =
        Datatype.struct(new int[] {1, 1}, new long[] {0, 4}, ints(), ints()).resized(0, 8);
    assertThat(byHand.structureMismatch(Datatype.of(WEIGHT)))
        .contains("The type of mass is MPI_INT32_T in this datatype and MPI_FLOAT in the other.");
  }

  @MpiTest(ranks = 1)
  void countOfSeesThroughContiguousAndNothingElse() {
    Datatype body = Datatype.of(BODY);
    assertThat(body.dup().countOf(body)).isEqualTo(1);
    assertThat(body.dup().contiguous(5).dup().countOf(body.contiguous(1))).isEqualTo(5);
    assertThat(body.contiguous(5).contiguous(3).countOf(body)).isEqualTo(15);
    assertThat(body.contiguous(5).contiguous(3).countOf(body.contiguous(5))).isEqualTo(3);
    assertThat(body.countOf(body.contiguous(5))).isZero();
    assertThat(body.vector(5, 1, 1).countOf(body)).isZero();
    assertThat(body.contiguous(5).countOf(doubles())).isZero();
  }

  @MpiTest(ranks = 1)
  void hugeSignaturesAreComparedHoweverTheirRepeatsAreGrouped() {
    // (int double)^n, and int (double int)^(n-1) double, with n = 10^12.
    int million = 1_000_000;
    Datatype pairs = sequence(ints(), doubles()).contiguous(million).contiguous(million);
    Datatype turned = sequence(doubles(), ints());
    Datatype middle = turned.contiguous(million - 1).contiguous(million + 1);
    assertThat(pairs.sameSignature(sequence(ints(), middle, doubles()))).isTrue();
    assertThat(pairs.signatureMismatch(sequence(ints(), middle, ints())))
        .contains(
            "Primitive 1999999999999 differs: this datatype has float64 at [999999][999999].block1, and the other has int32 at block2.");
  }

  @MpiTest(ranks = 1)
  void aSignatureMismatchNamesTheField() {
    Datatype bodies = Datatype.of(BODY).contiguous(3);
    Datatype third = sequence(ints(), doubles().contiguous(4), Datatype.of(MpiType.FLOAT));
    assertThat(bodies.signatureMismatch(sequence(Datatype.of(BODY).contiguous(2), third)))
        .contains(
            "Primitive 23 differs: this datatype has float64 at Body[2].velocity.y, and the other has float32 at block1.block2.");
    assertThat(Datatype.of(POINT).signatureMismatch(doubles().contiguous(2)))
        .contains(
            "Primitive 2 differs: this datatype has float64 at Point.z, and the other has no more.");
  }

  @MpiTest(ranks = 1)
  void nestingWorksUpToItsLimit() {
    Datatype deep = ints();
    for (int i = 0; i < 1000; i++) {
      deep = i % 2 == 0 ? deep.dup() : deep.contiguous(1);
    }
    assertThat(deep.decode().toString()).hasLineCount(1001);
    assertThat(deep.unwrap()).isSameAs(ints());
    assertRefused(deep::dup, "more than 1000 constructors deep");
  }

  @MpiTest(ranks = 1)
  void badArgumentsAreRefusedByName() {
    int[] one = {1};
    int most = Integer.MAX_VALUE;
    assertRefused(() -> ints().contiguous(-1), "contiguous: count is -1");
    assertRefused(() -> ints().vector(2, -3, 1), "vector: blockLength is -3");
    assertRefused(() -> ints().indexed(new int[] {1, -2}, new int[2]), "blockLengths[1] is -2");
    assertRefused(() -> ints().hindexed(one, new long[2]), "displacements has 2");
    assertRefused(() -> Datatype.struct(one, new long[1]), "members has 0");
    assertRefused(() -> ints().subarray(new int[] {4}, one, new int[] {4}), "in dimension 0");
    assertRefused(() -> ints().subarray(one, one, new int[] {most}), "in dimension 0");
    assertRefused(() -> doubles().vector(most, most, most), "2^62");
    assertRefused(() -> ints().hvector(3, 1, Long.MIN_VALUE), "2^62");
    assertRefused(() -> ints().resized(Long.MAX_VALUE, 8), "2^62");
    assertRefused(() -> ints().resized(0, 1L << 61).contiguous(3), "2^62");
    assertRefused(
        () -> ints().subarray(new int[] {most, most}, new int[] {1, 1}, new int[2]), "2^62");
    assertRefused(() -> Datatype.of(MpiType.STRING), "fixed-size");
  }

  @MpiTest(ranks = 1)
  void badSelectionsAreRefusedWithTheFieldsThatExist() {
    assertRefused(() -> BODY.select("weight"), "Its fields are id, position, velocity, mass, kind");
    assertRefused(() -> BODY.select("position.w"), "Point has no field \"w\"");
    assertRefused(() -> BODY.select("mass.x"), "Body.mass is not a single record");
    assertRefused(() -> BODY.select("position.x", "position"), "overlap");
    assertRefused(BODY::select, "no field");
    assertRefused(() -> MpiType.INT.select("value"), "a type with fields");
  }

  @MpiTest(ranks = 1)
  void anOverlayMustLieInsideItsBuffer() {
    MpiBuffer<Double> twelve = MpiBuffer.of(new double[12]);
    Datatype column = doubles().vector(3, 1, 4);
    assertRefused(() -> column.over(twelve, 4, 1), "bytes 32 to 103, but the buffer has 96");
    assertRefused(() -> column.over(twelve, 2), "bytes 0 to 143");
    assertRefused(() -> doubles().vector(3, 1, -4).over(twelve), "bytes -64 to 7");
    assertRefused(() -> doubles().resized(0, -8).over(twelve, 2), "bytes -8 to 7");
    assertRefused(() -> column.resized(0, 8).over(twelve, 5), "bytes 0 to 103");
    assertRefused(() -> column.over(twelve, Long.MAX_VALUE), "more than 2^63");
    assertRefused(() -> column.over(twelve, -1), "count is -1");
    assertRefused(() -> column.over(twelve, -1, 1), "offset is -1");
  }

  @MpiTest(ranks = 1)
  void closingHarmsNoCachedOrPredefinedTypeAndEndsAnyOther() {
    for (Datatype kept : List.of(ints(), Datatype.of(BODY), Datatype.of(BODY.select("id")))) {
      kept.close();
      Datatype.wrap(kept.handle()).close();
      assertThat(kept.contiguous(2).countOf(kept)).isEqualTo(2);
    }
    Datatype own = ints().contiguous(2);
    own.close();
    own.close();
    assertRefused(own::handle, "contiguous datatype is closed");
    assertRefused(own::dup, "is closed");
    assertRefused(own::decode, "is closed");
    assertRefused(() -> own.over(MpiBuffer.of(new int[2])), "is closed");
  }

  @MpiTest(ranks = 1)
  void sixteenThreadsRacingForATypeOrASelectionCommitItOnce() throws Exception {
    MpiType<Contested> type = MpiType.of(Contested.class);
    assertOneCommit(() -> Datatype.of(type));
    assertOneCommit(() -> Datatype.of(type.select("c", "a")));
  }

  private static void assertOneCommit(Supplier<Datatype> commit) throws Exception {
    int before = OwnedHandle.liveCount();
    CyclicBarrier together = new CyclicBarrier(16);
    Callable<Long> racer =
        () -> {
          together.await();
          return commit.get().handle();
        };
    Set<Long> handles = new HashSet<>();
    try (ExecutorService threads = Executors.newFixedThreadPool(16)) {
      for (Future<Long> result :
          threads.invokeAll(new ArrayList<>(Collections.nCopies(16, racer)))) {
        handles.add(result.get());
      }
    }
    assertThat(handles).hasSize(1);
    assertThat(OwnedHandle.liveCount()).isEqualTo(before + 1);
  }

  private static void assertRefused(ThrowingCallable call, String text) {
    assertThatThrownBy(call).isInstanceOf(MpiUsageException.class).hasMessageContaining(text);
  }
}
