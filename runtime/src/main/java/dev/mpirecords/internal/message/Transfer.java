package dev.mpirecords.internal.message;

import dev.mpirecords.WireMode;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.memory.ThreadCache;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.trace.Trace;
import dev.mpirecords.type.MpiData;
import org.jspecify.annotations.Nullable;

/**
 * What the two ends of a message share. A blocking call borrows its thread's {@link Outgoing} or
 * {@link Incoming}, so it allocates nothing; a request has its own.
 */
abstract sealed class Transfer extends ThreadCache.Entry permits Outgoing, Incoming {
  /** What MPI sees. */
  final BufferArgument argument = new BufferArgument();

  /** In checked mode, keeps the user's elements apart from the argument, which adds a header. */
  final @Nullable CheckedContent checked = Checks.isOn() ? new CheckedContent(argument) : null;

  final BufferArgument content = checked == null ? argument : checked.content;
  WireMode wire = WireMode.DATATYPE;

  private @Nullable Trace trace;
  private @Nullable Codec<?> tracedType;

  /** Enters the communicator. A blocking call must then {@link #exit}. */
  final void enter(CommunicatorState communicator, String verb) {
    try {
      communicator.enter(verb);
    } catch (RuntimeException | Error e) {
      giveBack();
      throw e;
    }
    wire = communicator.wire();
  }

  final void exit(CommunicatorState communicator) {
    release();
    communicator.exit();
  }

  /** Begins the transfer of a value. */
  final void begin(Codec<?> type) {
    trace = Trace.begin();
    tracedType = trace == null ? null : type;
    if (checked != null) {
      checked.describe(type, wire);
    }
  }

  /** Begins the transfer of memory. */
  final void begin(MpiData data, BufferArgument.Access access) {
    trace = Trace.begin();
    if (checked == null) {
      content.lend(data, access, wire);
    } else {
      checked.lend(data, access, wire);
    }
    tracedType = trace == null ? null : content.lentType();
  }

  final void end(String verb, int peer, long bytes) {
    if (trace != null) {
      trace.end(verb, tracedType, peer, bytes);
    }
  }

  void release() {
    argument.release();
    if (checked != null) {
      content.release();
    }
    trace = null;
    giveBack();
  }
}
