package dev.mpirecords.internal.message;

import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.internal.wire.Parcel;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.codec.Codec;
import dev.mpirecords.type.memory.Buffer;
import java.util.function.Supplier;

/** A send and a receive at once. It is not {@code MPI_Sendrecv}, which could not probe first. */
public final class Exchange {
  private Exchange() {}

  public static <S, R> R values(
      Sender sender,
      Codec<S> sendType,
      S value,
      int destination,
      int sendTag,
      Receiver receiver,
      Codec<R> receiveType,
      int source,
      int receiveTag) {
    receiver.check(receiveType, source, receiveTag);
    return during(
        sender.start(sendType, value, destination, sendTag, false),
        () -> receiver.receive(receiveType, source, receiveTag));
  }

  public static Status buffers(
      Sender sender,
      MpiData sendData,
      int destination,
      int sendTag,
      Receiver receiver,
      MpiData receiveData,
      int source,
      int receiveTag) {
    receiver.check(receiveData, source, receiveTag);
    Parcel.Access access =
        overlap(sendData, receiveData) ? Parcel.Access.SNAPSHOT : Parcel.Access.READ;
    return during(
        sender.start(sendData, access, destination, sendTag, false),
        () -> receiver.receive(receiveData, source, receiveTag));
  }

  private static boolean overlap(MpiData first, MpiData second) {
    return first.equals(second)
        || (first instanceof MpiBuffer<?> a
            && second instanceof MpiBuffer<?> b
            && Buffer.of(a).overlaps(Buffer.of(b)));
  }

  private static <R> R during(Request<?> send, Supplier<R> receive) {
    try {
      return receive.get();
    } finally {
      send.await();
    }
  }
}
