package dev.mpirecords.internal.message;

import dev.mpirecords.WireMode;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.datatype.Placement;
import dev.mpirecords.internal.datatype.StagedRange;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.Elements;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.ffi.call.RequestCalls;
import dev.mpirecords.internal.ffi.quirk.GuardedReceive;
import dev.mpirecords.internal.ffi.quirk.Transport;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.type.MpiData;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * One incoming message, from its match until its bytes are in a {@link BufferArgument}. It works
 * around the faults that {@link Transport} finds. Any message may be received as {@code MPI_PACKED}
 * (MPI 5.0, section 5.2), so where MPI cannot put the bytes in place, they take a detour through
 * staging.
 */
final class Arrival {
  final Envelope envelope = new Envelope();

  private @Nullable Staging detour;
  private boolean started;
  private long request;

  private final Elements target = new Elements();

  /** Waits for a message, which the caller must {@link #receive} while no other thread can. */
  void match(int source, int tag, long communicator) {
    if (Transport.mrecvAcknowledges()) {
      MessageCalls.match(source, tag, communicator, envelope);
    } else {
      MessageCalls.probe(source, tag, communicator, envelope);
    }
  }

  /** Like {@link #match}, but does not wait. */
  boolean tryMatch(int source, int tag, long communicator) {
    return Transport.mrecvAcknowledges()
        ? MessageCalls.tryMatch(source, tag, communicator, envelope)
        : MessageCalls.tryProbe(source, tag, communicator, envelope);
  }

  /** Keeps the matched message from every other receive, so that it can be taken later. */
  void hold(long communicator) {
    if (!Transport.mrecvAcknowledges()) {
      aimAtDetour();
      request = MessageCalls.startReceive(target, envelope.source(), envelope.tag(), communicator);
      started = true;
    }
  }

  /** Moves the message that another arrival holds to this one. */
  void takeOver(Arrival other) {
    envelope.copyFrom(other.envelope);
    detour = other.detour;
    started = other.started;
    request = other.request;
    other.detour = null;
  }

  /**
   * Chooses where MPI puts the message, for which the argument has room.
   *
   * @param packed whether an argument with no gaps should be filled as {@code MPI_PACKED}
   */
  void aimAt(BufferArgument argument, boolean packed) {
    if (started) {
      return;
    }
    if (!packed && Transport.mrecvUnpacks()) {
      target.set(argument.address(), argument.count(), argument.datatype());
    } else if (argument.isContiguous()) {
      target.set(argument.address(), envelope.bytes(), Predefined.PACKED.handle());
    } else {
      aimAtDetour();
    }
  }

  private void aimAtDetour() {
    if (detour == null) {
      detour = Staging.acquire(envelope.bytes());
    }
    target.set(detour.address(), envelope.bytes(), Predefined.PACKED.handle());
  }

  /** Receives a message that was matched but not held, blocking inside MPI. */
  void receive(long communicator) {
    if (Transport.mrecvAcknowledges()) {
      MessageCalls.receiveMatched(target, envelope.message());
    } else {
      MessageCalls.receive(target, envelope.source(), envelope.tag(), communicator);
    }
  }

  /** Receives a short message with no probe, blocking inside MPI. */
  void receiveShort(long address, int source, int tag, long communicator) {
    target.set(address, 1, GuardedReceive.shortRoom());
    MessageCalls.receive(target, source, tag, communicator, envelope);
  }

  /** Starts receiving a held message. */
  void start() {
    if (!started) {
      request = MessageCalls.startReceiveMatched(target, envelope.message());
      started = true;
    }
  }

  /** Whether a started receive is complete. It must not be asked again after that. */
  boolean test() {
    return RequestCalls.test(request);
  }

  /** Posts a receive with no probe, which a longer message cannot overrun. Returns the request. */
  long postGuarded(long bytes, int source, int tag, long communicator) {
    Staging block = Staging.acquire(bytes + GuardedReceive.SPARE_BYTES);
    detour = block;
    return GuardedReceive.start(block.address(), bytes, source, tag, communicator);
  }

  /** Holds the message, unless MPI has put it straight into the argument. */
  @Nullable Staging detour() {
    return detour;
  }

  /** Brings the elements that arrived to the argument's lent memory, or else to its staging. */
  void deliver(BufferArgument argument, long elements, WireMode wire) {
    if (detour == null) {
      StagedRange.WRITE_BACK.copy(argument, 0, elements);
      return;
    }
    MpiData lent = argument.lentData();
    if (lent != null) {
      Placement.of(lent, wire).scatter(detour.memory(), 0, elements);
    } else {
      MemorySegment.copy(detour.memory(), 0, argument.staged(), 0, envelope.bytes());
    }
  }

  void release() {
    started = false;
    if (detour != null) {
      detour.release();
      detour = null;
    }
  }
}
