package dev.mpirecords.internal.ffi.quirk;

import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.CollectiveCalls;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.Elements;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.ffi.call.Neighborhood;
import dev.mpirecords.internal.ffi.call.Operand;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.ffi.call.RequestCalls;
import dev.mpirecords.internal.ffi.call.TypeQueries;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One neighbour collective as a message along each edge: {@link Quirk#NO_NEIGHBOR_COLLECTIVES}.
 *
 * <p>The messages go through a duplicate of the topology's communicator, where no user's receive
 * can meet them. Every call posts all of them at once, empty ones too, so MPI's ordering rule keeps
 * calls apart, and a graph's doubled edges in order. On a grid the tag is the sender's side, since
 * one peer may be the neighbour on both.
 */
public final class NeighborMessages {
  /** The handle of each topology's duplicate, by the topology's own. */
  private static final Map<Long, Long> DUPLICATES = new ConcurrentHashMap<>();

  /** Asked on first need, since the library must be loaded. */
  private static final class Lack {
    static final boolean FOUND = !CollectiveCalls.hasNeighborCollectives();
  }

  private final Neighborhood neighbors;
  private final boolean sendsToEach;
  private final Elements block = new Elements();
  private final long[] requests;
  private int started;
  private int finished;
  private @Nullable Throwable failure;

  NeighborMessages(Neighborhood neighbors, boolean sendsToEach) {
    this.neighbors = neighbors;
    this.sendsToEach = sendsToEach;
    requests = new long[neighbors.sources.length + neighbors.destinations.length];
  }

  static boolean areNeeded() {
    return Lack.FOUND;
  }

  /**
   * Gives a new grid or graph its duplicate, if that is needed. It is collective and blocks, so it
   * cannot wait for the first exchange, which may be an async one.
   */
  public static Optional<OwnedHandle> equip(Optional<OwnedHandle> made) {
    if (made.isPresent() && areNeeded()) {
      long topology = made.get().value();
      OwnedHandle duplicate = CommunicatorCalls.duplicate(topology);
      DUPLICATES.put(topology, duplicate.value());
      made.get()
          .beforeFreeing(
              () -> {
                DUPLICATES.remove(topology);
                duplicate.close();
              });
    }
    return made;
  }

  /** Makes and equips a graph. It avoids {@link Quirk#DEGREE_IS_LIMITED} by naming a peer once. */
  public static Optional<OwnedHandle> graph(long parent, Neighborhood edges) {
    Neighborhood named =
        areNeeded()
            ? Neighborhood.ofGraph(distinct(edges.sources), distinct(edges.destinations))
            : edges;
    return equip(CommunicatorCalls.graph(parent, named));
  }

  private static int[] distinct(int[] ranks) {
    return Arrays.stream(ranks).distinct().toArray();
  }

  /** Blocks, or with {@code async} leaves the rest to {@link #advance}. Returns a null request. */
  long invoke(Operand send, Operand receive, long topology, boolean async) {
    long duplicate = Objects.requireNonNull(DUPLICATES.get(topology));
    post(receive, false, duplicate);
    post(send, true, duplicate);
    if (!async) {
      finish(true);
    }
    return Predefined.REQUEST_NULL.handle();
  }

  private void post(Operand data, boolean sending, long communicator) {
    int[] peers = sending ? neighbors.destinations : neighbors.sources;
    for (int slot = 0; slot < peers.length; slot++) {
      if (peers[slot] == Envelope.PROC_NULL) {
        continue;
      }
      int index = sending && !sendsToEach ? 0 : slot;
      int tag = !neighbors.isGrid ? 0 : sending ? slot : slot ^ 1;
      try {
        long offset = data.offsetOf(index) * TypeQueries.extent(data.datatype());
        block.set(data.address() + offset, data.countOf(index), data.datatype());
        requests[started] =
            sending
                ? MessageCalls.startSend(block, peers[slot], tag, communicator, false)
                : MessageCalls.startReceive(block, peers[slot], tag, communicator);
        started++;
      } catch (RuntimeException | Error e) {
        note(e);
      }
    }
  }

  /** Whether all messages are done. */
  boolean advance() {
    return finish(false);
  }

  /** Throws only once all are done, since until then MPI uses memory that the caller would free. */
  private boolean finish(boolean blocking) {
    for (; finished < started; finished++) {
      try {
        if (blocking) {
          RequestCalls.await(requests[finished]);
        } else if (!RequestCalls.test(requests[finished])) {
          return false;
        }
      } catch (RuntimeException | Error e) {
        note(e);
      }
    }
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw (RuntimeException) failure;
    }
    return true;
  }

  private void note(Throwable problem) {
    if (failure == null) {
      failure = problem;
    }
  }
}
