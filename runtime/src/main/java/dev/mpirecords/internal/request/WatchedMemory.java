package dev.mpirecords.internal.request;

import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.datatype.Placement;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.Session;
import dev.mpirecords.internal.trace.CallSite;
import dev.mpirecords.type.MpiData;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Strict mode's check that memory stays the same while a call has it. */
public final class WatchedMemory {
  private static final int SLICE_BYTES = 1 << 30;

  private final Placement covered;
  private final long checksum;

  private WatchedMemory(MpiData data) {
    // Padding may change freely.
    covered = Placement.of(data, WireMode.DATATYPE);
    checksum = checksum();
  }

  /** Null outside strict mode, or with no data. Call it inside the gate. */
  public static @Nullable WatchedMemory of(@Nullable MpiData data) {
    return data != null && Session.settings().strict() ? new WatchedMemory(data) : null;
  }

  private long checksum() {
    long bytes = covered.count() * covered.elementBytes();
    Staging copy = Staging.acquire(bytes);
    try {
      covered.gather(copy.memory(), 0);
      CRC32C sum = new CRC32C();
      for (long at = 0; at < bytes; at += SLICE_BYTES) {
        sum.update(copy.memory().asSlice(at, Math.min(SLICE_BYTES, bytes - at)).asByteBuffer());
      }
      return sum.getValue();
    } finally {
      copy.release();
    }
  }

  public void requireUnchanged(Call call, CallSite start) {
    if (hasChanged()) {
      throw new MpiUsageException(
          "rank %d changed the %s while %s%s was sending it. Change a buffer only after its send has ended, or send a copy."
              .formatted(Lifecycle.worldRank(), covered.buffer(), call, start.at()));
    }
  }

  /** The failure of a receive whose memory {@link #hasChanged} before the data was put there. */
  MpiUsageException writtenEarly(Call call, CallSite start) {
    return new MpiUsageException(
        "On rank %d, the program or another receive changed the %s while %s%s was to fill it. Await a request before you use its buffer, and give each its own."
            .formatted(Lifecycle.worldRank(), covered.buffer(), call, start.at()));
  }

  boolean hasChanged() {
    try {
      covered.buffer().requireOpen();
      return checksum() != checksum;
    } catch (MpiUsageException | IllegalStateException | WrongThreadException unreadable) {
      // It has been closed since, or belongs to another thread.
      return false;
    }
  }
}
