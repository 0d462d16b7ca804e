package dev.mpirecords.it.collective;

import static dev.mpirecords.it.collective.Checks.listOf;

import dev.mpirecords.Blocks;
import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * One call of a collective that moves data: who sends which block to whom, and every form of it.
 */
record Traffic(CartesianGrid grid, Verb verb, int root, boolean async) {
  enum Verb {
    BROADCAST,
    GATHER,
    SCATTER,
    ALL_GATHER,
    ALL_TO_ALL,
    NEIGHBOR_ALL_GATHER,
    NEIGHBOR_ALL_TO_ALL
  }

  /** A rank's block. The rank is {@code PROC_NULL} beyond an edge. */
  record Block(int rank, int index) {}

  Communicator ranks() {
    return grid.communicator();
  }

  boolean atRoot() {
    return ranks().rank() == root;
  }

  List<Block> sent() {
    int blocks =
        switch (verb) {
          case BROADCAST -> atRoot() ? 1 : 0;
          case SCATTER -> atRoot() ? ranks().size() : 0;
          case GATHER, ALL_GATHER, NEIGHBOR_ALL_GATHER -> 1;
          case ALL_TO_ALL -> ranks().size();
          case NEIGHBOR_ALL_TO_ALL -> grid.neighbors().size();
        };
    return listOf(blocks, index -> new Block(ranks().rank(), index));
  }

  List<Block> received() {
    int me = ranks().rank();
    List<Integer> near = grid.neighbors();
    return switch (verb) {
      case BROADCAST -> List.of(new Block(root, 0));
      case SCATTER -> List.of(new Block(root, me));
      case GATHER -> listOf(atRoot() ? ranks().size() : 0, rank -> new Block(rank, 0));
      case ALL_GATHER -> listOf(ranks().size(), rank -> new Block(rank, 0));
      case ALL_TO_ALL -> listOf(ranks().size(), rank -> new Block(rank, me));
      case NEIGHBOR_ALL_GATHER -> listOf(near.size(), side -> new Block(near.get(side), 0));
      case NEIGHBOR_ALL_TO_ALL -> listOf(near.size(), side -> new Block(near.get(side), side ^ 1));
    };
  }

  /** Returns a value for each received block. */
  <T> List<Optional<T>> moveValues(MpiType<T> type, List<T> all) {
    Communicator c = ranks();
    T one = all.isEmpty() ? null : all.getFirst();
    return switch (verb) {
      case BROADCAST ->
          present(
              List.of(
                  async
                      ? c.broadcastAsync(type, one, root).await()
                      : c.broadcast(type, one, root)));
      case SCATTER ->
          present(
              List.of(
                  async ? c.scatterAsync(type, all, root).await() : c.scatter(type, all, root)));
      case GATHER ->
          present(async ? c.gatherAsync(type, one, root).await() : c.gather(type, one, root));
      case ALL_GATHER ->
          present(async ? c.allGatherAsync(type, one).await() : c.allGather(type, one));
      case ALL_TO_ALL ->
          present(async ? c.allToAllAsync(type, all).await() : c.allToAll(type, all));
      case NEIGHBOR_ALL_GATHER ->
          async
              ? grid.neighborAllGatherAsync(type, one).await()
              : grid.neighborAllGather(type, one);
      case NEIGHBOR_ALL_TO_ALL ->
          async ? grid.neighborAllToAllAsync(type, all).await() : grid.neighborAllToAll(type, all);
    };
  }

  private static <T> List<Optional<T>> present(List<T> values) {
    return values.stream().map(Optional::of).toList();
  }

  void move(MpiData s, MpiData r) {
    Communicator c = ranks();
    switch (verb) {
      case GATHER -> call(() -> c.gather(s, r, root), () -> c.gatherAsync(s, r, root));
      case SCATTER -> call(() -> c.scatter(s, r, root), () -> c.scatterAsync(s, r, root));
      case ALL_GATHER -> call(() -> c.allGather(s, r), () -> c.allGatherAsync(s, r));
      case ALL_TO_ALL -> call(() -> c.allToAll(s, r), () -> c.allToAllAsync(s, r));
      case NEIGHBOR_ALL_GATHER ->
          call(() -> grid.neighborAllGather(s, r), () -> grid.neighborAllGatherAsync(s, r));
      case NEIGHBOR_ALL_TO_ALL ->
          call(() -> grid.neighborAllToAll(s, r), () -> grid.neighborAllToAllAsync(s, r));
      case BROADCAST -> throw new AssertionError(verb);
    }
  }

  <T> void move(MpiBuffer<T> s, Blocks sb, MpiBuffer<T> r, Blocks rb) {
    Communicator c = ranks();
    switch (verb) {
      case GATHER -> {
        Blocks given = atRoot() ? rb : null;
        call(() -> c.gather(s, r, given, root), () -> c.gatherAsync(s, r, given, root));
      }
      case SCATTER -> {
        Blocks given = atRoot() ? sb : null;
        call(() -> c.scatter(s, given, r, root), () -> c.scatterAsync(s, given, r, root));
      }
      case ALL_GATHER -> call(() -> c.allGather(s, r, rb), () -> c.allGatherAsync(s, r, rb));
      case ALL_TO_ALL -> call(() -> c.allToAll(s, sb, r, rb), () -> c.allToAllAsync(s, sb, r, rb));
      case NEIGHBOR_ALL_GATHER ->
          call(() -> grid.neighborAllGather(s, r, rb), () -> grid.neighborAllGatherAsync(s, r, rb));
      case NEIGHBOR_ALL_TO_ALL ->
          call(
              () -> grid.neighborAllToAll(s, sb, r, rb),
              () -> grid.neighborAllToAllAsync(s, sb, r, rb));
      case BROADCAST -> throw new AssertionError(verb);
    }
  }

  void moveInPlace(MpiData d) {
    Communicator c = ranks();
    switch (verb) {
      case BROADCAST -> call(() -> c.broadcast(d, root), () -> c.broadcastAsync(d, root));
      case GATHER -> call(() -> c.gatherInPlace(d, root), () -> c.gatherInPlaceAsync(d, root));
      case SCATTER -> call(() -> c.scatterInPlace(d, root), () -> c.scatterInPlaceAsync(d, root));
      case ALL_GATHER -> call(() -> c.allGatherInPlace(d), () -> c.allGatherInPlaceAsync(d));
      case ALL_TO_ALL -> call(() -> c.allToAllInPlace(d), () -> c.allToAllInPlaceAsync(d));
      default -> throw new AssertionError(verb);
    }
  }

  <T> void moveInPlace(MpiBuffer<T> d, Blocks b) {
    Communicator c = ranks();
    Blocks roots = atRoot() ? b : null;
    switch (verb) {
      case GATHER ->
          call(() -> c.gatherInPlace(d, roots, root), () -> c.gatherInPlaceAsync(d, roots, root));
      case SCATTER ->
          call(() -> c.scatterInPlace(d, roots, root), () -> c.scatterInPlaceAsync(d, roots, root));
      case ALL_GATHER -> call(() -> c.allGatherInPlace(d, b), () -> c.allGatherInPlaceAsync(d, b));
      case ALL_TO_ALL -> call(() -> c.allToAllInPlace(d, b), () -> c.allToAllInPlaceAsync(d, b));
      default -> throw new AssertionError(verb);
    }
  }

  private void call(Runnable blocking, Supplier<Request<Void>> asyncForm) {
    if (async) {
      asyncForm.get().await();
    } else {
      blocking.run();
    }
  }
}
