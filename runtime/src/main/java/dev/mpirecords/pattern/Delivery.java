package dev.mpirecords.pattern;

import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Sends each rank its list, and joins the lists that arrive. */
final class Delivery {
  private Delivery() {}

  static <T extends @Nullable Object> List<T> byOwner(
      Pact pact, MpiType<T> type, List<? extends T> values, ToIntFunction<? super T> owner) {
    List<List<T>> parts = new ArrayList<>();
    pact.together(
        () -> {
          Pact.requireGiven(type, "type");
          Pact.requireGiven(values, "values");
          Pact.requireGiven(owner, "owner");
          while (parts.size() < pact.ranks.size()) {
            parts.add(new ArrayList<>());
          }
          int index = 0;
          for (T value : values) {
            int rank = owner.applyAsInt(value);
            if (rank < 0 || rank >= parts.size()) {
              throw pact.noRank("the owner of element " + index, rank);
            }
            parts.get(rank).add(value);
            index++;
          }
        });
    List<T> mine = Delivery.<T>exchange(pact, type, parts);
    pact.settle();
    return mine;
  }

  /** Takes the own part out of {@code parts}, since it need not travel. The caller settles. */
  static <T extends @Nullable Object> List<T> exchange(
      Pact pact, MpiType<T> type, List<List<T>> parts) {
    int rank = pact.ranks.rank();
    List<T> kept = parts.set(rank, List.of());
    ArrayList<T> joined = new ArrayList<>();
    pact.attempt(
        () -> {
          List<List<T>> arrived = pact.ranks.allToAll(type.list(), parts);
          joined.ensureCapacity(kept.size() + arrived.stream().mapToInt(List::size).sum());
          for (int source = 0; source < arrived.size(); source++) {
            joined.addAll(source == rank ? kept : arrived.get(source));
          }
        });
    return joined;
  }
}
