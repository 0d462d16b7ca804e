package dev.mpirecords.it.datatype;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.datatype.ArrayOrder;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.datatype.DatatypeTree;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.it.datatype.RandomTrees.Entry;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** What each library could get wrong, on random trees and on known hard cases. */
@Tag("per-library")
@Tag("c")
class DatatypeConformanceTest {
  private static final int TREES = 600;
  private static final int DEPTH = 5;

  /** Compiled on first need, so that the other tests run where there is no compiler. */
  private static final class C {
    static final ForeignTypes TYPES = new ForeignTypes(ForeignTypes.compile());
  }

  @MpiTest(ranks = 1)
  void treesDecodeToWhatBuiltThem() {
    RandomTrees trees = new RandomTrees(1, RandomTrees.ALL_LEAVES);
    for (int i = 0; i < TREES; i++) {
      DatatypeTree tree = trees.next(DEPTH);
      try (Datatype built = trees.build(tree)) {
        assertThat(built.decode()).isEqualTo(tree);
      }
    }
  }

  @MpiTest(ranks = 1)
  void treesMadeInCDecodeAfterCHasFreedThem() {
    RandomTrees trees = new RandomTrees(2, RandomTrees.ALL_LEAVES);
    for (int i = 0; i < TREES; i++) {
      DatatypeTree tree = trees.next(DEPTH);
      long handle = C.TYPES.build(tree, i % 2 == 0 && C.TYPES.hasLargeConstructors());
      try (Datatype wrapped = Datatype.wrap(handle);
          Datatype built = trees.build(tree)) {
        assertThat(wrapped.handle()).isEqualTo(handle);
        C.TYPES.release(tree, handle);
        assertThat(wrapped.decode()).isEqualTo(tree);
        assertThat(wrapped.structureMismatch(built)).isEmpty();
        assertThat(wrapped.signatureMismatch(built)).isEmpty();
      }
    }
  }

  @MpiTest(ranks = 1)
  void signaturesCompareAsTheirPlainExpansionsDo() {
    // Two kinds of primitive make equal signatures of different trees common.
    RandomTrees trees = new RandomTrees(3, RandomTrees.ALL_LEAVES.subList(0, 3));
    List<Datatype> built = new ArrayList<>();
    List<List<String>> expanded = new ArrayList<>();
    for (int i = 0; i < 250; i++) {
      DatatypeTree tree = trees.next(4);
      built.add(trees.build(tree));
      expanded.add(trees.signature(tree));
    }
    int equalAndLong = 0;
    for (int a = 0; a < built.size(); a++) {
      for (int b = 0; b < a; b++) {
        int first = Arrays.mismatch(expanded.get(a).toArray(), expanded.get(b).toArray());
        assertThat(built.get(a).sameSignature(built.get(b))).isEqualTo(first < 0);
        if (first >= 0 && b % 8 == 0) {
          assertThat(built.get(a).signatureMismatch(built.get(b)).orElseThrow())
              .startsWith("Primitive " + first + " differs");
        }
        equalAndLong += first < 0 && expanded.get(a).size() > 3 ? 1 : 0;
      }
    }
    assertThat(equalAndLong).isGreaterThan(100);
    built.forEach(Datatype::close);
  }

  @MpiTest(ranks = 1)
  void overlaysMoveExactlyTheBytesOfTheirTypeMaps(Communicator world) {
    RandomTrees trees = new RandomTrees(4, RandomTrees.ALL_LEAVES);
    int received = 0;
    for (int i = 0; i < TREES; i++) {
      DatatypeTree tree = trees.next(DEPTH);
      int count = 1 + i % 3;
      int[] places = coveredBytes(trees.typeMap(new DatatypeTree.Contiguous(count, tree)));
      if (places.length == 0) {
        continue;
      }
      int origin = -Math.min(0, IntStream.of(places).min().orElseThrow());
      int end = origin + Math.max(0, IntStream.of(places).max().orElseThrow() + 1);
      Arrays.setAll(places, k -> places[k] + origin);
      byte[] whole = new byte[end];
      new Random(i).nextBytes(whole);
      byte[] packed = new byte[places.length];
      byte[] unpacked = new byte[end];
      for (int k = 0; k < places.length; k++) {
        packed[k] = whole[places[k]];
        unpacked[places[k]] = packed[k];
      }
      try (Datatype type = trees.build(tree);
          MpiBuffer<Byte> offHeap = MpiType.BYTE.allocate(end)) {
        for (MpiBuffer<Byte> memory : List.of(offHeap, MpiBuffer.of(new byte[end]))) {
          MpiData overlay = type.over(memory, origin, count);
          memory.segment().copyFrom(MemorySegment.ofArray(whole));
          byte[] sent = new byte[places.length];
          world.sendReceive(overlay, 0, 0, MpiBuffer.of(sent), 0, 0);
          assertThat(sent).as("%d of %s", count, tree).isEqualTo(packed);
          // MPI forbids receiving into a byte twice.
          if (IntStream.of(places).distinct().count() == places.length) {
            memory.segment().fill((byte) 0);
            world.sendReceive(MpiBuffer.of(packed), 0, 0, overlay, 0, 0);
            assertThat(memory.segment().toArray(ValueLayout.JAVA_BYTE))
                .as("%d of %s", count, tree)
                .isEqualTo(unpacked);
            received++;
          }
        }
        if (end > origin) {
          assertThatThrownBy(() -> type.over(offHeap.slice(0, end - 1), origin, count))
              .isInstanceOf(MpiUsageException.class);
        }
        if (origin > 0) {
          assertThatThrownBy(() -> type.over(offHeap, origin - 1, count))
              .hasMessageContaining("would cover bytes -1 to");
        }
      }
    }
    assertThat(received).isGreaterThan(TREES / 2);
  }

  private static int[] coveredBytes(List<Entry> typeMap) {
    return typeMap.stream()
        .flatMapToInt(e -> IntStream.range((int) e.offset(), (int) (e.offset() + e.size())))
        .toArray();
  }

  @MpiTest(ranks = 1)
  void aDistributedArrayDecodesAndCoversItsShare(Communicator world) {
    for (int variant = 0; variant < 24; variant++) {
      int rank = variant % 6;
      int fortran = variant / 6 % 2;
      long handle =
          C.TYPES.call(
              "darray", rank, fortran, variant >= 12 && C.TYPES.hasLargeConstructors() ? 1 : 0);
      try (Datatype share = Datatype.wrap(handle)) {
        assertThat(share.decode())
            .isEqualTo(
                new DatatypeTree.Darray(
                    rank,
                    List.of(
                        new DatatypeTree.Axis(7, 2, 4),
                        new DatatypeTree.Axis(10, 3, 3),
                        new DatatypeTree.Axis(2, 1, 2)),
                    fortran == 1 ? ArrayOrder.FORTRAN : ArrayOrder.C,
                    new DatatypeTree.Named("MPI_DOUBLE", 8)));
        assertSendsItsShare(world, share, rank, fortran == 1);
      }
      C.TYPES.call("release", handle);
    }
  }

  /** Rows go in blocks of 4 to 2 ranks, and columns in turns of 3 to 3 ranks. */
  private static void assertSendsItsShare(
      Communicator world, Datatype share, int rank, boolean fortran) {
    double[] expected =
        IntStream.range(0, 140)
            .filter(at -> (fortran ? at % 7 : at / 20) / 4 == rank / 3)
            .filter(at -> (fortran ? at / 7 : at / 2) % 10 / 3 % 3 == rank % 3)
            .asDoubleStream()
            .toArray();
    MpiBuffer<Double> heap = MpiBuffer.of(IntStream.range(0, 140).asDoubleStream().toArray());
    try (MpiBuffer<Double> offHeap = MpiType.DOUBLE.allocate(heap.count())) {
      heap.copyTo(offHeap);
      for (MpiBuffer<Double> whole : List.of(heap, offHeap)) {
        double[] sent = new double[expected.length];
        world.sendReceive(share.over(whole), 0, 0, MpiBuffer.of(sent), 0, 0);
        assertThat(sent).isEqualTo(expected);
      }
    }
  }

  @MpiTest(ranks = 1)
  void predefinedPairsAreTwoPrimitives(Communicator world) {
    Datatype pair = Datatype.wrap(C.TYPES.predefined("MPI_DOUBLE_INT"));
    try (Datatype struct =
            Datatype.struct(
                new int[] {1, 1},
                new long[] {0, 8},
                Datatype.of(MpiType.DOUBLE),
                Datatype.of(MpiType.INT));
        Datatype pairs = pair.vector(2, 1, 3)) {
      assertThat(pair.signatureMismatch(struct)).isEmpty();
      assertThat(pairs.decode())
          .isEqualTo(
              new DatatypeTree.Vector(2, 1, 3, new DatatypeTree.Named("MPI_DOUBLE_INT", 12)));
      assertHeapOverlaySendsWhatMpiPacks(world, pairs, 2);
    }
    assertHeapOverlaySendsWhatMpiPacks(
        world, Datatype.wrap(C.TYPES.predefined("MPI_SHORT_INT")), 3);
  }

  @MpiTest(ranks = 1)
  void primitivesMatchByKindAndSize() {
    Datatype ints = Datatype.of(MpiType.INT);
    Datatype longs = Datatype.of(MpiType.LONG);
    assertThat(ints.sameSignature(Datatype.wrap(C.TYPES.predefined("MPI_INT")))).isTrue();
    assertThat(longs.sameSignature(Datatype.wrap(C.TYPES.predefined("MPI_LONG")))).isTrue();
    assertThat(longs.sameSignature(Datatype.wrap(C.TYPES.predefined("MPI_AINT")))).isTrue();
    assertThat(ints.sameSignature(Datatype.wrap(C.TYPES.predefined("MPI_UNSIGNED")))).isFalse();
    assertThat(ints.sameSignature(Datatype.wrap(C.TYPES.predefined("MPI_FLOAT")))).isFalse();
    assertThat(
            Datatype.of(MpiType.BYTE).sameSignature(Datatype.wrap(C.TYPES.predefined("MPI_BYTE"))))
        .isFalse();
  }

  @MpiTest(ranks = 1)
  void numbersThatAreNoDatatypesAreRefused() {
    for (long handle : new long[] {0, 7, C.TYPES.predefined("MPI_DATATYPE_NULL")}) {
      assertThatThrownBy(() -> Datatype.wrap(handle))
          .isInstanceOf(MpiUsageException.class)
          .hasMessageContaining("no datatype");
    }
  }

  @MpiTest(ranks = 1)
  void aCountPastTheRangeOfAnIntKeepsItsSize() {
    Datatype huge = Datatype.of(MpiType.DOUBLE).contiguous(5_000_000_001L);
    assertThat(huge.size()).isEqualTo(40_000_000_008L);
    assertThat(huge.extent()).isEqualTo(40_000_000_008L);
    assertThat(huge.countOf(Datatype.of(MpiType.DOUBLE))).isEqualTo(5_000_000_001L);
    assertThat(Datatype.wrap(huge.handle()).signatureMismatch(huge)).isEmpty();
  }

  @MpiTest(ranks = 1)
  void aStrideOfOneByteBackwardsGoesBackwards(Communicator world) {
    try (MpiBuffer<Byte> bytes = MpiType.BYTE.allocate(8)) {
      Datatype backwards = Datatype.of(MpiType.BYTE).vector(4, 1, -1);
      world.sendReceive(
          MpiBuffer.of(new byte[] {1, 2, 3, 4}), 0, 0, backwards.over(bytes, 3, 1), 0, 0);
      assertThat(Bodies.contents(bytes))
          .map(Byte::intValue)
          .containsExactly(4, 3, 2, 1, 0, 0, 0, 0);
    }
  }

  @MpiTest(ranks = 1)
  void blocksThatOverlapAreEachSent(Communicator world) {
    try (MpiBuffer<Integer> row = MpiType.INT.allocate(4);
        Datatype windows = Datatype.of(MpiType.INT).indexedBlock(2, new int[] {0, 1})) {
      MpiBuffer.of(new int[] {1, 2, 3, 4}).copyTo(row);
      int[] sent = new int[4];
      world.sendReceive(windows.over(row), 0, 0, MpiBuffer.of(sent), 0, 0);
      assertThat(sent).containsExactly(1, 2, 2, 3);
    }
  }

  @MpiTest(ranks = 1)
  void aRecordDecodesWithTheSameNamesOnEveryLibrary() {
    assertThat(Datatype.of(Bodies.WEIGHT).decode())
        .hasToString(
            """
            resized(lowerBound=0, extent=8)
              struct
                id at 0: MPI_INT32_T
                mass at 4: MPI_FLOAT\
            """);
  }

  private static void assertHeapOverlaySendsWhatMpiPacks(
      Communicator world, Datatype type, int count) {
    byte[] whole = new byte[2000];
    new Random(5).nextBytes(whole);
    byte[] sent = new byte[(int) type.size() * count];
    world.sendReceive(type.over(MpiBuffer.of(whole), count), 0, 0, MpiBuffer.of(sent), 0, 0);
    try (MpiBuffer<Byte> copy = MpiType.BYTE.allocate(whole.length)) {
      copy.segment().copyFrom(MemorySegment.ofArray(whole));
      assertThat(sent)
          .isEqualTo(C.TYPES.pack(copy.segment(), 0, count, type.handle(), whole.length));
    }
  }
}
