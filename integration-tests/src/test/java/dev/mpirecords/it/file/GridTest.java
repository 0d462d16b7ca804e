package dev.mpirecords.it.file;

import static dev.mpirecords.it.file.Parts.PARTICLE;
import static dev.mpirecords.it.file.Parts.bufferOf;
import static dev.mpirecords.it.file.Parts.drain;
import static dev.mpirecords.it.file.Parts.evenShare;
import static dev.mpirecords.it.file.Parts.once;
import static dev.mpirecords.it.file.Parts.particles;
import static dev.mpirecords.it.support.Failures.assertAllFail;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.file.Npy;
import dev.mpirecords.file.Region;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Each cell holds its own number in C order, and each ghost -1. */
@Tag("per-library")
class GridTest {
  @TempDir Path folder;

  private static long cellsOf(long[] shape) {
    return Arrays.stream(shape).reduce(1, (a, b) -> a * b);
  }

  private static long[] cells(Region region) {
    long[] start = region.start();
    long[] count = region.count();
    long[] shape = region.shape();
    long ghosts = region.ghosts();
    long[] lengths = Arrays.stream(count).map(n -> n + 2 * ghosts).toArray();
    return LongStream.range(0, cellsOf(lengths))
        .map(
            place -> {
              long number = 0;
              long weight = 1;
              for (int axis = shape.length - 1; axis >= 0; axis--) {
                long index = place % lengths[axis] - ghosts;
                if (index < 0 || index >= count[axis]) {
                  return -1;
                }
                number += (start[axis] + index) * weight;
                weight *= shape[axis];
                place /= lengths[axis];
              }
              return number;
            })
        .toArray();
  }

  /** Cuts blocks in two until every rank has one. Some may be empty. */
  private static List<Region> tiles(long[] shape, int ranks, Random random) {
    List<Region> tiles = new ArrayList<>(List.of(Region.of(shape, new long[shape.length], shape)));
    while (tiles.size() < ranks) {
      Region whole = tiles.remove(random.nextInt(tiles.size()));
      int axis = random.nextInt(shape.length);
      long[] low = whole.count();
      long[] high = whole.count();
      long[] middle = whole.start();
      low[axis] = random.nextLong(low[axis] + 1);
      high[axis] -= low[axis];
      middle[axis] += low[axis];
      tiles.addFirst(Region.of(shape, middle, high));
      tiles.add(Region.of(shape, whole.start(), low));
    }
    return tiles;
  }

  private static Region anyBlock(long[] shape, Random random) {
    long[] start = Arrays.stream(shape).map(n -> random.nextLong(n / 2 + 1)).toArray();
    long[] count = new long[shape.length];
    Arrays.setAll(count, axis -> shape[axis] - start[axis] - random.nextLong(shape[axis] / 3 + 1));
    return Region.of(shape, start, count).withGhosts(random.nextInt(3));
  }

  private static MpiBuffer<Long> offTheHeap(long[] cells) {
    return MpiType.LONG.wrap(Arena.ofAuto().allocateFrom(ValueLayout.JAVA_LONG, cells));
  }

  private static void assertRead(Region region, ToLongFunction<MpiBuffer<Long>> read) {
    long[] expected = cells(region);
    long[] found = new long[expected.length];
    Arrays.fill(found, -1);
    MpiBuffer<Long> buffer = offTheHeap(found);
    long _ = read.applyAsLong(buffer);
    buffer.copyTo(MpiBuffer.of(found));
    assertThat(Arrays.mismatch(found, expected)).as("%s", region).isEqualTo(-1);
  }

  private void roundTrip(Communicator world, long[] shape, long seed) throws Exception {
    Path path = folder.resolve("grid.npz");
    Random own = new Random(seed * 31 + world.rank());
    Region mine =
        tiles(shape, world.size(), new Random(seed)).get(world.rank()).withGhosts(own.nextInt(3));
    Checkpoint.write(world, path, out -> out.grid("g", offTheHeap(cells(mine)), mine));

    Region wanted = anyBlock(shape, own);
    List<Long> share = evenShare(world, LongStream.range(0, cellsOf(shape)).boxed().toList());
    assertRead(
        wanted,
        buffer ->
            Checkpoint.read(
                world,
                path,
                in -> {
                  assertThat(in.shape("g")).isEqualTo(shape);
                  assertThat(drain(in.buffer("g", MpiType.LONG)).equals(share)).isTrue();
                  in.grid("g", buffer, wanted);
                  return 0;
                }));

    Path transposed = folder.resolve("fortran.npy");
    once(world, () -> Files.write(transposed, inFortranOrder(shape)));
    assertThat(drain(Npy.read(world, transposed, MpiType.LONG)).equals(share)).isTrue();
    assertRead(
        wanted,
        buffer -> {
          Npy.read(world, transposed, buffer, wanted);
          return 0;
        });
  }

  /** As big-endian ints, which must be converted too. */
  private static byte[] inFortranOrder(long[] shape) {
    String lengths = Arrays.toString(shape).replace("[", "(").replace("]", ",)");
    byte[] text =
        ("{'descr': '>i4', 'fortran_order': True, 'shape': " + lengths + "}\n")
            .getBytes(StandardCharsets.US_ASCII);
    ByteBuffer file = ByteBuffer.allocate(10 + text.length + 4 * (int) cellsOf(shape));
    file.put("\u0093NUMPY\1\0".getBytes(StandardCharsets.ISO_8859_1));
    file.order(ByteOrder.LITTLE_ENDIAN).putShort((short) text.length).put(text);
    file.order(ByteOrder.BIG_ENDIAN);
    for (long place = 0; place < cellsOf(shape); place++) {
      long number = 0;
      long rest = place;
      for (long length : shape) {
        number = number * length + rest % length;
        rest /= length;
      }
      file.putInt((int) number);
    }
    return file.array();
  }

  @MpiTest(ranks = {1, 4})
  @Tag("transport")
  void randomTilingsAreReadAsAnyBlocksAndAsShares(Communicator world) throws Exception {
    Random random = new Random(5);
    for (int trial = 0; trial < 12; trial++) {
      long[] shape = random.longs(1 + trial % 4, trial == 9 ? 0 : 1, 7).toArray();
      roundTrip(world, shape, trial);
    }
    roundTrip(world, new long[] {3, 0}, 0);
  }

  @MpiTest(ranks = 4)
  void slabsThatOverlapAreReadStraightIntoTheirBuffers(Communicator world) {
    Path path = folder.resolve("slabs.npy");
    long[] shape = {9, 3};
    long[] start = {2L * world.rank(), 0};
    Region own = Region.of(shape, start, new long[] {world.rank() == 3 ? 3 : 2, 3});
    Region wider = Region.of(shape, start, new long[] {3, 3});

    Npy.write(world, path, offTheHeap(cells(own)), own);

    assertRead(
        wider,
        buffer -> {
          Npy.read(world, path, buffer, wider);
          return 0;
        });
  }

  @MpiTest(ranks = 2)
  @Tag("once")
  void aGridLargerThanTheScratchGoesInRounds(Communicator world) throws Exception {
    roundTrip(world, new long[] {11, 331, 367}, 3);
  }

  @MpiTest(ranks = 2)
  @Tag("once")
  void recordsWithPaddingMakeAGridToo(Communicator world) {
    Path path = folder.resolve("columns.npy");
    Region column = Region.of(new long[] {3, 2}, new long[] {0, world.rank()}, new long[] {3, 1});
    var mine = IntStream.range(0, 3).mapToObj(row -> particles(6).get(2 * row + world.rank()));

    Npy.write(world, path, bufferOf(world, PARTICLE, mine.toList()), column);

    assertThat(drain(Npy.read(world, path, PARTICLE))).isEqualTo(evenShare(world, particles(6)));
  }

  @MpiTest(ranks = 2)
  @Tag("once")
  void regionsThatDoNotTileTheGridAreRefused(Communicator world) {
    Path path = folder.resolve("line.npy");
    MpiBuffer<Long> two = MpiBuffer.of(new long[2]);
    int rank = world.rank();

    assertAllFail(world, () -> Npy.write(world, path, two, line(4, rank, 2)))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContainingAll(path.toString(), "ranks 0 and 1 overlap");
    assertAllFail(world, () -> Npy.write(world, path, two, line(5, 2L * rank, 2)))
        .hasMessageContaining("cover 4 of the 5 cells");
    assertAllFail(world, () -> Npy.write(world, path, two, line(4 + rank, 2L * rank, 2)))
        .hasMessageContainingAll("on rank 1", "a grid [5]", "a grid [4]");
    assertAllFail(world, () -> Npy.write(world, path, two, line(4, 2L * rank, 2).withGhosts(rank)))
        .hasMessageContainingAll("on rank 1", "takes 4 elements", "buffer of 2");
    assertAllFail(world, () -> line(4, 3, 2)).hasMessageContaining("inside the grid");
    assertThat(path).doesNotExist();

    Npy.write(world, path, two, line(4, 2L * rank, 2));
    assertAllFail(world, () -> Npy.read(world, path, two, line(6, 0, 2)))
        .isInstanceOf(MpiFileException.class)
        .hasMessageContainingAll("shape [4]", "grid of [6]");
  }

  private static Region line(long length, long start, long count) {
    return Region.of(new long[] {length}, new long[] {start}, new long[] {count});
  }
}
