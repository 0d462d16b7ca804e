package dev.mpirecords;

import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.internal.launch.Setting;
import dev.mpirecords.internal.session.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Settings given in code. One that is left out comes from its system property, such as {@code
 * mpirecords.wire}, or else from the environment, such as {@code MPIRECORDS_WIRE}. Immutable.
 */
public final class MpiSettings {
  private enum Checking {
    TRUE,
    FALSE,
    STRICT
  }

  private final Map<String, String> given;

  private MpiSettings(Map<String, String> given) {
    this.given = given;
  }

  /** {@return settings that leave everything to properties, the environment and the defaults} */
  public static MpiSettings defaults() {
    return new MpiSettings(Map.of());
  }

  /**
   * Sets {@code mpirecords.wire}.
   *
   * @param mode how structs look to MPI
   * @return changed settings
   */
  public MpiSettings withWire(WireMode mode) {
    return with("wire", mode.name());
  }

  /**
   * Sets {@code mpirecords.threads}.
   *
   * @param level which threads will call MPI
   * @return changed settings
   */
  public MpiSettings withThreads(ThreadLevel level) {
    return with("threads", level.name());
  }

  /**
   * Sets {@code mpirecords.library}.
   *
   * @param library the shared library to load instead of the launcher's own
   * @return changed settings
   */
  public MpiSettings withLibrary(Path library) {
    return with("library", library.toString());
  }

  /**
   * Sets {@code mpirecords.abi}.
   *
   * @param abi {@code openmpi}, {@code mpich}, {@code msmpi} or {@code standard}
   * @return changed settings
   */
  public MpiSettings withAbi(String abi) {
    return with("abi", abi);
  }

  /**
   * Sets {@code mpirecords.checked}.
   *
   * @param checked whether every message carries its type for the receiver to check, which needs
   *     every rank to be Java with this setting
   * @return changed settings
   */
  public MpiSettings withChecked(boolean checked) {
    return with("checked", String.valueOf(checked));
  }

  /**
   * Sets {@code mpirecords.checked=strict}. That is checked mode in which sends are synchronous,
   * and ranks that wait for each other end the job with a report. Every rank must be Java with this
   * setting. A later {@link #withChecked} replaces it.
   *
   * @return changed settings
   */
  public MpiSettings withStrict() {
    return with("checked", Checking.STRICT.name());
  }

  /**
   * Sets {@code mpirecords.watchdog}.
   *
   * @param patience how long a thread waits in a call before its rank prints what for; zero turns
   *     the watchdog off
   * @return changed settings
   */
  public MpiSettings withWatchdog(Duration patience) {
    return with("watchdog", patience.toString());
  }

  private MpiSettings with(String name, String value) {
    Map<String, String> changed = new HashMap<>(given);
    changed.put(name, value);
    return new MpiSettings(changed);
  }

  Settings resolve() {
    String abi = text("abi");
    Checking checking = choice("checked", Checking.FALSE);
    return new Settings(
        choice("wire", WireMode.DATATYPE),
        choice("threads", ThreadLevel.MULTIPLE),
        checking != Checking.FALSE,
        checking == Checking.STRICT,
        Setting.duration("watchdog", text("watchdog")),
        text("library"),
        abi == null ? null : abi.toLowerCase(Locale.ROOT));
  }

  private @Nullable String text(String name) {
    String value = given.get(name);
    return value == null || value.isBlank() ? Setting.text(name) : value.strip();
  }

  private <E extends Enum<E>> E choice(String name, E standard) {
    String value = text(name);
    if (value == null) {
      return standard;
    }
    E[] choices = standard.getDeclaringClass().getEnumConstants();
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(value)) {
        return choice;
      }
    }
    throw new MpiSetupException(
        "mpirecords.%s (or %s) is \"%s\". Use one of %s."
            .formatted(
                name,
                Setting.variable(name),
                value,
                Arrays.toString(choices).toLowerCase(Locale.ROOT)));
  }
}
