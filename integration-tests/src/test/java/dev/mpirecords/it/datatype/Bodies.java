package dev.mpirecords.it.datatype;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The records of these tests. */
final class Bodies {
  @MpiSerializable
  record Point(double x, double y, double z) {}

  /** In C: offsets 0, 8, 32, 56 and 60, and sizeof 64. */
  @MpiSerializable
  record Body(int id, Point position, Point velocity, float mass, byte kind) {}

  @MpiSerializable
  record Weight(int id, float mass) {}

  /** Has four bytes of padding. */
  @MpiSerializable
  record Located(int id, Point position) {}

  static final MpiType<Body> BODY = MpiType.of(Body.class);
  static final MpiType<Point> POINT = MpiType.of(Point.class);
  static final MpiType<Weight> WEIGHT = MpiType.of(Weight.class);
  static final MpiType<Located> LOCATED = MpiType.of(Located.class);

  static final Body BLANK = new Body(0, new Point(0, 0, 0), new Point(0, 0, 0), 0, (byte) 0);

  private Bodies() {}

  static Body body(int i) {
    return new Body(i, new Point(i, i + 0.25, -i), new Point(1, 2, i), i + 0.5f, (byte) i);
  }

  /** A buffer of the bodies from {@code first} on. */
  static MpiBuffer<Body> numbered(int first, int count) {
    MpiBuffer<Body> buffer = BODY.allocate(count);
    IntStream.range(0, count).forEach(i -> buffer.set(i, body(first + i)));
    return buffer;
  }

  static <T> List<T> contents(MpiBuffer<T> buffer) {
    return LongStream.range(0, buffer.count()).mapToObj(buffer::get).toList();
  }
}
