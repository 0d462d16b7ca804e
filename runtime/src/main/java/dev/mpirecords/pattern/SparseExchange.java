package dev.mpirecords.pattern;

import dev.mpirecords.MatchedMessage;
import dev.mpirecords.Request;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The non-blocking consensus of Hoefler, Siebert and Lumsdaine. A synchronous send ends only once
 * it is matched, so when every rank has entered the barrier after its sends, no message is under
 * way.
 */
final class SparseExchange {
  private SparseExchange() {}

  static <T extends @Nullable Object> SortedMap<Integer, T> run(
      Pact pact, MpiType<T> type, Map<Integer, ? extends T> byDestination) {
    Queue<Request<?>> sends = new ArrayDeque<>();
    pact.attempt(
        () -> {
          Pact.requireGiven(type, "type");
          Pact.requireGiven(byDestination, "byDestination");
          byDestination.forEach(
              (destination, value) ->
                  sends.add(
                      pact.ranks.sendSynchronousAsync(
                          type, value, pact.requireRank(destination, "a destination"), 0)));
        });
    SortedMap<Integer, T> received = new TreeMap<>();
    Inbox inbox = new Inbox(pact.ranks);
    Request<?> barrier = null;
    while (barrier == null || !barrier.test()) {
      Optional<MatchedMessage> message = inbox.poll();
      if (message.isPresent()) {
        pact.attempt(() -> accept(message.get(), type, received));
      } else if (!sends.isEmpty() && sends.element().test()) {
        pact.attempt(sends.remove()::await);
      } else if (sends.isEmpty() && barrier == null) {
        barrier = pact.ranks.barrierAsync();
      } else {
        inbox.pause();
      }
    }
    pact.attempt(barrier::await);
    // This also keeps the next round's messages from a rank that is still polling.
    pact.settle();
    return received;
  }

  private static <T extends @Nullable Object> void accept(
      MatchedMessage message, @Nullable MpiType<T> type, Map<Integer, T> received) {
    if (type == null) {
      // The sender waits until it has been dropped.
      message.receive(MpiBuffer.of(new byte[0]));
    } else {
      received.put(message.status().source(), message.receive(type));
    }
  }
}
