package dev.mpirecords.pattern;

import dev.mpirecords.Blocks;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Sorts on each rank, finds where the even shares cut each rank's list, and exchanges the parts.
 * The cuts come from a quickselect on all ranks, in about log n rounds of a few values for each
 * rank. Ties go by rank and position, so the cuts are exact whatever the keys are.
 */
final class Sorting<T extends @Nullable Object> {
  private final Pact pact;
  private final MpiType<T> type;
  private final Comparator<? super T> order;
  private final List<T> sorted = new ArrayList<>();

  /** Cut c ends the share of rank c. On this rank it lies from low[c] to high[c]. */
  private final int[] low;

  private final int[] high;

  /** Draws the same numbers on every rank. */
  private final SplittableRandom random = new SplittableRandom(0);

  private Sorting(Pact pact, MpiType<T> type, Comparator<? super T> order) {
    this.pact = pact;
    this.type = type;
    this.order = order;
    low = new int[pact.ranks.size() - 1];
    high = new int[low.length];
  }

  static <T extends @Nullable Object> List<T> run(
      Pact pact, MpiType<T> type, List<? extends T> values, Comparator<? super T> order) {
    return new Sorting<T>(pact, type, order).sort(values);
  }

  private List<T> sort(List<? extends T> values) {
    pact.together(
        () -> {
          Pact.requireGiven(type, "type");
          Pact.requireGiven(values, "values");
          Pact.requireGiven(order, "order");
          sorted.addAll(values);
          sorted.sort(order);
        });
    if (low.length == 0) {
      return sorted;
    }
    long total = pact.ranks.allReduce(MpiType.LONG, (long) sorted.size(), Op.sum());
    Blocks shares = Blocks.even(total, pact.ranks.size());
    Arrays.fill(high, sorted.size());
    while (narrow(shares)) {
      pact.settle();
    }
    List<List<T>> parts = new ArrayList<>();
    pact.together(() -> cut(parts));
    List<T> share = Delivery.<T>exchange(pact, type, parts);
    // The parts are sorted runs in rank order, which this merges.
    pact.together(() -> share.sort(order));
    return share;
  }

  private void cut(List<List<T>> parts) {
    for (int rank = 0; rank <= low.length; rank++) {
      int first = rank == 0 ? 0 : low[rank - 1];
      int end = rank == low.length ? sorted.size() : low[rank];
      if (first > end) {
        throw new MpiUsageException(
            "the order contradicts itself. Give one total order, the same on every rank.");
      }
      parts.add(sorted.subList(first, end));
    }
  }

  /** Tries one pivot for each cut. Returns false if all are found. */
  private boolean narrow(Blocks shares) {
    long[] open = new long[low.length];
    Arrays.setAll(open, cut -> high[cut] - low[cut]);
    long[] upToHere = open.clone();
    pact.ranks.scanInPlace(MpiBuffer.of(upToHere), Op.sum());
    pact.ranks.allReduceInPlace(MpiBuffer.of(open), Op.sum());
    if (Arrays.stream(open).allMatch(elements -> elements == 0)) {
      return false;
    }
    int[] owners = new int[low.length];
    Arrays.fill(owners, -1);
    List<T> offered = new ArrayList<>();
    for (int cut = 0; cut < low.length; cut++) {
      // A rank is drawn by the number of its candidates, and offers their median.
      long past = open[cut] == 0 ? 0 : upToHere[cut] - random.nextLong(open[cut]);
      if (past > 0 && past <= high[cut] - low[cut]) {
        owners[cut] = pact.ranks.rank();
        offered.add(sorted.get(middle(cut)));
      }
    }
    pact.ranks.allReduceInPlace(MpiBuffer.of(owners), Op.max());
    long[] before = new long[low.length];
    pact.attempt(() -> place(pact.ranks.allGather(type.list(), offered), owners, before));
    long[] beforeInAll = before.clone();
    pact.ranks.allReduceInPlace(MpiBuffer.of(beforeInAll), Op.sum());
    for (int cut = 0; cut < low.length; cut++) {
      long excess = beforeInAll[cut] - shares.offset(cut + 1);
      if (excess >= 0) {
        high[cut] = (int) before[cut];
      }
      if (excess <= 0) {
        low[cut] = (int) before[cut] + (excess < 0 && owners[cut] == pact.ranks.rank() ? 1 : 0);
      }
    }
    return true;
  }

  private int middle(int cut) {
    return (low[cut] + high[cut]) >>> 1;
  }

  /** Counts this rank's values that come before each pivot. */
  private void place(List<List<T>> pivots, int[] owners, long[] before) {
    int rank = pact.ranks.rank();
    int[] used = new int[pivots.size()];
    for (int cut = 0; cut < low.length; cut++) {
      int owner = owners[cut];
      before[cut] =
          owner < 0 || owner == rank
              ? middle(cut)
              : search(cut, pivots.get(owner).get(used[owner]++), rank < owner);
    }
  }

  private int search(int cut, T pivot, boolean tiesComeFirst) {
    int first = low[cut];
    int end = high[cut];
    while (first < end) {
      int middle = (first + end) >>> 1;
      int comparison = order.compare(sorted.get(middle), pivot);
      if (comparison < 0 || (comparison == 0 && tiesComeFirst)) {
        first = middle + 1;
      } else {
        end = middle;
      }
    }
    return first;
  }
}
