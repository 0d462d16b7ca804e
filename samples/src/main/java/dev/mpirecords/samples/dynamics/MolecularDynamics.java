package dev.mpirecords.samples.dynamics;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.pattern.Distributed;
import dev.mpirecords.type.MpiType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;

/**
 * Soft discs in a periodic square, which is cut into one strip per rank. In each step a rank hands
 * over the atoms that have left its strip, gets copies of those near it, and moves its own.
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
  private List<Atom> atoms = new ArrayList<>();
  private int step;

  /** Rank 0 makes all atoms, and the first step sends them to their owners. */
  private MolecularDynamics(Communicator ranks) {
    this.ranks = ranks;
    Random random = new Random(42);
    for (int id = 0; id < ATOMS && ranks.rank() == 0; id++) {
      double x = random.nextDouble(SIDE);
      double y = random.nextDouble(SIDE);
      atoms.add(new Atom(id, x, y, random.nextGaussian(), random.nextGaussian()));
    }
  }

  public static void main(String[] args) {
    int steps = args.length > 0 ? Integer.parseInt(args[0]) : 200;
    Optional<Path> checkpoint = Arrays.stream(args).skip(1).map(Path::of).findFirst();
    Mpi.run(
        world -> {
          MolecularDynamics model = new MolecularDynamics(world);
          if (checkpoint.filter(Files::exists).isPresent()) {
            model.atoms = Checkpoint.read(world, checkpoint.get(), model::restore);
          }
          int first = model.step;
          List<Atom> result = model.run(steps);
          checkpoint.ifPresent(path -> Checkpoint.write(world, path, model::save));
          if (world.rank() == 0) {
            if (!result.equals(new MolecularDynamics(Mpi.self()).run(model.step))) {
              throw new IllegalStateException("The atoms end elsewhere than on one rank.");
            }
            IO.println("Steps " + first + " to " + model.step + ": the same as on one rank");
          }
        });
  }

  private void save(Checkpoint.Writer out) {
    out.value("step", MpiType.INT, step);
    out.list("atoms", AtomMpi.TYPE, atoms);
  }

  private List<Atom> restore(Checkpoint.Reader in) {
    step = in.value("step", MpiType.INT);
    return in.list("atoms", AtomMpi.TYPE);
  }

  /** Returns all atoms on rank 0, and none elsewhere. */
  private List<Atom> run(int lastStep) {
    for (; step < lastStep; step++) {
      atoms = Distributed.redistribute(ranks, AtomMpi.TYPE, atoms, a -> rankOf(stripAt(a.x())));
      List<Atom> nearby =
          merged(Distributed.sparseExchange(ranks, AtomMpi.TYPE.list(), byReach()).values());
      atoms = atoms.stream().map(atom -> move(atom, nearby)).toList();
    }
    return merged(ranks.gather(AtomMpi.TYPE.list(), atoms, 0));
  }

  /** Sorted by id, forces add up in one order, so any number of ranks gives the same bits. */
  private static List<Atom> merged(Collection<List<Atom>> parts) {
    return parts.stream().flatMap(List::stream).sorted(Comparator.comparingInt(Atom::id)).toList();
  }

  private int stripAt(double x) {
    return (int) Math.floor(x / SIDE * ranks.size());
  }

  private int rankOf(int strip) {
    return Math.floorMod(strip, ranks.size());
  }

  /** For each rank near this one, the atoms that may touch one of its own. */
  private Map<Integer, List<Atom>> byReach() {
    Map<Integer, List<Atom>> near = new HashMap<>();
    for (Atom atom : atoms) {
      int first = stripAt(atom.x() - 1.01 * CUTOFF);
      int last = Math.min(stripAt(atom.x() + 1.01 * CUTOFF), first + ranks.size() - 1);
      for (int strip = first; strip <= last; strip++) {
        near.computeIfAbsent(rankOf(strip), _ -> new ArrayList<>()).add(atom);
      }
    }
    return near;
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
