package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.benchmarks.data.Particle;
import dev.mpirecords.benchmarks.data.Stats;
import dev.mpirecords.benchmarks.data.StatsMpi;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Races our buffer collectives against C on two ranks. Each argument is VERB:COUNT. */
public final class Collectives {
  private record Ours<T>(IntConsumer call, MpiBuffer<T> result, IntFunction<T> expected)
      implements Contender {
    @Override
    public void run(int turns) {
      for (int turn = 0; turn < turns; turn++) {
        call.accept(turn);
      }
    }

    @Override
    public boolean finish() {
      return IntStream.range(0, (int) result.count())
          .allMatch(i -> result.get(i).equals(expected.apply(i)));
    }
  }

  private Collectives() {}

  public static void main(String[] heats) {
    Mpi.run(
        world -> {
          for (String heat : heats) {
            String verb = heat.substring(0, heat.indexOf(':'));
            int count = Integer.parseInt(heat.substring(verb.length() + 1));
            // One element runs the same calls often enough to have them compiled.
            ours(world, verb, 1).run(20_000);
            new Race(world, heat, 50)
                .add("C", new Baseline(verb, "collective", count))
                .add("OURS", ours(world, verb, count))
                .run();
          }
        });
  }

  private static Contender ours(Communicator world, String verb, int count) {
    double rank = world.rank();
    return switch (verb) {
      case "sum" ->
          allReduce(world, MpiType.DOUBLE, Op.sum(), count, i -> i + rank, i -> 2.0 * i + 1);
      case "merge" ->
          allReduce(
              world,
              StatsMpi.TYPE,
              StatsMpi.REDUCE,
              count,
              i -> new Stats(1, i + rank, i + rank, i + rank),
              i -> new Stats(2, 2.0 * i + 1, i, i + 1));
      default -> moveParticles(world, verb, count);
    };
  }

  private static Contender moveParticles(Communicator world, String verb, int count) {
    IntFunction<Particle> particles = i -> Particle.numbered(i % count);
    MpiType<Particle> type = MpiType.of(Particle.class);
    if (verb.equals("broadcast")) {
      MpiBuffer<Particle> data = Payload.particles(count).buffer(world.rank() == 0);
      // With one root, a broadcast could overlap the next.
      return new Ours<>(turn -> world.broadcast(data, turn % 2), data, particles);
    }
    boolean gathers = verb.equals("allGather");
    MpiBuffer<Particle> input = filled(type, gathers ? count : 2 * count, particles);
    MpiBuffer<Particle> result = type.allocate(2L * count);
    return new Ours<>(
        gathers ? _ -> world.allGather(input, result) : _ -> world.allToAll(input, result),
        result,
        particles);
  }

  private static <T> Contender allReduce(
      Communicator world,
      MpiType<T> type,
      Op<T> op,
      int count,
      IntFunction<T> own,
      IntFunction<T> expected) {
    MpiBuffer<T> input = filled(type, count, own);
    MpiBuffer<T> result = type.allocate(count);
    return new Ours<>(_ -> world.allReduce(input, result, op), result, expected);
  }

  private static <T> MpiBuffer<T> filled(MpiType<T> type, int count, IntFunction<T> values) {
    MpiBuffer<T> buffer = type.allocate(count);
    for (int i = 0; i < count; i++) {
      buffer.set(i, values.apply(i));
    }
    return buffer;
  }
}
