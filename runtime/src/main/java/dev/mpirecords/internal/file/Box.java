package dev.mpirecords.internal.file;

import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.layout.Strides;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A block of cells in an array. Cells are numbered in C order, in the array and in the box. */
final class Box {
  /** Where a box's cells lie in a buffer: the first at {@code origin}, the others by strides. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record View<T>(Buffer<T> buffer, long origin, long[] strides) {
    View<T> transposed() {
      return new View<>(buffer, origin, reversed(strides));
    }
  }

  private final long[] shape;
  private final long[] start;
  private final long[] count;
  private final long[] strides;
  final long cells;

  Box(long[] shape, long[] start, long[] count) {
    this.shape = shape;
    this.start = start;
    this.count = count;
    strides = Strides.of(shape);
    cells = Arrays.stream(count).reduce(1, (a, b) -> a * b);
  }

  private static long[] reversed(long[] values) {
    long[] reversed = new long[values.length];
    Arrays.setAll(reversed, i -> values[values.length - 1 - i]);
    return reversed;
  }

  /** The few boxes that hold the array's cells from {@code first} up to {@code end}, in order. */
  static List<Box> covering(long[] shape, long first, long end) {
    long[] strides = Strides.of(shape);
    List<Box> boxes = new ArrayList<>();
    for (long cell = first; cell < end; cell += boxes.getLast().cells) {
      long[] start = new long[shape.length];
      long[] count = shape.clone();
      for (int axis = 0; ; axis++) {
        start[axis] = cell / strides[axis] % shape[axis];
        long whole = cell % strides[axis] == 0 ? (end - cell) / strides[axis] : 0;
        count[axis] = Math.clamp(whole, 1, shape[axis] - start[axis]);
        if (whole > 0) {
          break;
        }
      }
      boxes.add(new Box(shape, start, count));
    }
    return boxes;
  }

  /** The same cells in the array with its axes reversed, which is how Fortran order stores it. */
  Box transposed() {
    return new Box(reversed(shape), reversed(start), reversed(count));
  }

  boolean overlaps(Box other) {
    for (int axis = 0; axis < shape.length; axis++) {
      if (Math.max(start[axis], other.start[axis])
          >= Math.min(start[axis] + count[axis], other.start[axis] + other.count[axis])) {
        return false;
      }
    }
    return true;
  }

  /** How many of its cells come before this cell of the array, or before its end. */
  long before(long cell) {
    long found = 0;
    long slab = cells;
    long rest = cell;
    for (int axis = 0; axis < shape.length && cells > 0; axis++) {
      slab /= count[axis];
      long index = rest / strides[axis] - start[axis];
      rest %= strides[axis];
      found += Math.clamp(index, 0, count[axis]) * slab;
      if (index < 0 || index >= count[axis]) {
        break;
      }
    }
    return found;
  }

  /** In a buffer that holds the array's cells from {@code first} on. */
  <T> View<T> inArrayFrom(long first, Buffer<T> buffer) {
    long origin = -first;
    for (int axis = 0; axis < shape.length; axis++) {
      origin += start[axis] * strides[axis];
    }
    return new View<>(buffer, origin, strides);
  }

  /** In a buffer that holds its own cells from {@code first} on, with nothing between them. */
  <T> View<T> packedFrom(long first, Buffer<T> buffer) {
    return new View<>(buffer, -first, Strides.of(count));
  }

  boolean isPackedIn(View<?> view) {
    return Arrays.equals(view.strides, Strides.of(count));
  }

  /** Copies its cells from {@code first} up to {@code end}, in runs as long as both views allow. */
  <T> void copy(long first, long end, View<T> from, View<T> to) {
    long run = 1;
    int axes = count.length;
    while (axes > 0
        && (count[axes - 1] == 1
            || (from.strides[axes - 1] == run && to.strides[axes - 1] == run))) {
      run *= count[--axes];
    }
    for (long cell = first; cell < end; ) {
      long within = cell % run;
      long source = from.origin + within;
      long target = to.origin + within;
      long rest = cell / run;
      for (int axis = axes - 1; axis >= 0; axis--) {
        source += rest % count[axis] * from.strides[axis];
        target += rest % count[axis] * to.strides[axis];
        rest /= count[axis];
      }
      long length = Math.min(run - within, end - cell);
      from.buffer.slice(source, length).copyTo(to.buffer.slice(target, length));
      cell += length;
    }
  }
}
