package dev.mpirecords.it.languages;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Unsigned;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.it.support.Vec3;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The Java side of handwritten.c. It prints one line of results for each case. */
final class HandWrittenCRank {
  private static final int ENTRIES = 20_705;

  @MpiSerializable
  record Entry(int key, @Unsigned long value) {}

  @MpiSerializable
  record Switch(boolean on, Phase phase) {}

  enum Phase {
    SOLID,
    LIQUID,
    GAS
  }

  private final Communicator world;

  private HandWrittenCRank(Communicator world) {
    this.world = world;
  }

  static void main(String[] args) {
    int[] counts = Arrays.stream(args).mapToInt(Integer::parseInt).toArray();
    Mpi.run(world -> new HandWrittenCRank(world).run(counts));
  }

  private void run(int[] counts) {
    MpiType<Particle> particle = MpiType.of(Particle.class);
    particles("value", new int[] {1}, sent -> List.of(swap(particle, sent.getFirst())));
    particles("list", counts, sent -> swap(particle.list(), sent));
    particles(
        "array", counts, sent -> List.of(swap(particle.array(), sent.toArray(Particle[]::new))));
    particles("buffer", counts, sent -> swapBuffers(particle, sent));

    MpiType<Entry> entry = MpiType.of(Entry.class);
    entries("entry list", sent -> swap(entry.list(), sent));
    entries("entry buffer", sent -> swapBuffers(entry, sent));

    String answer = "größe has 7 bytes";
    IO.println("text without NUL: " + swap(MpiType.cString(), "größe").equals(answer));
    IO.println("text with NUL: " + world.receive(MpiType.cString(), 1, 0).equals(answer));

    for (String name : List.of("bad boolean", "bad enum", "after those")) {
      try {
        IO.println(name + ": " + world.receive(Switch.class, 1, 0));
      } catch (MpiValueException refusal) {
        IO.println(name + ": refused: " + refusal.getMessage());
      }
    }
  }

  private void particles(String form, int[] counts, UnaryOperator<List<Particle>> swap) {
    long right = 0;
    for (int count : counts) {
      List<Particle> back = swap.apply(listOf(count, i -> particle(count + i)));
      right += matches(back, listOf(count, i -> particle(i - 2 * count)));
    }
    report(form, right);
  }

  private static Particle particle(int n) {
    Vec3 position = new Vec3(n + 0.5, -n, n * 0.25);
    return new Particle(n, position, new Vec3(1.0 / n, n * 3.0, n - 0.125), n * 0.5f, (byte) n);
  }

  private void entries(String form, UnaryOperator<List<Entry>> swap) {
    long step = 0x9e3779b97f4a7c15L;
    List<Entry> back = swap.apply(listOf(ENTRIES, i -> new Entry(i, step * i)));
    report(form, matches(back, listOf(ENTRIES, i -> new Entry(~i, ~(step * i)))));
  }

  private void report(String form, long right) {
    IO.println(
        form + ": " + world.receive(MpiType.INT, 1, 0) + " right in C, " + right + " in Java");
  }

  private <T> T swap(MpiType<T> type, T value) {
    world.send(type, value, 1, 0);
    return world.receive(type, 1, 0);
  }

  private <T> List<T> swapBuffers(MpiType<T> type, List<T> values) {
    try (MpiBuffer<T> buffer = type.allocate(values.size())) {
      for (int i = 0; i < values.size(); i++) {
        buffer.set(i, values.get(i));
      }
      world.send(buffer, 1, 0);
      return listOf(Math.toIntExact(world.receive(buffer, 1, 0).count()), buffer::get);
    }
  }

  private static <T> List<T> listOf(int count, IntFunction<T> element) {
    return IntStream.range(0, count).mapToObj(element).toList();
  }

  private static <T> long matches(List<T> actual, List<T> expected) {
    return actual.size() != expected.size()
        ? 0
        : IntStream.range(0, actual.size())
            .filter(i -> actual.get(i).equals(expected.get(i)))
            .count();
  }
}
