package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.benchmarks.data.Particle;
import dev.mpirecords.benchmarks.data.Reading;
import dev.mpirecords.benchmarks.data.Vec3;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What one message carries: a single record if the count is 1, and otherwise a list. */
record Payload<T>(Class<T> javaClass, IntFunction<T> numbered, HandPacking<T> packing, int count) {
  static Payload<?> of(String recordName, int count) {
    return switch (recordName) {
      case "Particle" -> particles(count);
      case "Vec3" -> vectors(count);
      case "Reading" -> readings(count);
      default -> throw new IllegalArgumentException("No record is called " + recordName);
    };
  }

  static Payload<Particle> particles(int count) {
    return new Payload<>(Particle.class, Particle::numbered, HandPacking.PARTICLE, count);
  }

  static Payload<Vec3> vectors(int count) {
    return new Payload<>(Vec3.class, Vec3::numbered, HandPacking.VEC3, count);
  }

  static Payload<Reading> readings(int count) {
    return new Payload<>(Reading.class, Reading::numbered, HandPacking.READING, count);
  }

  MpiType<T> type() {
    return MpiType.of(javaClass);
  }

  List<T> list() {
    List<T> all = new ArrayList<>(count);
    for (int i = 0; i < count; i++) {
      all.add(numbered.apply(i));
    }
    return all;
  }

  /** The library rebuilds the loops of a list type that has moved 16 million elements. */
  void makeBusy() {
    MpiType<List<T>> lists = type().list();
    List<T> values = new Payload<>(javaClass, numbered, packing, 1000).list();
    for (int i = 0; type().isFixedSize() && i < 10_000; i++) {
      lists.decode(lists.encode(values));
    }
  }

  Object value() {
    return count == 1 ? numbered.apply(0) : list();
  }

  boolean matches(Object value) {
    if (value instanceof List<?> list) {
      return list.size() == count && matches(list::get);
    }
    return count == 1 && numbered.apply(0).equals(value);
  }

  boolean matches(IntFunction<?> elements) {
    return IntStream.range(0, count).allMatch(i -> numbered.apply(i).equals(elements.apply(i)));
  }

  MpiBuffer<T> buffer(boolean filled) {
    MpiBuffer<T> buffer = type().allocate(count);
    for (int i = 0; filled && i < count; i++) {
      buffer.set(i, numbered.apply(i));
    }
    return buffer;
  }

  /** Room for any peer's encoding. */
  int mostBytes() {
    return 1024 + 160 * count;
  }
}
