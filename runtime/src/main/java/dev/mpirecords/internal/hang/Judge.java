package dev.mpirecords.internal.hang;

import dev.mpirecords.internal.session.Need;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * On rank 0, turns the ranks' news into a verdict. News is of different ages, so a deadlock in it
 * is only a suspicion. The suspects are then asked again. Those that have not moved since they were
 * suspected all stood still at once, at the moment of asking.
 */
final class Judge {
  /** A report, and whether the ranks in it can never go on. */
  record Verdict(String report, boolean certain) {}

  private static final int MOST_RANKS_SHOWN = 12;
  private static final int MOST_PEERS_SHOWN = 8;

  private final Map<Integer, News> latest = new HashMap<>();

  // Each gives the versions of some ranks.
  private final Map<Integer, Long> suspects = new HashMap<>();
  private final Map<Integer, Long> reported = new HashMap<>();

  private int round;
  private boolean changed;

  void hear(News news) {
    changed = true;
    if (news.standstill() == null) {
      latest.remove(news.rank());
    } else {
      latest.put(news.rank(), news);
    }
  }

  /** Grows when all ranks must be asked again. */
  int round() {
    return round;
  }

  Optional<Verdict> deliberate() {
    if (!changed) {
      return Optional.empty();
    }
    changed = false;
    if (suspects.isEmpty()) {
      deadlockAmong(latest.values()).ifPresent(this::suspect);
      return Optional.empty();
    }
    List<News> unmoved = latest.values().stream().filter(news -> isIn(suspects, news)).toList();
    if (unmoved.stream().anyMatch(news -> news.round() != round)) {
      return Optional.empty();
    }
    suspects.clear();
    changed = true;
    return deadlockAmong(unmoved).map(this::verdict);
  }

  private static boolean isIn(Map<Integer, Long> versions, News news) {
    return Objects.equals(versions.get(news.rank()), news.version());
  }

  private void suspect(WaitGraph graph) {
    graph.stuck().forEach(rank -> suspects.put(rank, newsOf(rank).version()));
    round++;
  }

  /** A certain one if there is any, and else one in doubt that has not been reported. */
  private Optional<WaitGraph> deadlockAmong(Collection<News> standing) {
    return graphOf(standing.stream().filter(news -> doubtOf(news).isEmpty()))
        .or(() -> graphOf(standing.stream().filter(news -> !isIn(reported, news))));
  }

  private static Optional<WaitGraph> graphOf(Stream<News> standing) {
    WaitGraph graph =
        new WaitGraph(standing.collect(Collectors.toMap(News::rank, Judge::standstillOf)));
    return graph.stuck().isEmpty() ? Optional.empty() : Optional.of(graph);
  }

  private static Standstill standstillOf(News news) {
    return Objects.requireNonNull(news.standstill());
  }

  private static String doubtOf(News news) {
    return standstillOf(news).doubt();
  }

  private News newsOf(int rank) {
    return Objects.requireNonNull(latest.get(rank));
  }

  private Verdict verdict(WaitGraph graph) {
    List<News> stuck = graph.stuck().stream().map(this::newsOf).toList();
    stuck.forEach(news -> reported.put(news.rank(), news.version()));
    Optional<News> doubted = stuck.stream().filter(news -> !doubtOf(news).isEmpty()).findFirst();
    StringBuilder text =
        new StringBuilder(
            doubted
                .map(
                    news ->
                        "Possible deadlock: these ranks wait for each other. The job goes on, because on rank %d %s.\n"
                            .formatted(news.rank(), doubtOf(news)))
                .orElse("Deadlock: these ranks wait for each other, so the job ends.\n"));
    for (News news : stuck.subList(0, Math.min(stuck.size(), MOST_RANKS_SHOWN))) {
      text.append(
          Objects.requireNonNull(news.report())
              .print(entry -> "waits for " + whom(graph, entry, news.rank())));
    }
    if (stuck.size() > MOST_RANKS_SHOWN) {
      text.append(stuck.size() - MOST_RANKS_SHOWN).append(" more ranks are stuck.\n");
    }
    if (stuck.stream()
        .flatMap(news -> standstillOf(news).needs().stream())
        .anyMatch(need -> need.kind() == Need.Kind.SEND)) {
      text.append(
          "A message was never received, and in strict mode a send waits for its receive. If ranks both send first, use sendReceive or sendAsync.\n");
    }
    return new Verdict(text.toString(), doubted.isEmpty());
  }

  private static String whom(WaitGraph graph, WaitReport.Entry entry, int waiting) {
    List<String> others =
        entry.needs().stream()
            .flatMap(need -> graph.awaitedBy(need).stream())
            .filter(rank -> rank != waiting)
            .distinct()
            .sorted()
            .limit(MOST_PEERS_SHOWN + 1)
            .map(String::valueOf)
            .toList();
    return switch (others.size()) {
      case 0 -> "itself";
      case 1 -> "rank " + others.getFirst();
      case MOST_PEERS_SHOWN + 1 ->
          "ranks " + String.join(", ", others.subList(0, MOST_PEERS_SHOWN)) + " and more";
      default -> "ranks " + String.join(", ", others);
    };
  }
}
