package dev.mpirecords.internal.message;

import dev.mpirecords.MatchedMessage;
import dev.mpirecords.Status;
import dev.mpirecords.ffi.Envelope;
import dev.mpirecords.ffi.MessageCalls;
import dev.mpirecords.internal.message.ProbingOperation.Goal;
import dev.mpirecords.internal.session.Channel;
import java.util.Optional;

/** Probes, which never report a message that a pending receive is owed. */
public final class Prober {
  private final Receiver receiver;
  private final Channel channel;

  public Prober(Receiver receiver) {
    this.receiver = receiver;
    channel = receiver.channel;
  }

  public Status probe(int source, int tag) {
    return ReceivedStatus.probed(await(Goal.PEEK, source, tag));
  }

  public Optional<Status> tryProbe(int source, int tag) {
    return attempt(Goal.PEEK, source, tag).map(ReceivedStatus::probed);
  }

  public MatchedMessage match(int source, int tag) {
    return new HeldMessage(receiver, await(Goal.MATCH, source, tag));
  }

  public Optional<MatchedMessage> tryMatch(int source, int tag) {
    return attempt(Goal.MATCH, source, tag).map(envelope -> new HeldMessage(receiver, envelope));
  }

  private ProbingOperation<Envelope> queue(Goal goal, int source, int tag) {
    return receiver.queue(goal, _ -> {}, transfer -> transfer.envelope, source, tag);
  }

  private Envelope await(Goal goal, int source, int tag) {
    if (receiver.mustQueue() || source == Envelope.PROC_NULL) {
      return queue(goal, source, tag).await();
    }
    channel.enter("probe");
    try {
      receiver.addressing.checkReceive("MPI_Probe", source, tag);
      Envelope envelope = new Envelope();
      if (goal == Goal.PEEK) {
        MessageCalls.probe(source, tag, channel.handle(), envelope);
      } else {
        MessageCalls.match(source, tag, channel.handle(), envelope);
      }
      return envelope;
    } finally {
      channel.exit();
    }
  }

  private Optional<Envelope> attempt(Goal goal, int source, int tag) {
    channel.enter("tryProbe");
    try {
      receiver.addressing.checkReceive("MPI_Iprobe", source, tag);
      if (!receiver.canPost(source)) {
        ProbingOperation<Envelope> request = queue(goal, source, tag);
        receiver.matcher.matchFor(request);
        return request.cancel() ? Optional.empty() : Optional.of(request.await());
      }
      Envelope envelope = new Envelope();
      boolean found =
          goal == Goal.PEEK
              ? MessageCalls.tryProbe(source, tag, channel.handle(), envelope)
              : MessageCalls.tryMatch(source, tag, channel.handle(), envelope);
      return found ? Optional.of(envelope) : Optional.empty();
    } finally {
      channel.exit();
    }
  }
}
