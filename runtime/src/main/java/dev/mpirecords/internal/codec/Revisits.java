package dev.mpirecords.internal.codec;

import java.util.IdentityHashMap;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Watches for objects that are written again although their class is not shared. One inside itself
 * is an error. Watching costs time, so only checked mode does it throughout; otherwise it lasts for
 * a while each time that a large encoding has doubled.
 */
public final class Revisits {
  /** A smaller encoding reaches the limit on depth soon enough. */
  static final long LEAST_BYTES = 1 << 20;

  /** Most large values are flatter than this, and are never watched. */
  static final int LEAST_DEPTH = 3;

  /** With fewer, the bytes that are wasted do not matter. */
  private static final int LEAST_REPEATS = 1000;

  /** At most one object is watched for so many bytes. */
  private static final int BYTES_FOR_A_VISIT = 256;

  private static final Set<String> REPORTED = ConcurrentHashMap.newKeySet();

  static boolean checked = Boolean.getBoolean("mpirecords.checked");

  /** By depth; null above the place where watching began. */
  private final @Nullable Object[] holders = new Object[Workspace.MAX_DEPTH + 1];

  private @Nullable IdentityHashMap<Object, Object> seen;
  private long repeats;
  private long visitsLeft;

  public static void check(boolean on) {
    checked = on;
  }

  void watchThroughout() {
    seen = new IdentityHashMap<>();
    visitsLeft = Long.MAX_VALUE;
  }

  void watchFor(long bytes) {
    visitsLeft = Math.max(visitsLeft, bytes / BYTES_FOR_A_VISIT);
  }

  /** Returns false when it has seen enough. */
  @SuppressWarnings("ReferenceEquality")
  boolean visit(Object value, int depth) {
    for (int i = 1; i < depth; i++) {
      if (holders[i] == value) {
        String name = value.getClass().getSimpleName();
        throw new FieldError(
            "leads back to a "
                + name
                + " that holds it. To send this cycle, mark "
                + name
                + " @MpiSerializable(shared = true), or else make the field transient.");
      }
    }
    holders[depth] = value;
    if (seen != null
        && seen.put(value, value) != null
        && ++repeats >= Math.max(LEAST_REPEATS, seen.size())) {
      report(value.getClass(), seen.size());
      seen = null;
    }
    return --visitsLeft > 0;
  }

  private void report(Class<?> javaClass, int distinct) {
    if (REPORTED.add(javaClass.getName())) {
      System.err.print(
          ("mpi-records: a value with %d objects has written %d extra copies of them so far, the last"
                  + " of a %s. Each arrives as an object of its own. To send each once, mark %3$s"
                  + " @MpiSerializable(shared = true).\n")
              .formatted(distinct, repeats, javaClass.getSimpleName()));
    }
  }
}
