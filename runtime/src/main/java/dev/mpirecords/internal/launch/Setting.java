package dev.mpirecords.internal.launch;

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

  public static String variable(String name) {
    return "MPIRECORDS_".concat(name.toUpperCase(Locale.ROOT));
  }
}
