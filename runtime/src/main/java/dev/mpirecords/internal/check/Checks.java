package dev.mpirecords.internal.check;

import dev.mpirecords.internal.session.Session;

/** Whether this process is in checked mode. An unchecked job loads no other class from here. */
public final class Checks {
  /**
   * What checked mode puts in front of each point-to-point message. It is fixed so that a probe can
   * subtract it, and small so that short messages stay below the libraries' eager limits.
   */
  public static final int HEADER_BYTES = 768;

  /** How a header starts. The digit is its version. */
  public static final String HEADER_MARK = "mpirchk1";

  /** In strict mode, the sender's source line follows the header. */
  public static final int LINE_BYTES = 128;

  private Checks() {}

  public static boolean isOn() {
    return Session.settings().checked();
  }

  /** In strict mode, every rank of the job is known to be in it. */
  public static boolean isStrict() {
    return Session.settings().strict();
  }

  /** Where a checked message's elements start. */
  public static int prefixBytes() {
    return isStrict() ? HEADER_BYTES + LINE_BYTES : HEADER_BYTES;
  }

  /** The user's part of a point-to-point message of this size. */
  public static long payload(long bytes) {
    return isOn() ? Math.max(0, bytes - prefixBytes()) : bytes;
  }
}
