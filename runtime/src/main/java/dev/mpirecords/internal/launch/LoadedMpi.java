package dev.mpirecords.internal.launch;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How the search ended in this process, for tools that cannot see the native layer. */
public record LoadedMpi(String path, String version, String abi) {
  private static volatile @Nullable LoadedMpi current;

  public static void publish(LoadedMpi loaded) {
    current = loaded;
  }

  public static LoadedMpi current() {
    return Objects.requireNonNull(current, "MPI has not started");
  }

  /** The name and number at the start of {@code MPI_Get_library_version}'s text. */
  public static String titleOf(String version) {
    return version.split("[,\n]", 2)[0].replaceAll("\\s+", " ");
  }
}
