package dev.mpirecords.it.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.pattern.Distributed;
import dev.mpirecords.type.GrowableBuffer;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Every rank makes all ranks' inputs from one seed, and works out the answer by itself. */
final class Cases {
  @MpiSerializable
  record Item(int key, String origin) {}

  static final MpiType<Item> ITEM = MpiType.of(Item.class);
  static final MpiType<Particle> PARTICLE = MpiType.of(Particle.class);

  private Cases() {}

  /** By turns: nothing, fewer elements than ranks, all on one rank, and any counts. */
  private static <T> List<List<T>> inputs(int ranks, int trial, IntFunction<T> numbered) {
    Random random = new Random(trial);
    int lucky = random.nextInt(ranks);
    List<List<T>> parts = new ArrayList<>();
    int next = 0;
    for (int rank = 0; rank < ranks; rank++) {
      int count =
          switch (trial % 5) {
            case 0 -> 0;
            case 1 -> random.nextInt(2);
            case 2 -> rank == lucky ? 1500 : 0;
            default -> random.nextInt(200);
          };
      parts.add(IntStream.range(next, next += count).mapToObj(numbered).toList());
    }
    return parts;
  }

  private static <T> List<T> joined(List<List<T>> parts) {
    return parts.stream().flatMap(List::stream).toList();
  }

  private static int scrambled(int number, int bound) {
    return new Random(number * 0x9E3779B97F4A7C15L).nextInt(bound);
  }

  static <T> List<T> contents(GrowableBuffer<T> buffer) {
    return LongStream.range(0, buffer.count()).mapToObj(buffer::get).toList();
  }

  static void redistribute(Communicator world, int trial) {
    int size = world.size();
    int rank = world.rank();
    List<List<Particle>> parts = inputs(size, trial, Particle::numbered);
    IntUnaryOperator owner =
        switch (trial % 3) {
          case 0 -> id -> scrambled(id, size);
          case 1 -> _ -> trial % size;
          default -> id -> scrambled(id, 10) == 0 ? id % size : Math.min(id / 100, size - 1);
        };
    List<Particle> expected =
        joined(parts).stream().filter(particle -> owner.applyAsInt(particle.id()) == rank).toList();

    try (GrowableBuffer<Particle> buffer = PARTICLE.growable()) {
      parts.get(rank).forEach(buffer::add);
      Distributed.redistribute(world, buffer, i -> owner.applyAsInt(buffer.get(i).id()));
      assertThat(contents(buffer)).as("trial %s", trial).isEqualTo(expected);
    }
    assertThat(
            Distributed.redistribute(
                world, PARTICLE, parts.get(rank), p -> owner.applyAsInt(p.id())))
        .isEqualTo(expected);
    List<Item> items = inputs(size, trial, id -> new Item(id, "é" + id)).get(rank);
    assertThat(Distributed.redistribute(world, ITEM, items, item -> owner.applyAsInt(item.key())))
        .isEqualTo(expected.stream().map(p -> new Item(p.id(), "é" + p.id())).toList());
  }

  static void sort(Communicator world, int trial) {
    IntUnaryOperator key =
        switch (trial % 4) {
          case 0 -> id -> scrambled(id, 1000);
          case 1 -> id -> -id;
          case 2 -> id -> scrambled(id, 20) == 0 ? id : 7;
          default -> _ -> 7;
        };
    List<List<Item>> parts =
        inputs(world.size(), trial, id -> new Item(key.applyAsInt(id), "from " + id));
    Comparator<Item> order = Comparator.comparingInt(Item::key);
    List<Item> all = joined(parts).stream().sorted(order).toList();
    Blocks shares = Blocks.even(all.size(), world.size());
    int first = (int) shares.offset(world.rank());

    assertThat(Distributed.sort(world, ITEM, parts.get(world.rank()), order))
        .as("trial %s", trial)
        .isEqualTo(all.subList(first, first + (int) shares.count(world.rank())));
  }

  /** Rounds follow each other with nothing between them, and some values are long or empty. */
  static void sparseExchange(Communicator world, int rounds) {
    Random random = new Random(3);
    for (int round = 0; round < rounds; round++) {
      Map<Integer, List<Integer>> outgoing = new HashMap<>();
      Map<Integer, List<Integer>> expected = new HashMap<>();
      for (int pair = 0; pair < world.size() * world.size(); pair++) {
        int source = pair / world.size();
        int destination = pair % world.size();
        int length = random.nextInt(20) == 0 ? 30_000 : random.nextInt(3);
        if (random.nextInt(4) < round % 5) {
          List<Integer> value = Collections.nCopies(length, 100 * round + pair);
          if (source == world.rank()) {
            outgoing.put(destination, value);
          }
          if (destination == world.rank()) {
            expected.put(source, value);
          }
        }
      }
      assertThat(Distributed.sparseExchange(world, MpiType.INT.list(), outgoing))
          .isEqualTo(expected);
    }
  }

  static void map(Communicator world, int count, int root) {
    List<Integer> inputs = IntStream.range(0, count).boxed().toList();
    List<Long> heard = new ArrayList<>();
    boolean atRoot = world.rank() == root;

    List<Item> results =
        Distributed.map(
            world,
            MpiType.INT,
            ITEM,
            atRoot ? inputs : null,
            i -> new Item(-i, "#" + i),
            root,
            (done, total) -> heard.add(total == count ? done : -1));

    int expected = atRoot ? count : 0;
    assertThat(results)
        .isEqualTo(IntStream.range(0, expected).mapToObj(i -> new Item(-i, "#" + i)).toList());
    assertThat(heard).isEqualTo(LongStream.rangeClosed(1, expected).boxed().toList());
  }

  static void oneOfEach(Communicator world) {
    redistribute(world, 3);
    sort(world, 4);
    sparseExchange(world, 5);
    map(world, 100, world.size() - 1);
  }
}
