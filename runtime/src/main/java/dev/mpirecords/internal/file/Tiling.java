package dev.mpirecords.internal.file;

import dev.mpirecords.Blocks;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.file.Region;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.file.Box.View;
import dev.mpirecords.internal.file.format.ArrayHeader;
import dev.mpirecords.internal.layout.Strides;
import dev.mpirecords.type.MpiBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Which cells of an array each rank holds.
 *
 * @param boxes those of each rank
 * @param views where this rank's boxes lie in its buffer
 */
record Tiling<T>(List<Long> shape, List<List<Box>> boxes, Buffer<T> buffer, List<View<T>> views) {
  /** One region on each rank. It is collective. */
  static <T> Tiling<T> of(Team team, Buffer<T> buffer, Region region) {
    long[] shape = Objects.requireNonNull(region, "region").shape();
    team.requireSame("a grid " + Arrays.toString(shape), buffer.type());
    View<T> view = viewOf(region, buffer);
    int axes = shape.length;
    long[] all = new long[2 * axes * team.ranks.size()];
    System.arraycopy(region.start(), 0, all, 2 * axes * team.ranks.rank(), axes);
    System.arraycopy(region.count(), 0, all, 2 * axes * team.ranks.rank() + axes, axes);
    MpiBuffer<Long> regions = MpiBuffer.of(all);
    team.agree();
    team.ranks.allGatherInPlace(regions);
    List<List<Box>> boxes = new ArrayList<>();
    for (int at = 0; at < all.length; at += 2 * axes) {
      long[] start = Arrays.copyOfRange(all, at, at + axes);
      boxes.add(List.of(new Box(shape, start, Arrays.copyOfRange(all, at + axes, at + 2 * axes))));
    }
    return new Tiling<>(Arrays.stream(shape).boxed().toList(), boxes, buffer, List.of(view));
  }

  private static <T> View<T> viewOf(Region region, Buffer<T> buffer) {
    long[] count = region.count();
    long[] lengths = Arrays.stream(count).map(length -> length + 2 * region.ghosts()).toArray();
    long[] strides = Strides.of(lengths);
    long needed = strides[0] * lengths[0];
    if (buffer.count() != needed && Arrays.stream(count).allMatch(length -> length > 0)) {
      throw new MpiUsageException(
          "the %s takes %s elements, but was given a %s. Give a buffer or a slice of that size, and its border to withGhosts."
              .formatted(region, needed, buffer));
    }
    return new View<>(buffer, region.ghosts() * Arrays.stream(strides).sum(), strides);
  }

  /** Even shares of all cells in C order, of which the buffer holds this rank's. */
  static <T> Tiling<T> evenly(Team team, Buffer<T> buffer, List<Long> shape) {
    long[] lengths = shape.stream().mapToLong(Long::longValue).toArray();
    Blocks shares = Blocks.even(ArrayHeader.product(shape), team.ranks.size());
    List<List<Box>> boxes =
        IntStream.range(0, shares.size())
            .mapToObj(
                rank ->
                    Box.covering(
                        lengths, shares.offset(rank), shares.offset(rank) + shares.count(rank)))
            .toList();
    long first = shares.offset(team.ranks.rank());
    return new Tiling<>(
        shape,
        boxes,
        buffer,
        boxes.get(team.ranks.rank()).stream().map(box -> box.inArrayFrom(first, buffer)).toList());
  }

  /**
   * These cells of the array, if this rank's buffer has them all, side by side and off the heap.
   */
  @Nullable Buffer<T> nativeRun(int rank, long first, long end) {
    if (views.size() != 1 || first == end || !buffer.isNative()) {
      return null;
    }
    Box box = boxes.get(rank).getFirst();
    View<T> view = views.getFirst();
    return box.before(end) - box.before(first) == end - first && box.isPackedIn(view)
        ? buffer.slice(view.origin() + box.before(first), end - first)
        : null;
  }

  Tiling<T> transposed() {
    return new Tiling<>(
        shape.reversed(),
        boxes.stream().map(ofRank -> ofRank.stream().map(Box::transposed).toList()).toList(),
        buffer,
        views.stream().map(View::transposed).toList());
  }

  /** Each rank compares its own region with the others. Together they find any gap or overlap. */
  void requireEachCellOnce(Team team) {
    int rank = team.ranks.rank();
    long cells = 0;
    for (int other = 0; other < boxes.size(); other++) {
      Box box = boxes.get(other).getFirst();
      if (other != rank && box.overlaps(boxes.get(rank).getFirst())) {
        throw new MpiUsageException(
            "the regions of ranks %s and %s overlap. Give each cell to one rank, and leave borders out with withGhosts."
                .formatted(rank, other));
      }
      cells += box.cells;
    }
    team.agree();
    if (cells != ArrayHeader.product(shape)) {
      throw new MpiUsageException(
          "the ranks' regions cover %s of the %s cells of %s. Give each cell to one rank."
              .formatted(cells, ArrayHeader.product(shape), shape));
    }
  }
}
