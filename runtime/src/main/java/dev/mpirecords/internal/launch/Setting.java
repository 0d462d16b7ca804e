package dev.mpirecords.internal.launch;

import dev.mpirecords.error.MpiSetupException;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a setting from its system property, or else from its environment variable. */
public final class Setting {
  /** The setting with which {@code run} lists the only variables that count on its ranks. */
  public static final String VARIABLES = "variables";

  /** These say where a machine's MPI is, which may differ from one to the next. */
  private static final List<String> OF_THE_MACHINE = List.of("library", "abi", "launcher");

  private Setting() {}

  /** The value of {@code mpirecords.<name>}, or null if it is missing or blank. */
  public static @Nullable String text(String name) {
    String value = System.getProperty("mpirecords.".concat(name));
    if (value == null || value.isBlank()) {
      value = fromEnvironment(name);
    }
    return value == null || value.isBlank() ? null : value.strip();
  }

  private static @Nullable String fromEnvironment(String name) {
    String variable = variable(name);
    String value = System.getenv(variable);
    String allowed = System.getProperty("mpirecords.".concat(VARIABLES));
    if (value == null
        || value.isBlank()
        || allowed == null
        || OF_THE_MACHINE.contains(name)
        || List.of(allowed.split(",", -1)).contains(variable)) {
      return value;
    }
    System.err.println(
        "mpi-records: %s=%s is ignored on this rank, since all ranks must have the same settings. Set it where you call mpi-records run."
            .formatted(variable, value));
    return null;
  }

  /**
   * Reads a time such as {@code 30s}, {@code 5 min} or {@code PT30S}. Null means that it is off.
   */
  public static @Nullable Duration duration(String name, @Nullable String text) {
    String value = text == null ? "off" : text.toLowerCase(Locale.ROOT).replace(" ", "");
    if (value.equals("off") || value.equals("false")) {
      return null;
    }
    try {
      Duration time =
          value.endsWith("ms")
              ? Duration.parse("pt" + value.replace("ms", "s")).dividedBy(1000)
              : Duration.parse(
                  (value.startsWith("p") ? "" : "pt")
                      + value.replace("min", "m").replace("sec", "s")
                      + (value.matches("[\\d.]+") ? "s" : ""));
      if (!time.isNegative()) {
        return time.isZero() ? null : time;
      }
    } catch (DateTimeParseException _) {
      // The message below serves both mistakes.
    }
    throw new MpiSetupException(
        "mpirecords.%s (or %s) is \"%s\". Give a time such as 500ms, 30s, 5min or 1h, or off."
            .formatted(name, variable(name), text));
  }

  public static String variable(String name) {
    return "MPIRECORDS_".concat(name.toUpperCase(Locale.ROOT).replace('.', '_'));
  }
}
