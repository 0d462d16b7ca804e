package dev.mpirecords.benchmarks.rank;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.PersistentRequest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.FunctionDescriptor;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;

/** Races {@code halo} against halo.c on two ranks. Each argument is DIMENSIONS:CUT:SIDE:WIDTH. */
public final class Halos {
  private static final MethodHandle OPEN =
      NativeCode.function(
          "halo_open", FunctionDescriptor.ofVoid(ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT));
  private static final MethodHandle RUN =
      NativeCode.function("halo_run", FunctionDescriptor.ofVoid(JAVA_INT));
  private static final MethodHandle CLOSE =
      NativeCode.function("halo_close", FunctionDescriptor.ofVoid());

  /** One rank's half of a periodic array, whose cells are numbered from 1. */
  private record Cube(int rank, int dimensions, int cut, int side, int width) {
    MpiBuffer<Double> withEmptyGhosts() {
      MpiBuffer<Double> field =
          MpiType.DOUBLE.allocate(Math.powExact(side + 2L * width, dimensions));
      for (long cell = 0; cell < field.count(); cell++) {
        field.setDouble(cell, number(cell, false));
      }
      return field;
    }

    double number(long cell, boolean withGhosts) {
      long number = 0;
      long rest = cell;
      for (int d = dimensions - 1; d >= 0; d--) {
        long local = rest % (side + 2L * width) - width;
        rest /= side + 2L * width;
        if (!withGhosts && (local < 0 || local >= side)) {
          return 0;
        }
        long total = d == cut ? 2L * side : side;
        number = number * total + Math.floorMod(local + (long) rank * side, total);
      }
      return (double) (number + 1);
    }
  }

  private record Exchange(Cube cube, MpiBuffer<Double> field, IntConsumer rounds, Runnable close)
      implements Contender {
    @Override
    public void run(int turns) {
      rounds.accept(turns);
    }

    @Override
    public boolean finish() {
      close.run();
      try (field) {
        return LongStream.range(0, field.count())
            .allMatch(cell -> field.getDouble(cell) == cube.number(cell, true));
      }
    }
  }

  private Halos() {}

  public static void main(String[] heats) {
    Mpi.run(
        world -> {
          for (String heat : heats) {
            int[] n = Arrays.stream(heat.split(":")).mapToInt(Integer::parseInt).toArray();
            // A small cube runs the same calls often enough to have them compiled.
            Contender small = ours(world, new Cube(world.rank(), n[0], n[1], 4, n[3]));
            small.run(20_000);
            small.finish();
            Cube cube = new Cube(world.rank(), n[0], n[1], n[2], n[3]);
            new Race(world, heat, 50).add("C", inC(cube)).add("OURS", ours(world, cube)).run();
          }
        });
  }

  private static Contender inC(Cube cube) {
    MpiBuffer<Double> field = cube.withEmptyGhosts();
    NativeCode.call(OPEN, field.segment(), cube.dimensions, cube.cut, cube.side, cube.width);
    return new Exchange(
        cube, field, turns -> NativeCode.call(RUN, turns), () -> NativeCode.call(CLOSE));
  }

  private static Contender ours(Communicator world, Cube cube) {
    int[] ranks = new int[cube.dimensions];
    int[] shape = new int[cube.dimensions];
    boolean[] periodic = new boolean[cube.dimensions];
    Arrays.setAll(ranks, d -> d == cube.cut ? 2 : 1);
    Arrays.fill(shape, cube.side);
    Arrays.fill(periodic, true);
    CartesianGrid grid = world.cartesian(ranks, periodic);
    MpiBuffer<Double> field = cube.withEmptyGhosts();
    PersistentRequest<?> halo = grid.halo(field, shape, cube.width);
    return new Exchange(
        cube,
        field,
        turns -> {
          for (int turn = 0; turn < turns; turn++) {
            halo.start().await();
          }
        },
        () -> {
          halo.close();
          grid.close();
        });
  }
}
