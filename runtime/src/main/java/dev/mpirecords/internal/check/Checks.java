package dev.mpirecords.internal.check;

/** Whether this process is in checked mode. An unchecked job loads no other class from here. */
public final class Checks {
  /**
   * What checked mode puts in front of each point-to-point message. It is fixed so that a probe can
   * subtract it, and small so that short messages stay below the libraries' eager limits.
   */
  public static final int HEADER_BYTES = 768;

  // Published by the opening of the gate.
  private static boolean on;

  private Checks() {}

  /** Chooses the mode, once, before MPI starts. */
  public static void use(boolean checked) {
    on = checked;
  }

  public static boolean isOn() {
    return on;
  }

  /** The user's part of a point-to-point message of this size. */
  public static long payload(long bytes) {
    return on ? Math.max(0, bytes - HEADER_BYTES) : bytes;
  }
}
