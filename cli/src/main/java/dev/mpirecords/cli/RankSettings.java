package dev.mpirecords.cli;

import dev.mpirecords.internal.launch.Jobs;
import dev.mpirecords.internal.launch.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code mpirecords.*} settings of a job. They travel as options of java, since not every
 * launcher carries the environment to other machines.
 */
final class RankSettings {
  private static final String OPTION = "-Dmpirecords.";
  private static final String VARIABLE = "MPIRECORDS_";
  private static final Pattern VARIABLE_NAME = Pattern.compile(VARIABLE + "\\w+");

  private final Map<String, String> values = new TreeMap<>();

  /**
   * From this process's variables, its properties and then these options, of which the last wins.
   */
  RankSettings(List<String> javaOptions) {
    System.getenv()
        .forEach(
            (name, value) -> {
              if (name.startsWith(VARIABLE)) {
                String rest = name.substring(VARIABLE.length());
                put(rest.toLowerCase(Locale.ROOT).replace('_', '.'), value);
              }
            });
    for (String option :
        Stream.concat(Jobs.forwardedSettings().stream(), javaOptions.stream()).toList()) {
      if (option.startsWith(OPTION) && option.contains("=")) {
        String[] parts = option.substring(OPTION.length()).split("=", 2);
        put(parts[0], parts[1]);
      }
    }
  }

  /** A blank value counts as unset. */
  void put(String name, String value) {
    if (!value.isBlank()) {
      values.put(name, value.strip());
    }
  }

  @Nullable String get(String name) {
    return values.get(name);
  }

  /**
   * Keeps ranks from taking a setting from their own machine's login scripts. Variables that the
   * launcher is told to hand to all ranks still count.
   */
  void ignoreOtherVariables(List<String> launcherOptions) {
    String handedOn =
        Stream.concat(launcherOptions.stream(), System.getenv().values().stream())
            .flatMap(text -> VARIABLE_NAME.matcher(text).results())
            .map(MatchResult::group)
            .distinct()
            .collect(Collectors.joining(","));
    values.put(Setting.VARIABLES, handedOn.isEmpty() ? "none" : handedOn);
  }

  /** The arguments of java, with these settings before them. */
  List<String> addedTo(List<String> javaArguments) {
    List<String> arguments = new ArrayList<>();
    List<String> options = JvmFlags.optionsIn(javaArguments);
    values.forEach((name, value) -> arguments.add(OPTION + name + "=" + value));
    arguments.removeAll(options);
    // A blank one would send each rank to its own environment.
    options.stream()
        .filter(option -> !option.matches(Pattern.quote(OPTION) + "[^=]*=?\\s*"))
        .forEach(arguments::add);
    arguments.addAll(javaArguments.subList(options.size(), javaArguments.size()));
    return arguments;
  }
}
