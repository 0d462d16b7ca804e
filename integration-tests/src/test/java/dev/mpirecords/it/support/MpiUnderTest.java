package dev.mpirecords.it.support;

import dev.mpirecords.internal.launch.Family;
import dev.mpirecords.internal.launch.Launcher;
import dev.mpirecords.internal.launch.LauncherChoice;
import dev.mpirecords.internal.launch.Setting;
import java.nio.file.Path;
import java.util.Objects;

/** The MPI and the settings that this run of the tests was given. Works on ranks too. */
public final class MpiUnderTest {
  /** For {@code jvmArgs} of tests with long loops, or about compiled code. See the pom. */
  public static final String OPTIMIZED = "-XX:TieredStopAtLevel=4";

  private MpiUnderTest() {}

  public static Launcher launcher() {
    return LauncherChoice.fromSettings().launcher();
  }

  /** The file that ranks should load. */
  public static Path library() {
    Path own = Objects.requireNonNull(launcher().library(), "the launcher has no library");
    return isStandardAbi() ? own.resolveSibling("libmpi_abi.so.1") : own;
  }

  public static boolean isOpenMpi() {
    return launcher().family() == Family.OPEN_MPI;
  }

  public static boolean isStandardAbi() {
    return "standard".equalsIgnoreCase(Setting.text("abi"));
  }

  public static boolean isBytesMode() {
    return "bytes".equalsIgnoreCase(Setting.text("wire"));
  }

  /** One of shm, ofi, ucx, tcp and ucc. */
  public static String transport() {
    return System.getProperty("mpirecords.test.transport", "shm");
  }

  /** The top folder of the checkout. */
  public static Path projectRoot() {
    return Path.of(System.getProperty("project.root", "..")).toAbsolutePath().normalize();
  }
}
