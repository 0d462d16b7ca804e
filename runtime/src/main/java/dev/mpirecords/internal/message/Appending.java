package dev.mpirecords.internal.message;

import dev.mpirecords.MatchedMessage;
import dev.mpirecords.Status;
import dev.mpirecords.WireMode;
import dev.mpirecords.internal.codec.Growable;

/** Receives a message of any length at the end of a growable buffer. */
public final class Appending {
  private Appending() {}

  public static Status receive(Receiver receiver, Growable<?> target, int source, int tag) {
    long before = target.buffer().count();
    long each = target.type().stride(receiver.communicator.wire() == WireMode.DATATYPE);
    Prober prober = new Prober(receiver);
    // Growing may fail, which must leave the message for a later receive.
    target.reserve(before + elementsOf(prober.probe(source, tag), each));
    MatchedMessage message = prober.match(source, tag);
    try {
      return message.receive(target.extend(elementsOf(message.status(), each)));
    } catch (RuntimeException | Error e) {
      target.truncate(before);
      throw e;
    }
  }

  /** The receive reports any bytes that are left over. */
  private static long elementsOf(Status probed, long each) {
    return each == 0 ? 0 : probed.bytes() / each;
  }
}
