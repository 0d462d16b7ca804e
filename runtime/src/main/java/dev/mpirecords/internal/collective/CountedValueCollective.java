package dev.mpirecords.internal.collective;

import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.check.CollectiveCheck;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.Movement;
import dev.mpirecords.internal.ffi.call.Operand;
import org.jspecify.annotations.Nullable;

/**
 * Moves values whose size only the sender knows, in two MPI calls: the counts, then the bytes. A
 * rank that refuses its input takes part all the same and sends the reason, so nobody waits.
 */
final class CountedValueCollective<T, R> extends ValueCollective<T, R> {
  private final Bundle outgoing = new Bundle();
  private final Bundle incoming = new Bundle();
  private @Nullable RuntimeException ownRefusal;

  CountedValueCollective(Arguments<T, R> arguments) {
    super(arguments);
  }

  @Override
  protected void prepare() {
    if (isAsync()) {
      throw refusal(
          "the size of a %s must be sent first, so there is no single call to start. Use the blocking verb, a fixed-size type or buffers.",
          type());
    }
    incoming.open(receivedBlocks());
    outgoing.open(sentBlocks());
    if (sends()) {
      try {
        outgoing.store(framing, outgoing());
      } catch (RuntimeException e) {
        if (Checks.isOn()) {
          // Then every rank hears of it, not only those that receive from this one.
          throw e;
        }
        ownRefusal = e;
        outgoing.storeRefusal(e.toString());
      }
    }
  }

  @Override
  protected long communicate(boolean async) {
    Operand sent = movement == Movement.BROADCAST ? call.receive : call.send;
    if (sends()) {
      sent.set(outgoing.headersAddress(), Bundle.HEADER_LONGS, Predefined.INT64_T.handle());
    }
    if (receives()) {
      call.receive.set(incoming.headersAddress(), Bundle.HEADER_LONGS, Predefined.INT64_T.handle());
    }
    prepareCall(false);
    move();
    markMidway();
    try {
      describePayloads(sent);
    } catch (RuntimeException e) {
      failMidway(e);
      throw e;
    }
    move();
    return NO_REQUEST;
  }

  private void describePayloads(Operand sent) {
    if (sends()) {
      outgoing.describe(sent, movement.sendsToEach());
    }
    if (receives()) {
      incoming.reserve();
      incoming.describe(call.receive, movement.receivesFromEach());
    }
    prepareCall(true);
  }

  private void move() {
    call.invoke(communicator.handle(), false);
    call.release();
  }

  @Override
  protected R result() {
    if (ownRefusal != null) {
      throw ownRefusal;
    }
    for (int block = 0; block < receivedBlocks(); block++) {
      String reason = incoming.refusal(block);
      if (reason != null) {
        throw CollectiveCheck.refusedElsewhere(verb(), communicator.rank(), source(block), reason);
      }
    }
    return super.result();
  }

  @Override
  T load(int block) {
    long each = framing.element().stride(true);
    if (incoming.elements(block) * each != incoming.bytes(block)) {
      throw new MpiMismatchException(
          "%s on rank %d received %d elements in %d bytes from rank %d, but an element of a %s is %d bytes. The sender used another type or another version of it; Communicator.verify compares them."
              .formatted(
                  verb(),
                  communicator.rank(),
                  incoming.elements(block),
                  incoming.bytes(block),
                  source(block),
                  type(),
                  each));
    }
    return incoming.load(framing, block);
  }

  @Override
  protected void release() {
    super.release();
    outgoing.release();
    incoming.release();
  }
}
