package dev.mpirecords.cli;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the options of a java command. */
final class JvmFlags {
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
      String file = option.replaceFirst("^(@|-XX:VMOptionsFile=)", "");
      if (!file.equals(option) && Files.isRegularFile(Path.of(file))) {
        byte[] bytes = Files.readAllBytes(Path.of(file));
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
}
