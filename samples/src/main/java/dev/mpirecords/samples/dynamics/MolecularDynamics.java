package dev.mpirecords.samples.dynamics;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/**
 * Soft discs in a periodic square, which is cut into one strip per rank. In each step a rank gets
 * copies of the atoms near its strip, moves its own, and hands over those that have left.
 *
 * <p>The arguments are the step to end at and, if wanted, a checkpoint. The run goes on from that
 * if it exists, and saves itself there. Rank 0 repeats the whole run alone and compares.
 */
public final class MolecularDynamics {
  private static final int ATOMS = 400;
  private static final double SIDE = 20;
  private static final double CUTOFF = 1;
  private static final double STIFFNESS = 25;
  private static final double TIME_STEP = 0.02;

  private final Communicator ranks;
  private List<Atom> atoms;
  private int step;
  private long migrations;

  private MolecularDynamics(Communicator ranks) {
    this.ranks = ranks;
    List<List<Atom>> strips = ranks.rank() == 0 ? byOwner(initialAtoms()) : null;
    atoms = ranks.scatter(AtomMpi.TYPE.list(), strips, 0);
  }

  public static void main(String[] args) {
    int steps = args.length > 0 ? Integer.parseInt(args[0]) : 200;
    Optional<Path> checkpoint = Arrays.stream(args).skip(1).map(Path::of).findFirst();
    Mpi.run(
        world -> {
          MolecularDynamics parallel = new MolecularDynamics(world);
          checkpoint.filter(Files::exists).ifPresent(parallel::restore);
          int first = parallel.step;
          List<Atom> result = parallel.run(steps);
          checkpoint.ifPresent(parallel::save);
          long migrations = world.allReduce(MpiType.LONG, parallel.migrations, Op.sum());
          if (world.rank() == 0) {
            if (!result.equals(new MolecularDynamics(Mpi.self()).run(parallel.step))) {
              throw new IllegalStateException("The atoms end elsewhere than on one rank.");
            }
            System.out.printf(
                Locale.ROOT,
                "%d atoms, steps %d to %d, %d ranks, %d migrations: the same as on one rank%n",
                result.size(),
                first,
                parallel.step,
                world.size(),
                migrations);
          }
        });
  }

  private static List<Atom> initialAtoms() {
    Random random = new Random(42);
    List<Atom> all = new ArrayList<>();
    for (int id = 0; id < ATOMS; id++) {
      double x = random.nextDouble(SIDE);
      double y = random.nextDouble(SIDE);
      all.add(new Atom(id, x, y, random.nextGaussian(), random.nextGaussian()));
    }
    return all;
  }

  private void save(Path path) {
    Checkpoint.write(
        ranks,
        path,
        out -> {
          out.value("step", MpiType.INT, step);
          out.list("atoms", AtomMpi.TYPE, atoms);
        });
  }

  /** Each rank reads an even share, and passes its atoms on to their owners. */
  private void restore(Path path) {
    List<Atom> share =
        Checkpoint.read(
            ranks,
            path,
            in -> {
              step = in.value("step", MpiType.INT);
              return in.list("atoms", AtomMpi.TYPE);
            });
    atoms = merged(ranks.allToAll(AtomMpi.TYPE.list(), byOwner(share)));
  }

  /** Returns all atoms on rank 0, and none elsewhere. */
  private List<Atom> run(int lastStep) {
    for (; step < lastStep; step++) {
      List<Atom> nearby = merged(ranks.allToAll(AtomMpi.TYPE.list(), byReach(atoms)));
      List<Atom> moved = atoms.stream().map(atom -> move(atom, nearby)).toList();
      List<List<Atom>> outgoing = byOwner(moved);
      migrations += moved.size() - outgoing.get(ranks.rank()).size();
      atoms = merged(ranks.allToAll(AtomMpi.TYPE.list(), outgoing));
    }
    return merged(ranks.gather(AtomMpi.TYPE.list(), atoms, 0));
  }

  /** Sorted by id, forces add up in one order, so any number of ranks gives the same bits. */
  private static List<Atom> merged(List<List<Atom>> parts) {
    return parts.stream().flatMap(List::stream).sorted(Comparator.comparingInt(Atom::id)).toList();
  }

  private List<List<Atom>> byOwner(List<Atom> some) {
    return forEachRank(some, (rank, atom) -> ownerOf(atom) == rank);
  }

  private int ownerOf(Atom atom) {
    return Math.floorMod((int) Math.floor(atom.x() / SIDE * ranks.size()), ranks.size());
  }

  /** For each rank, the atoms that may touch one of its own. */
  private List<List<Atom>> byReach(List<Atom> some) {
    double width = SIDE / ranks.size();
    return forEachRank(
        some,
        (rank, atom) ->
            Math.abs(shortest(atom.x() - (rank + 0.5) * width)) < width / 2 + 1.01 * CUTOFF);
  }

  private List<List<Atom>> forEachRank(List<Atom> some, BiPredicate<Integer, Atom> wanted) {
    return IntStream.range(0, ranks.size())
        .mapToObj(rank -> some.stream().filter(atom -> wanted.test(rank, atom)).toList())
        .toList();
  }

  private static Atom move(Atom atom, List<Atom> nearby) {
    double vx = atom.vx();
    double vy = atom.vy();
    for (Atom other : nearby) {
      double dx = shortest(atom.x() - other.x());
      double dy = shortest(atom.y() - other.y());
      double distance = Math.sqrt(dx * dx + dy * dy);
      if (distance > 0 && distance < CUTOFF) {
        double kick = TIME_STEP * STIFFNESS * (CUTOFF - distance) / distance;
        vx += kick * dx;
        vy += kick * dy;
      }
    }
    return new Atom(atom.id(), atom.x() + TIME_STEP * vx, atom.y() + TIME_STEP * vy, vx, vy);
  }

  /** The offset to the nearest periodic image. */
  private static double shortest(double offset) {
    return offset - SIDE * Math.rint(offset / SIDE);
  }
}
