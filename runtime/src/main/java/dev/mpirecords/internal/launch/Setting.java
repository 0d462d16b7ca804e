package dev.mpirecords.internal.launch;

import dev.mpirecords.error.MpiSetupException;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads a setting from its system property, or else from its environment variable. */
public final class Setting {
  private Setting() {}

  /** The value of {@code mpirecords.<name>}, or null if it is missing or blank. */
  public static @Nullable String text(String name) {
    String value = System.getProperty("mpirecords.".concat(name));
    if (value == null || value.isBlank()) {
      value = System.getenv(variable(name));
    }
    return value == null || value.isBlank() ? null : value.strip();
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
    return "MPIRECORDS_".concat(name.toUpperCase(Locale.ROOT));
  }
}
