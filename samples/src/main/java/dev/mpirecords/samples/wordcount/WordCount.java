package dev.mpirecords.samples.wordcount;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Counts the words of a text file. Each rank takes some lines, and a reduction merges the maps. */
final class WordCount {
  private static final MpiType<Map<String, Long>> COUNTS =
      MpiType.mapOf(MpiType.STRING, MpiType.LONG);
  private static final int SHOWN = 10;

  private WordCount() {}

  static void main(String[] arguments) {
    if (arguments.length != 1) {
      System.err.println("Give one argument: the path of a text file in UTF-8.");
      System.exit(2);
    }
    Mpi.run(
        world -> {
          List<String> lines = Files.readAllLines(Path.of(arguments[0]));
          Optional<Map<String, Long>> total = count(world, lines);
          if (total.isPresent()) {
            if (!total.equals(count(Mpi.self(), lines))) {
              throw new IllegalStateException("All ranks counted other words than one rank.");
            }
            printCommonest(total.get());
            IO.println(world.size() + " ranks counted the same words as one");
          }
        });
  }

  private static Optional<Map<String, Long>> count(Communicator ranks, List<String> lines) {
    Map<String, Long> mine = new HashMap<>();
    for (int i = ranks.rank(); i < lines.size(); i += ranks.size()) {
      for (String word : lines.get(i).toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{M}]+", -1)) {
        if (!word.isEmpty()) {
          mine.merge(word, 1L, Long::sum);
        }
      }
    }
    return ranks.reduce(COUNTS, mine, Op.commutative(WordCount::merge), 0);
  }

  private static Map<String, Long> merge(Map<String, Long> into, Map<String, Long> from) {
    from.forEach((word, count) -> into.merge(word, count, Long::sum));
    return into;
  }

  private static void printCommonest(Map<String, Long> counts) {
    counts.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
        .limit(SHOWN)
        .forEach(entry -> IO.println(entry.getValue() + " " + entry.getKey()));
  }
}
