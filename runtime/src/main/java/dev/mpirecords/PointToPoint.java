package dev.mpirecords;

import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Growable;
import dev.mpirecords.internal.codec.Registry;
import dev.mpirecords.internal.message.Appending;
import dev.mpirecords.internal.message.Exchange;
import dev.mpirecords.internal.message.Persistent;
import dev.mpirecords.internal.message.Prober;
import dev.mpirecords.internal.message.Receiver;
import dev.mpirecords.internal.message.Sender;
import dev.mpirecords.type.GrowableBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The verbs of a {@link Communicator} between two ranks (MPI 5.0, chapter 3). */
@SuppressWarnings("exports")
public sealed interface PointToPoint permits Communicator {
  /**
   * Sends a value. Like {@code MPI_Send}, it may wait for the receiver.
   *
   * @param <T> the value's type
   * @param type the value's MPI type
   * @param value what to send
   * @param destination the receiver's rank, or {@link Communicator#PROC_NULL}
   * @param tag a number from 0 to at least 32767
   */
  default <T extends @Nullable Object> void send(
      MpiType<T> type, T value, int destination, int tag) {
    sender().send(Codec.of(type), value, destination, tag, false);
  }

  /**
   * Sends an annotated record under its own type. A record that is also a case of an annotated
   * sealed interface is refused, since the receiver could expect either.
   *
   * @param value what to send
   * @param destination the receiver's rank, or {@link Communicator#PROC_NULL}
   * @param tag a number from 0 to at least 32767
   */
  default void send(Record value, int destination, int tag) {
    send(Registry.typeOfRecord(value), value, destination, tag);
  }

  /**
   * Sends memory, with no copy if it is off the heap.
   *
   * @param data the memory to send
   * @param destination the receiver's rank, or {@link Communicator#PROC_NULL}
   * @param tag a number from 0 to at least 32767
   */
  default void send(MpiData data, int destination, int tag) {
    sender().send(data, destination, tag, false);
  }

  /**
   * Sends a value, and waits until a receive has matched it ({@code MPI_Ssend}).
   *
   * @param <T> the value's type
   * @param type the value's MPI type
   * @param value what to send
   * @param destination the receiver's rank, or {@link Communicator#PROC_NULL}
   * @param tag a number from 0 to at least 32767
   */
  default <T extends @Nullable Object> void sendSynchronous(
      MpiType<T> type, T value, int destination, int tag) {
    sender().send(Codec.of(type), value, destination, tag, true);
  }

  /**
   * Sends memory, and waits until a receive has matched it ({@code MPI_Ssend}).
   *
   * @param data the memory to send
   * @param destination the receiver's rank, or {@link Communicator#PROC_NULL}
   * @param tag a number from 0 to at least 32767
   */
  default void sendSynchronous(MpiData data, int destination, int tag) {
    sender().send(data, destination, tag, true);
  }

  /**
   * Starts sending a value. It is copied at once, so the caller may change it.
   *
   * @param <T> the value's type
   * @param type the value's MPI type
   * @param value what to send
   * @param destination the receiver's rank, or {@link Communicator#PROC_NULL}
   * @param tag a number from 0 to at least 32767
   * @return a request to await
   */
  default <T extends @Nullable Object> Request<@Nullable Void> sendAsync(
      MpiType<T> type, T value, int destination, int tag) {
    return sender().sendAsync(Codec.of(type), value, destination, tag, false);
  }

  /**
   * Starts sending memory, which must not change until the request ends.
   *
   * @param data the memory to send
   * @param destination the receiver's rank, or {@link Communicator#PROC_NULL}
   * @param tag a number from 0 to at least 32767
   * @return a request to await
   */
  default Request<@Nullable Void> sendAsync(MpiData data, int destination, int tag) {
    return sender().sendAsync(data, destination, tag, false);
  }

  /**
   * Starts sending a value, and ends only once a receive has matched it ({@code MPI_Issend}).
   *
   * @param <T> the value's type
   * @param type the value's MPI type
   * @param value what to send; it is copied at once
   * @param destination the receiver's rank, or {@link Communicator#PROC_NULL}
   * @param tag a number from 0 to at least 32767
   * @return a request to await
   */
  default <T extends @Nullable Object> Request<@Nullable Void> sendSynchronousAsync(
      MpiType<T> type, T value, int destination, int tag) {
    return sender().sendAsync(Codec.of(type), value, destination, tag, true);
  }

  /**
   * Starts sending memory, and ends only once a receive has matched it ({@code MPI_Issend}).
   *
   * @param data the memory to send, which must not change until the request ends
   * @param destination the receiver's rank, or {@link Communicator#PROC_NULL}
   * @param tag a number from 0 to at least 32767
   * @return a request to await
   */
  default Request<@Nullable Void> sendSynchronousAsync(MpiData data, int destination, int tag) {
    return sender().sendAsync(data, destination, tag, true);
  }

  /**
   * Receives a value. From {@link Communicator#PROC_NULL}, a list or array of fixed-size values is
   * empty, a {@linkplain MpiType#nullable nullable} type gives null, and other types are refused.
   *
   * @param <T> the value's type
   * @param type the value's MPI type
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return the value
   * @throws dev.mpirecords.error.MpiMismatchException if the message does not fit; it is dropped
   */
  default <T extends @Nullable Object> T receive(MpiType<T> type, int source, int tag) {
    return receiver().receive(Codec.of(type), source, tag);
  }

  /**
   * Receives a value of a class's own type.
   *
   * @param <T> the value's type
   * @param javaClass a class that {@link MpiType#of} knows
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return the value
   */
  default <T> T receive(Class<T> javaClass, int source, int tag) {
    return receive(MpiType.of(javaClass), source, tag);
  }

  /**
   * Receives into memory. A message that does not fit leaves the memory untouched.
   *
   * @param data room for the message, which may be shorter
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return the source, the tag and the number of elements
   * @throws dev.mpirecords.error.MpiMismatchException if the message does not fit; it is dropped
   */
  default Status receive(MpiData data, int source, int tag) {
    return receiver().receive(data, source, tag);
  }

  /**
   * Receives any number of elements, and appends them to a buffer.
   *
   * @param buffer what to append to; if it cannot grow, the message stays for a later receive
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return the source, the tag and the number of new elements
   * @throws dev.mpirecords.error.MpiMismatchException if the message has another type; it is
   *     dropped
   */
  default Status receive(GrowableBuffer<?> buffer, int source, int tag) {
    return Appending.receive(
        receiver(), (Growable<?>) Objects.requireNonNull(buffer, "buffer"), source, tag);
  }

  /**
   * Receives into an existing object, so that a loop allocates nothing: an array or a list of
   * fixed-size values, whose first elements are overwritten, or a fixed-size class with no final
   * field. Mutable elements are reused.
   *
   * @param <T> the value's type
   * @param type the value's MPI type
   * @param target the object to overwrite
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return the source, the tag and the number of elements
   * @throws dev.mpirecords.error.MpiMismatchException if the message does not fit; it is dropped
   */
  default <T> Status receiveInto(MpiType<T> type, T target, int source, int tag) {
    return receiver().receiveInto(Codec.of(type), target, source, tag);
  }

  /**
   * Receives a value with its source and tag.
   *
   * @param <T> the value's type
   * @param type the value's MPI type
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return the message
   */
  default <T extends @Nullable Object> Message<T> receiveMessage(
      MpiType<T> type, int source, int tag) {
    return receiver().receiveMessage(Codec.of(type), source, tag);
  }

  /**
   * Receives a value of a class's own type, with its source and tag.
   *
   * @param <T> the value's type
   * @param javaClass a class that {@link MpiType#of} knows
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return the message
   */
  default <T> Message<T> receiveMessage(Class<T> javaClass, int source, int tag) {
    return receiveMessage(MpiType.of(javaClass), source, tag);
  }

  /**
   * Starts receiving a value. It needs {@link ThreadLevel#MULTIPLE}, since a background thread
   * probes for the message.
   *
   * @param <T> the value's type
   * @param type the value's MPI type
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return a request for the value
   */
  default <T extends @Nullable Object> Request<T> receiveAsync(
      MpiType<T> type, int source, int tag) {
    return receiver().start(Codec.of(type), source, tag);
  }

  /**
   * Starts receiving into memory, which must not be used until the request ends.
   *
   * <p>Memory off the heap goes straight to MPI, with no probe. <b>Open MPI writes a message that
   * is too long past its end</b>, or hangs or crashes, so leave room for the longest message. With
   * heap memory, such a message is an {@link dev.mpirecords.error.MpiMismatchException}.
   *
   * @param data room for the message, which may be shorter
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return a request for the status
   */
  default Request<Status> receiveAsync(MpiData data, int source, int tag) {
    return receiver().start(data, source, tag, null);
  }

  /**
   * Starts receiving a value with its source and tag. It needs {@link ThreadLevel#MULTIPLE}.
   *
   * @param <T> the value's type
   * @param type the value's MPI type
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return a request for the message
   */
  default <T extends @Nullable Object> Request<Message<T>> receiveMessageAsync(
      MpiType<T> type, int source, int tag) {
    return receiver().startMessage(Codec.of(type), source, tag);
  }

  /**
   * Sends one value while receiving another, so a ring of ranks cannot deadlock.
   *
   * @param <S> the sent value's type
   * @param <R> the received value's type
   * @param sendType the sent value's MPI type
   * @param value what to send
   * @param destination the receiver's rank, or {@link Communicator#PROC_NULL}
   * @param sendTag a number from 0 to at least 32767
   * @param receiveType the received value's MPI type
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param receiveTag the message's tag, or {@link Communicator#ANY_TAG}
   * @return the received value
   */
  default <S extends @Nullable Object, R extends @Nullable Object> R sendReceive(
      MpiType<S> sendType,
      S value,
      int destination,
      int sendTag,
      MpiType<R> receiveType,
      int source,
      int receiveTag) {
    return Exchange.values(
        sender(),
        Codec.of(sendType),
        value,
        destination,
        sendTag,
        receiver(),
        Codec.of(receiveType),
        source,
        receiveTag);
  }

  /**
   * Sends memory while receiving into memory, so a ring of ranks cannot deadlock. The two may be
   * the same.
   *
   * @param sendData the memory to send
   * @param destination the receiver's rank, or {@link Communicator#PROC_NULL}
   * @param sendTag a number from 0 to at least 32767
   * @param receiveData room for the message, which may be shorter
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param receiveTag the message's tag, or {@link Communicator#ANY_TAG}
   * @return the received message's status
   */
  default Status sendReceive(
      MpiData sendData,
      int destination,
      int sendTag,
      MpiData receiveData,
      int source,
      int receiveTag) {
    return Exchange.buffers(
        sender(), sendData, destination, sendTag, receiver(), receiveData, source, receiveTag);
  }

  /**
   * Waits for a message without receiving it. If other threads receive too, use {@link
   * #matchProbe}.
   *
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return its source, tag and size
   */
  default Status probe(int source, int tag) {
    return new Prober(receiver()).probe(source, tag);
  }

  /**
   * Looks for a message without waiting for it or receiving it.
   *
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return its source, tag and size, if one has arrived
   */
  default Optional<Status> tryProbe(int source, int tag) {
    return new Prober(receiver()).tryProbe(source, tag);
  }

  /**
   * Waits for a message and sets it aside for the caller ({@code MPI_Mprobe}).
   *
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return the message, which must be received
   */
  default MatchedMessage matchProbe(int source, int tag) {
    return new Prober(receiver()).match(source, tag);
  }

  /**
   * Sets a message aside for the caller if one has arrived ({@code MPI_Improbe}).
   *
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return the message, which must be received
   */
  default Optional<MatchedMessage> tryMatchProbe(int source, int tag) {
    return new Prober(receiver()).tryMatch(source, tag);
  }

  /**
   * Sets up a send to start many times. Each round sends what the memory holds then.
   *
   * @param data the memory to send
   * @param destination the receiver's rank, or {@link Communicator#PROC_NULL}
   * @param tag a number from 0 to at least 32767
   * @return a request that the caller must close
   */
  default PersistentRequest<@Nullable Void> persistentSend(MpiData data, int destination, int tag) {
    return Persistent.send(sender(), data, destination, tag);
  }

  /**
   * Sets up a receive to start many times. It has the hazard of {@link #receiveAsync(MpiData, int,
   * int)}.
   *
   * @param data room for the message, which may be shorter
   * @param source the sender's rank, {@link Communicator#ANY_SOURCE} or {@link
   *     Communicator#PROC_NULL}
   * @param tag the message's tag, or {@link Communicator#ANY_TAG}
   * @return a request that the caller must close
   */
  default PersistentRequest<Status> persistentReceive(MpiData data, int source, int tag) {
    return Persistent.receive(receiver(), data, source, tag);
  }

  private Sender sender() {
    return ((Communicator) this).sender;
  }

  private Receiver receiver() {
    return ((Communicator) this).receiver;
  }
}
