package dev.mpirecords.samples.search;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.pattern.Distributed;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Breadth-first search of a graph whose vertices are dealt out to the ranks: the squares of a
 * board, joined by a knight's moves. The argument is the board's side. Rank 0 repeats the search
 * alone and compares.
 */
public final class BreadthFirstSearch {
  private final Communicator ranks;
  private final int side;

  private BreadthFirstSearch(Communicator ranks, int side) {
    this.ranks = ranks;
    this.side = side;
  }

  public static void main(String[] args) {
    int side = args.length > 0 ? Integer.parseInt(args[0]) : 200;
    Mpi.run(
        world -> {
          List<Integer> levels = new BreadthFirstSearch(world, side).levelsFrom(0);
          if (world.rank() == 0) {
            if (!levels.equals(new BreadthFirstSearch(Mpi.self(), side).levelsFrom(0))) {
              throw new IllegalStateException("The search ends otherwise than on one rank.");
            }
            IO.println("Squares after each number of moves, as on one rank: " + levels);
          }
        });
  }

  /** How many vertices lie at each distance. */
  private List<Integer> levelsFrom(int start) {
    List<Integer> levels = new ArrayList<>();
    Set<Integer> seen = new HashSet<>();
    List<Integer> frontier = ownerOf(start) == ranks.rank() ? List.of(start) : List.of();
    seen.addAll(frontier);
    for (int size; (size = ranks.allReduce(MpiType.INT, frontier.size(), Op.sum())) > 0; ) {
      levels.add(size);
      frontier = reachedFrom(frontier).stream().filter(seen::add).toList();
    }
    return levels;
  }

  /** Of the neighbours of all ranks' frontiers, those that this rank owns. */
  private List<Integer> reachedFrom(List<Integer> frontier) {
    Map<Integer, List<Integer>> byOwner = new HashMap<>();
    for (int vertex : frontier) {
      for (int next : neighborsOf(vertex)) {
        byOwner.computeIfAbsent(ownerOf(next), _ -> new ArrayList<>()).add(next);
      }
    }
    Map<Integer, List<Integer>> bySource =
        Distributed.sparseExchange(ranks, MpiType.INT.list(), byOwner);
    return bySource.values().stream().flatMap(List::stream).toList();
  }

  /** Bands of rows, so that a rank has few partners however many ranks there are. */
  private int ownerOf(int square) {
    return square / side * ranks.size() / side;
  }

  private List<Integer> neighborsOf(int square) {
    List<Integer> neighbors = new ArrayList<>();
    for (int down = -2; down <= 2; down++) {
      for (int right = -2; right <= 2; right++) {
        int row = square / side + down;
        int column = square % side + right;
        if (Math.abs(down * right) == 2 && row >= 0 && row < side && column >= 0 && column < side) {
          neighbors.add(row * side + column);
        }
      }
    }
    return neighbors;
  }
}
