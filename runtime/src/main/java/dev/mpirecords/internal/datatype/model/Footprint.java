package dev.mpirecords.internal.datatype.model;

import java.util.ArrayList;
import java.util.List;

/**
 * The bytes that a datatype covers, in the order in which they travel. The factories join runs that
 * touch, and throw {@link ArithmeticException} if an offset or the size overflows.
 */
public sealed interface Footprint {
  private static Footprint nothing() {
    return new Run(0, 0);
  }

  /** The bytes that travel. */
  long size();

  /** The offset of the lowest byte. */
  long low();

  /** The offset after the highest byte. */
  long high();

  /**
   * Copies the covered bytes, with offset 0 at {@code origin} and the packed ones at {@code at}.
   */
  void move(Copier copier, long origin, long at);

  /** Consecutive bytes. */
  record Run(long low, long size) implements Footprint {
    @Override
    public long high() {
      return Math.addExact(low, size);
    }

    @Override
    public void move(Copier copier, long origin, long at) {
      if (size > 0) {
        copier.copy(origin + low, at, size, 1, 0);
      }
    }
  }

  /** Bytes that travel but have no place in memory. It occurs only beside others in a sequence. */
  record Filler(long size) implements Footprint {
    @Override
    public long low() {
      return 0;
    }

    @Override
    public long high() {
      return 0;
    }

    @Override
    public void move(Copier copier, long origin, long at) {
      copier.skip(at, size);
    }
  }

  /** A footprint again and again, {@code stride} bytes apart. */
  record Repeat(long count, long stride, Footprint each, long size, long low, long high)
      implements Footprint {
    @Override
    public void move(Copier copier, long origin, long at) {
      long step = each.size();
      if (each instanceof Run run) {
        copier.copy(origin + run.low(), at, step, count, stride);
        return;
      }
      for (long i = 0; i < count; i++) {
        each.move(copier, origin + i * stride, at + i * step);
      }
    }
  }

  /** A footprint moved by an offset. */
  record Placed(long offset, Footprint footprint) {}

  /** Footprints one after another. */
  record Sequence(List<Placed> parts, long size, long low, long high) implements Footprint {
    @Override
    public void move(Copier copier, long origin, long at) {
      long next = at;
      for (int i = 0; i < parts.size(); i++) {
        Placed part = parts.get(i);
        part.footprint().move(copier, origin + part.offset(), next);
        next += part.footprint().size();
      }
    }
  }

  default Footprint repeated(long count, long stride) {
    if (count == 0 || size() == 0) {
      return nothing();
    }
    if (count == 1) {
      return this;
    }
    long size = Math.multiplyExact(count, size());
    long last = Math.multiplyExact(count - 1, stride);
    long low = Math.addExact(low(), Math.min(0, last));
    long high = Math.addExact(high(), Math.max(0, last));
    return this instanceof Run && stride == size()
        ? new Run(low, size)
        : new Repeat(count, stride, this, size, low, high);
  }

  /** The offset of one of the bytes that travel. */
  default long offsetOf(long index) {
    return switch (this) {
      case Run run -> run.low() + index;
      case Filler _ -> 0;
      case Repeat repeat -> {
        long each = repeat.each().size();
        yield index / each * repeat.stride() + repeat.each().offsetOf(index % each);
      }
      case Sequence sequence -> {
        long rest = index;
        int part = 0;
        while (rest >= sequence.parts().get(part).footprint().size()) {
          rest -= sequence.parts().get(part++).footprint().size();
        }
        Placed placed = sequence.parts().get(part);
        yield placed.offset() + placed.footprint().offsetOf(rest);
      }
    };
  }

  default Footprint movedBy(long offset) {
    return offset == 0 ? this : sequence(List.of(new Placed(offset, this)));
  }

  static Footprint sequence(List<Placed> parts) {
    List<Placed> joined = new ArrayList<>();
    long size = 0;
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (Placed part : parts) {
      Footprint footprint = part.footprint();
      if (footprint.size() == 0) {
        continue;
      }
      size = Math.addExact(size, footprint.size());
      if (!(footprint instanceof Filler)) {
        low = Math.min(low, Math.addExact(part.offset(), footprint.low()));
        high = Math.max(high, Math.addExact(part.offset(), footprint.high()));
      }
      append(joined, part);
    }
    if (joined.isEmpty()) {
      return nothing();
    }
    return joined.size() == 1 && joined.getFirst().offset() == 0
        ? joined.getFirst().footprint()
        : new Sequence(joined, size, low, high);
  }

  /** Adds a part. A run takes its offset into itself, and joins a run that ends where it starts. */
  private static void append(List<Placed> joined, Placed part) {
    if (!(part.footprint() instanceof Run unmoved)) {
      joined.add(part);
      return;
    }
    Run run = new Run(part.offset() + unmoved.low(), unmoved.size());
    if (!joined.isEmpty()
        && joined.getLast().footprint() instanceof Run last
        && last.high() == run.low()) {
      joined.removeLast();
      run = new Run(last.low(), last.size() + run.size());
    }
    joined.add(new Placed(0, run));
  }
}
