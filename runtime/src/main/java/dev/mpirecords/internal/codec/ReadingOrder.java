package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.codec.GraphNode.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Orders shared objects so that each comes after those that it refers to. Where cycles forbid that,
 * their objects stay together, and only one that can be made empty is referred to before it comes.
 * The cycles are Tarjan's strongly connected components, found without recursion.
 */
final class ReadingOrder {
  private final List<GraphNode> order = new ArrayList<>();
  private final Function<List<GraphNode>, FieldError> refusal;

  // These are indexed by a node's serial. A rank counts the nodes as the search enters them.
  private final int[] rank;
  private final int[] lowestRank;
  private final @Nullable Reference[] unexplored;
  private final boolean[] isWaiting;

  private final List<GraphNode> path = new ArrayList<>();
  private final List<GraphNode> unplaced = new ArrayList<>();
  private int entered;

  private ReadingOrder(int nodes, Function<List<GraphNode>, FieldError> refusal) {
    this.refusal = refusal;
    rank = new int[nodes];
    lowestRank = new int[nodes];
    unexplored = new Reference[nodes];
    isWaiting = new boolean[nodes];
  }

  /**
   * Gives each node its position; the first node, which reaches all others, gets the last.
   *
   * @param refusal gives the error for a cycle in which no object can be made empty
   */
  static List<GraphNode> of(List<GraphNode> nodes, Function<List<GraphNode>, FieldError> refusal) {
    ReadingOrder search = new ReadingOrder(nodes.size(), refusal);
    search.enter(nodes.getFirst());
    while (!search.path.isEmpty()) {
      search.step(search.path.getLast());
    }
    return search.order;
  }

  private void enter(GraphNode node) {
    entered++;
    rank[node.serial] = entered;
    lowestRank[node.serial] = entered;
    unexplored[node.serial] = node.firstReference;
    path.add(node);
    unplaced.add(node);
  }

  private void step(GraphNode node) {
    GraphNode target = nextTarget(node);
    if (target == null) {
      path.removeLast();
      if (lowestRank[node.serial] == rank[node.serial]) {
        placeComponent(node);
      } else {
        leadsBack(path.getLast(), lowestRank[node.serial]);
      }
    } else if (rank[target.serial] == 0) {
      enter(target);
    } else if (target.position < 0) {
      leadsBack(node, rank[target.serial]);
    }
  }

  private @Nullable GraphNode nextTarget(GraphNode node) {
    Reference reference = unexplored[node.serial];
    if (reference == null) {
      return null;
    }
    unexplored[node.serial] = reference.next;
    return reference.target;
  }

  private void leadsBack(GraphNode node, int reachedRank) {
    node.isInCycle = true;
    lowestRank[node.serial] = Math.min(lowestRank[node.serial], reachedRank);
  }

  private void placeComponent(GraphNode first) {
    if (!first.isInCycle) {
      place(unplaced.removeLast());
      return;
    }
    List<GraphNode> component = unplaced.subList(unplaced.lastIndexOf(first), unplaced.size());
    for (GraphNode node : component.reversed()) {
      if (node.canBeMadeEmpty()) {
        placeAfterWhatItNeeds(node);
      }
    }
    // If it is still without a place, no node can be made empty, and this finds the cycle to name.
    if (first.position < 0) {
      placeAfterWhatItNeeds(first);
    }
    component.clear();
  }

  /** It needs the objects that it refers to and that only their constructor can make. */
  private void placeAfterWhatItNeeds(GraphNode start) {
    List<GraphNode> waiting = new ArrayList<>();
    await(start, waiting);
    while (!waiting.isEmpty()) {
      GraphNode target = nextTarget(waiting.getLast());
      if (target == null) {
        place(waiting.removeLast());
      } else if (target.position < 0 && !target.canBeMadeEmpty()) {
        if (isWaiting[target.serial]) {
          throw refusal.apply(waiting.subList(waiting.indexOf(target), waiting.size()));
        }
        await(target, waiting);
      }
    }
  }

  private void await(GraphNode node, List<GraphNode> waiting) {
    isWaiting[node.serial] = true;
    unexplored[node.serial] = node.firstReference;
    waiting.add(node);
  }

  private void place(GraphNode node) {
    node.position = order.size();
    order.add(node);
  }
}
