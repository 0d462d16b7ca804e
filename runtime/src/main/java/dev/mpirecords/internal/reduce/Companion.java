package dev.mpirecords.internal.reduce;

import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.session.CommunicatorRegistry;
import dev.mpirecords.internal.session.CommunicatorState;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A communicator's private duplicate, whose messages no user's receive can match. */
final class Companion {
  private final CommunicatorState original;
  private volatile @Nullable CommunicatorState kept;

  private Companion(CommunicatorState original) {
    this.original = original;
    original.onClose(this::close);
  }

  /** It may have to be made first, so all ranks must call this within one blocking collective. */
  static void use(CommunicatorState original, String verb, Consumer<CommunicatorState> work) {
    original.part(Companion.class, Companion::new).use(verb, work);
  }

  private void use(String verb, Consumer<CommunicatorState> work) {
    long handle = original.handle();
    CommunicatorState known = kept;
    CommunicatorState used =
        known != null
            ? known
            : CommunicatorRegistry.own(CommunicatorCalls.duplicate(handle), original.wire());
    // Nobody tells us when native code frees its communicator, so a kept duplicate would leak.
    boolean keep =
        original.isOwned()
            || handle == Predefined.COMM_WORLD.handle()
            || handle == Predefined.COMM_SELF.handle();
    kept = keep ? used : null;
    used.enter(verb);
    try {
      work.accept(used);
    } finally {
      used.exit();
      if (!keep) {
        used.close();
      }
    }
  }

  private void close() {
    CommunicatorState duplicate = kept;
    if (duplicate != null) {
      duplicate.close();
    }
  }
}
