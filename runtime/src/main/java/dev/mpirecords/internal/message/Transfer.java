package dev.mpirecords.internal.message;

import dev.mpirecords.WireMode;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.memory.ThreadCache;
import dev.mpirecords.internal.session.Blocker;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.Waiter;
import dev.mpirecords.internal.trace.Trace;
import dev.mpirecords.type.MpiData;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What the two ends of a message share. A blocking call borrows its thread's {@link Outgoing} or
 * {@link Incoming}, so it allocates nothing; a request has its own.
 */
abstract sealed class Transfer extends ThreadCache.Entry implements Blocker
    permits Outgoing, Incoming {
  /** What MPI sees. */
  final BufferArgument argument = new BufferArgument();

  /** In checked mode, keeps the user's elements apart from the argument, which adds a header. */
  final @Nullable CheckedContent checked = Checks.isOn() ? new CheckedContent(argument) : null;

  final BufferArgument content = checked == null ? argument : checked.content;
  WireMode wire = WireMode.DATATYPE;

  private @Nullable Trace trace;

  /** Null if memory is transferred. */
  @Nullable Codec<?> valueType;

  // What a blocking call waits for.
  private @Nullable Waiter waiter;
  private @Nullable CommunicatorState waitsOn;
  private int peer;
  private int tag;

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
    valueType = type;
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
  }

  /** The type of the value, or of the memory's elements. A probe has none. */
  final @Nullable Codec<?> type() {
    Codec<?> type = valueType;
    return type != null ? type : content.lentType();
  }

  /** Begins the wait of a blocking call. */
  final Waiter waitFor(CommunicatorState communicator, int peer, int tag) {
    // Storing a reference costs more than comparing it.
    if (!communicator.equals(waitsOn)) {
      waitsOn = communicator;
    }
    this.peer = peer;
    this.tag = tag;
    if (waiter == null) {
      // Only the thread whose cache this is in ever blocks on it.
      waiter = Waiter.current();
    }
    return waiter.begin(this);
  }

  abstract Call call(CommunicatorState communicator, int peer, int tag);

  @Override
  public final List<Call> calls() {
    return List.of(call(Objects.requireNonNull(waitsOn), peer, tag));
  }

  final void end(String verb, int peer, long bytes) {
    if (trace != null) {
      trace.end(verb, type(), peer, bytes);
    }
  }

  void release() {
    argument.release();
    if (checked != null) {
      content.release();
    }
    trace = null;
    valueType = null;
    giveBack();
  }
}
