package dev.mpirecords.it.support;

import dev.mpirecords.Communicator;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import java.util.OptionalInt;

/** Counts the native handles that the runtime holds. */
public final class Handles {
  private Handles() {}

  /** Collective. A closed communicator is freed by the next split, and this one makes none. */
  public static int settled(Communicator world) {
    var _ = world.split(OptionalInt.empty(), 0);
    return OwnedHandle.liveCount();
  }
}
