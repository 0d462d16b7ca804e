package dev.mpirecords.cli;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options that suit a JVM which shares its machine with other ranks. */
final class RankFlags {
  private static final String COLLECTOR = "-XX:\\+Use\\w+GC";
  private static final String LARGEST_HEAP = "-Xmx|-XX:MaxHeapSize=";
  private static final String FIRST_HEAP = "-Xms|-XX:(?:Initial|Min)HeapSize=";
  private static final String ANY_LARGEST = "(" + LARGEST_HEAP + "|-XX:MaxRAM).*";
  private static final String ANY_FIRST = "(" + FIRST_HEAP + "|-XX:InitialRAM).*";

  private final Share share;
  private final List<String> userArguments;
  private final List<String> given;

  RankFlags(Share share, List<String> userArguments) throws IOException {
    this.share = share;
    this.userArguments = userArguments;
    given = JvmFlags.optionsIn(JvmFlags.inEffect(JvmFlags.optionsIn(userArguments)));
  }

  /** They go before the user's arguments, so that a later value wins. */
  List<String> options() {
    List<String> flags = new ArrayList<>(List.of("--enable-native-access=ALL-UNNAMED"));
    if (hasAny(given, JvmFlags.MAIN_MODULE)) {
      flags.add("--enable-native-access=dev.mpirecords");
    }
    flags.addAll(forFinalFields(Runtime.version().feature(), userArguments));
    if (share.source() == Share.Source.SLURM_JOB && !hasAny(given, "-XX:ActiveProcessorCount=.*")) {
      flags.add("-XX:ActiveProcessorCount=" + share.cores());
    }
    // The JVM refuses two collectors, and an @file that only the ranks see may name one.
    if (!hasAny(given, COLLECTOR + "|@.*")) {
      flags.add("-XX:+UseParallelGC");
      flags.add("-XX:ParallelGCThreads=" + share.cores());
    }
    if (!hasAny(given, ANY_LARGEST)) {
      share.heapFlags(mebibytes(FIRST_HEAP)).stream()
          .filter(flag -> !(flag.matches(ANY_FIRST) && hasAny(given, ANY_FIRST)))
          .forEach(flags::add);
    }
    // These took the place of ours, and the environment may not reach other machines.
    JvmFlags.inEnvironment().stream()
        .filter(option -> option.matches(String.join("|", COLLECTOR, ANY_LARGEST, ANY_FIRST)))
        .forEach(flags::add);
    return flags;
  }

  /** Lines of sh for the options that only a rank's own machine can tell. Mostly there are none. */
  String script() {
    return share.source() == Share.Source.OTHER_MACHINES && !hasAny(given, ANY_LARGEST)
        ? share.heapScript(!hasAny(given, ANY_FIRST))
        : "";
  }

  /** The largest heap that the user has asked for by its size, or 0. */
  long givenHeapMebibytes() {
    return Math.max(mebibytes(LARGEST_HEAP), mebibytes(FIRST_HEAP));
  }

  private long mebibytes(String option) {
    Pattern sized = Pattern.compile("(?:" + option + ")(\\d{1,18})([kKmMgGtT]?)");
    for (String word : given.reversed()) {
      Matcher size = sized.matcher(word);
      if (size.matches()) {
        int unit = List.of("", "k", "m", "g", "t").indexOf(size.group(2).toLowerCase(Locale.ROOT));
        return (long) Math.ceil(Math.scalb(Double.parseDouble(size.group(1)), 10 * unit - 20));
      }
    }
    return 0;
  }

  /** Generated code sets a final field if no constructor can. JDK 26 warns of that (JEP 500). */
  static List<String> forFinalFields(int jdk, List<String> userArguments) {
    List<String> options = JvmFlags.optionsIn(userArguments);
    if (jdk < 26 || hasAny(options, "--illegal-final-field-mutation=.*")) {
      return List.of();
    }
    String module = "ALL-UNNAMED";
    if (hasAny(options, JvmFlags.MAIN_MODULE)) {
      String last = options.getLast();
      int value = Math.min(options.size(), userArguments.size() - 1);
      module +=
          ","
              + (last.contains("=") ? last : userArguments.get(value))
                  .replaceAll("^--module=|/.*", "");
    }
    return List.of("--enable-final-field-mutation=" + module);
  }

  private static boolean hasAny(List<String> arguments, String pattern) {
    return arguments.stream().anyMatch(argument -> argument.matches(pattern));
  }
}
