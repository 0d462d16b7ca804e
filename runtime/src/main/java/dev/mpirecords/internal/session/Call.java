package dev.mpirecords.internal.session;

import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.session.Need.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call that has not ended, as a report shows it. It is made only when somebody asks.
 *
 * @param offers its sends and receives, which can meet another rank's need
 */
public record Call(
    String verb,
    String arguments,
    @Nullable CommunicatorState communicator,
    Need need,
    List<Need> offers) {

  public static Call send(
      CommunicatorState communicator, @Nullable Object type, int destination, int tag) {
    Need need = Need.of(Kind.SEND, communicator, destination, tag);
    String arguments = type + ", destination " + destination + ", tag " + tag;
    return new Call("send", arguments, communicator, need, List.of(need));
  }

  /** With no type, it is a probe. */
  public static Call receive(
      CommunicatorState communicator, @Nullable Object type, int source, int tag) {
    Need need = Need.of(Kind.RECEIVE, communicator, source, tag);
    return new Call(
        type == null ? "probe" : "receive",
        (type == null ? "" : type + ", ") + envelope(source, tag),
        communicator,
        need,
        List.of(need));
  }

  /** The number comes from {@link CommunicatorState#countCollective}. */
  public static Call collective(
      String verb, String arguments, CommunicatorState communicator, long number) {
    Need need = Need.of(Kind.COLLECTIVE, communicator, 0, number);
    return new Call(verb, arguments, communicator, need, List.of());
  }

  /** A call that may be slow, but that no rank can hold up by waiting. */
  public static Call unaided(String verb, String arguments) {
    return new Call(verb, arguments, null, Need.NOTHING, List.of());
  }

  public static String envelope(int source, int tag) {
    return (source == Envelope.ANY_SOURCE ? "any source" : "source " + source)
        + (tag == Envelope.ANY_TAG ? ", any tag" : ", tag " + tag);
  }

  /** The same call, once its data flows or it has a time limit. */
  public Call endingByItself() {
    return new Call(verb, arguments, communicator, Need.NOTHING, offers);
  }

  @Override
  public String toString() {
    return arguments.isEmpty() ? verb : verb + "(" + arguments + ")";
  }
}
