package dev.mpirecords.internal.check;

import java.util.ArrayList;
import java.util.List;

/** The ranks on one side of a disagreement, in rising order. */
record Side(List<Integer> ranks) {
  /** The ranks with a verb that agrees with them, such as "ranks 0, 2-5 have". */
  String has() {
    return this + (ranks.size() == 1 ? " has" : " have");
  }

  @Override
  public String toString() {
    List<String> runs = new ArrayList<>();
    int first = 0;
    for (int i = 1; i <= ranks.size(); i++) {
      if (i == ranks.size() || ranks.get(i) != ranks.get(i - 1) + 1) {
        runs.add(ranks.get(first) + (first == i - 1 ? "" : "-" + ranks.get(i - 1)));
        first = i;
      }
    }
    return (ranks.size() == 1 ? "rank " : "ranks ") + String.join(", ", runs);
  }
}
