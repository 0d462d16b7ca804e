package dev.mpirecords.internal.message;

import static dev.mpirecords.internal.message.DirectCalls.NO_SLOT;

import dev.mpirecords.MatchedMessage;
import dev.mpirecords.Status;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.message.ProbingOperation.Goal;
import dev.mpirecords.internal.request.Waiting;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.Waiter;
import java.util.List;
import java.util.Optional;

/** Probes, which never report a message that a pending receive is owed. */
public final class Prober {
  private enum Found {
    MESSAGE,
    NOTHING,
    /** The probe must queue in the matcher. */
    BARRED
  }

  private final Receiver receiver;
  private final CommunicatorState communicator;

  public Prober(Receiver receiver) {
    this.receiver = receiver;
    communicator = receiver.communicator;
  }

  public Status probe(int source, int tag) {
    return await(Goal.PEEK, source, tag).status();
  }

  public Optional<Status> tryProbe(int source, int tag) {
    return attempt(Goal.PEEK, source, tag).map(HeldMessage::status);
  }

  public MatchedMessage match(int source, int tag) {
    return await(Goal.MATCH, source, tag).handedOver();
  }

  public Optional<MatchedMessage> tryMatch(int source, int tag) {
    return attempt(Goal.MATCH, source, tag).map(HeldMessage::handedOver);
  }

  private ProbingOperation<HeldMessage> queue(Goal goal, int source, int tag) {
    HeldMessage message = new HeldMessage(receiver);
    return receiver.queue(
        goal,
        _ -> {},
        transfer -> {
          message.arrival.takeOver(transfer.arrival);
          return message;
        },
        source,
        tag);
  }

  private HeldMessage await(Goal goal, int source, int tag) {
    communicator.enter("probe");
    try (var _ = Waiter.on(() -> List.of(Call.receive(communicator, null, source, tag)))) {
      receiver.addressing.checkReceive("MPI_Probe", source, tag);
      HeldMessage message = new HeldMessage(receiver);
      if (!Waiting.mustPark() && probeDirectly(goal, true, source, tag, message) != Found.BARRED) {
        return message;
      }
    } finally {
      communicator.exit();
    }
    return queue(goal, source, tag).await();
  }

  private Optional<HeldMessage> attempt(Goal goal, int source, int tag) {
    communicator.enter("tryProbe");
    try {
      receiver.addressing.checkReceive("MPI_Iprobe", source, tag);
      HeldMessage message = new HeldMessage(receiver);
      Found found = probeDirectly(goal, false, source, tag, message);
      if (communicator.waitsByPolling()) {
        Waiter.polled(
            () -> List.of(Call.receive(communicator, null, source, tag).endingByItself()),
            found == Found.MESSAGE);
      }
      if (found != Found.BARRED) {
        return found == Found.MESSAGE ? Optional.of(message) : Optional.empty();
      }
      ProbingOperation<HeldMessage> request = queue(goal, source, tag);
      receiver.matcher.matchFor(request);
      return request.cancel() ? Optional.empty() : Optional.of(request.await());
    } finally {
      communicator.exit();
    }
  }

  private Found probeDirectly(Goal goal, boolean waits, int source, int tag, HeldMessage message) {
    int slot = source == Envelope.PROC_NULL ? NO_SLOT : receiver.matcher.enterDirect(source, tag);
    if (slot == NO_SLOT) {
      return Found.BARRED;
    }
    try {
      Arrival arrival = message.arrival;
      boolean found = true;
      if (goal == Goal.PEEK && waits) {
        MessageCalls.probe(source, tag, communicator.handle(), arrival.envelope);
      } else if (goal == Goal.PEEK) {
        found = MessageCalls.tryProbe(source, tag, communicator.handle(), arrival.envelope);
      } else if (waits) {
        arrival.match(source, tag, communicator.handle());
      } else {
        found = arrival.tryMatch(source, tag, communicator.handle());
      }
      if (found && goal == Goal.MATCH) {
        arrival.hold(communicator.handle());
      }
      return found ? Found.MESSAGE : Found.NOTHING;
    } finally {
      receiver.matcher.exitDirect(slot);
    }
  }
}
