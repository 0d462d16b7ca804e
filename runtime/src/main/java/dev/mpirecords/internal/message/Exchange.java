package dev.mpirecords.internal.message;

import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Overlay;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.datatype.Placement;
import dev.mpirecords.internal.request.OpenArenas;
import dev.mpirecords.type.MpiData;
import java.util.Objects;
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
    BufferArgument.Access access =
        overlap(sendData, receiveData)
            ? BufferArgument.Access.SNAPSHOT
            : BufferArgument.Access.READ;
    return OpenArenas.resultDuring(
        sendData,
        () ->
            during(
                sender.start(sendData, access, destination, sendTag, false),
                () -> receiver.receive(receiveData, source, receiveTag)));
  }

  /** For overlays this errs towards yes: interleaved columns count as overlapping. */
  private static boolean overlap(MpiData first, MpiData second) {
    return span(first).overlaps(span(second));
  }

  private static Buffer<?> span(MpiData data) {
    return switch (Objects.requireNonNull(data, "data")) {
      case Buffer<?> buffer -> buffer;
      case Placement placement -> placement.span();
      case Overlay overlay -> overlay.buffer();
    };
  }

  private static <R> R during(Request<?> send, Supplier<R> receive) {
    try {
      return receive.get();
    } finally {
      send.await();
    }
  }
}
