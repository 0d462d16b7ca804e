package dev.mpirecords.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The options that suit a JVM which shares its machine with other ranks. */
final class JvmFlags {
  /** The rest is for buffers off the heap, MPI's own memory and the system. */
  private static final double HEAPS_PERCENT_OF_MEMORY = 60;

  static final String MAIN_MODULE = "-m|--module(=.*)?";

  /** The options of java whose value is the next argument. */
  private static final String WITH_VALUE =
      "-cp|-classpath|-p|--(class-path|(upgrade-)?module-path|add-\\w+|(limit|patch)-modules?|enable-native-access|enable-final-field-mutation|source)";

  private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*\"|'[^']*'|\\S)++");

  private JvmFlags() {}

  /** The arguments that are for the JVM: those before the main class, jar or module. */
  static List<String> optionsIn(List<String> javaArguments) {
    int end = 0;
    while (end < javaArguments.size() && javaArguments.get(end).matches("(?s)[-@].*")) {
      String option = javaArguments.get(end++);
      if (option.matches(MAIN_MODULE + "|-jar")) {
        break;
      }
      if (option.matches(WITH_VALUE)) {
        end++;
      }
    }
    return javaArguments.subList(0, Math.min(end, javaArguments.size()));
  }

  /** The options that every JVM takes from its environment, where quotes keep a word together. */
  static List<String> inEnvironment() {
    return Stream.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
        .flatMap(variable -> wordsOf(System.getenv().getOrDefault(variable, "")))
        .toList();
  }

  /** The environment's options and then these, with the words of each @file in its place. */
  static List<String> inEffect(List<String> options) throws IOException {
    List<String> words = new ArrayList<>();
    for (String option : Stream.concat(inEnvironment().stream(), options.stream()).toList()) {
      if (option.startsWith("@") && Files.isRegularFile(Path.of(option.substring(1)))) {
        byte[] bytes = Files.readAllBytes(Path.of(option.substring(1)));
        String text = new String(bytes, StandardCharsets.UTF_8);
        wordsOf(text.replaceAll("(?m)(^|\\s)#.*", "")).forEach(words::add);
      } else {
        words.add(option);
      }
    }
    return words;
  }

  private static Stream<String> wordsOf(String text) {
    return WORD.matcher(text)
        .results()
        .map(word -> word.group().replaceAll("\"([^\"]*)\"|'([^']*)'", "$1$2"));
  }

  static String nameOf(String option) {
    return option.split("=", 2)[0];
  }

  /** What follows the option's equals sign, or else the next word. */
  static String valueAt(List<String> options, int index) {
    String[] parts = options.get(index).split("=", 2);
    return parts.length == 2 ? parts[1] : options.get(Math.min(index + 1, options.size() - 1));
  }

  /** They go before the user's arguments, so that a later value wins. */
  static List<String> forJob(int ranks, int cores, List<String> userArguments) {
    List<String> given =
        Stream.concat(optionsIn(userArguments).stream(), inEnvironment().stream()).toList();
    List<String> flags = new ArrayList<>(List.of("--enable-native-access=ALL-UNNAMED"));
    if (hasAny(given, MAIN_MODULE)) {
      flags.add("--enable-native-access=dev.mpirecords");
    }
    flags.addAll(forFinalFields(Runtime.version().feature(), userArguments));
    // More ranks than cores most likely means more machines.
    int ranksHere = Math.min(ranks, cores);
    // The JVM refuses two collectors, and an @file may name one.
    if (!hasAny(given, "-XX:\\+Use\\w+GC|@.*")) {
      flags.add("-XX:+UseParallelGC");
      flags.add("-XX:ParallelGCThreads=" + cores / ranksHere);
    }
    if (!hasAny(given, "-Xm[sx].*|-XX:(Max|Initial)(HeapSize|RAM).*")) {
      double percent = HEAPS_PERCENT_OF_MEMORY / Math.max(ranksHere, 2);
      flags.add(String.format(Locale.ROOT, "-XX:MaxRAMPercentage=%.2f", percent));
      flags.add(String.format(Locale.ROOT, "-XX:InitialRAMPercentage=%.2f", percent / 2));
    }
    return flags;
  }

  /** Generated code sets a final field if no constructor can. JDK 26 warns of that (JEP 500). */
  static List<String> forFinalFields(int jdk, List<String> userArguments) {
    List<String> options = optionsIn(userArguments);
    if (jdk < 26 || hasAny(options, "--illegal-final-field-mutation=.*")) {
      return List.of();
    }
    String module = "ALL-UNNAMED";
    if (hasAny(options, MAIN_MODULE)) {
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
