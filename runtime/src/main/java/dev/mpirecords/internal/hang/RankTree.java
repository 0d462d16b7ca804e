package dev.mpirecords.internal.hang;

import dev.mpirecords.error.MpiException;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.Elements;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.ffi.call.RequestCalls;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.request.Waiting;
import dev.mpirecords.internal.session.CommunicatorState;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;

/**
 * The detectors' own messages: news goes up a tree to rank 0, and its questions come down. A rank
 * has at most five neighbours and passes on a bounded amount in each tick, so its traffic does not
 * grow with the job. While no rank waits for long there is none. One thread uses this at a time.
 */
final class RankTree {
  private static final int FAN_OUT = 4;
  private static final int NEWS_PER_TICK = 64;
  private static final int NEWS = 0;
  private static final int ROUND = 1;
  private static final int GOODBYE = 2;
  private static final long NAP_NANOS = 200_000;

  private static final ObjectInputFilter OURS_ONLY =
      ObjectInputFilter.Config.createFilter("dev.mpirecords.internal.**;java.base/*;!*");

  private record Batch(List<News> news) implements Serializable {}

  private record Sending(long request, Staging bytes) {}

  /** Freed with all other handles when MPI finishes. */
  private final long communicator;

  private final int rank;
  private final List<Integer> children;
  private final Envelope seen = new Envelope();
  private final List<Sending> sending = new ArrayList<>();

  /** Only a rank's latest news is worth passing on. */
  private final SequencedMap<Integer, News> outbox = new LinkedHashMap<>();

  private int round;
  private int goodbyes;
  private boolean closing;

  /** Collective. */
  RankTree(CommunicatorState world) {
    communicator = CommunicatorCalls.duplicate(world.handle()).value();
    rank = world.rank();
    children =
        IntStream.rangeClosed(
                rank * FAN_OUT + 1, Math.min(rank * FAN_OUT + FAN_OUT, world.size() - 1))
            .boxed()
            .toList();
  }

  private int parent() {
    return (rank - 1) / FAN_OUT;
  }

  void post(News news) {
    outbox.put(news.rank(), news);
  }

  /** The last number that rank 0 has announced. */
  int round() {
    return round;
  }

  void announce(int newRound) {
    round = newRound;
    children.forEach(child -> send(newRound, child, ROUND));
  }

  /** Moves what can be moved. On rank 0, it returns the news that has come. */
  List<News> exchange() {
    receiveAll();
    testSends();
    List<News> due = new ArrayList<>();
    while (!outbox.isEmpty() && (rank == 0 || (sending.isEmpty() && due.size() < NEWS_PER_TICK))) {
      due.add(outbox.pollFirstEntry().getValue());
    }
    if (rank > 0 && !due.isEmpty()) {
      send(new Batch(due), parent(), NEWS);
    }
    return rank == 0 ? due : List.of();
  }

  /** Leaves no message under way. Every rank calls it, once none announces or posts any more. */
  void close() {
    List<Integer> neighbors = new ArrayList<>(children);
    if (rank > 0) {
      neighbors.add(parent());
    }
    closing = true;
    neighbors.forEach(neighbor -> send(0, neighbor, GOODBYE));
    while (goodbyes < neighbors.size() || !sending.isEmpty()) {
      Waiting.nap(NAP_NANOS);
      receiveAll();
      testSends();
    }
  }

  private void testSends() {
    sending.removeIf(
        send -> {
          boolean ended = RequestCalls.test(send.request());
          if (ended) {
            send.bytes().release();
          }
          return ended;
        });
  }

  private void send(Serializable content, int peer, int tag) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(content);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    Staging block = Staging.acquire(bytes.size());
    block.memory().copyFrom(MemorySegment.ofArray(bytes.toByteArray()));
    Elements data = new Elements().set(block.address(), bytes.size(), Predefined.BYTE.handle());
    sending.add(new Sending(MessageCalls.startSend(data, peer, tag, communicator, false), block));
  }

  private void receiveAll() {
    while (MessageCalls.tryProbe(Envelope.ANY_SOURCE, Envelope.ANY_TAG, communicator, seen)) {
      Object content = receive();
      if (seen.tag() == GOODBYE) {
        goodbyes++;
      } else if (content instanceof Batch batch) {
        batch.news().forEach(this::post);
      } else if (!closing) {
        announce((Integer) content);
      }
    }
  }

  private Object receive() {
    Staging block = Staging.acquire(seen.bytes());
    try {
      Elements room = new Elements().set(block.address(), seen.bytes(), Predefined.BYTE.handle());
      MessageCalls.receive(room, seen.source(), seen.tag(), communicator);
      byte[] bytes = block.memory().asSlice(0, seen.bytes()).toArray(ValueLayout.JAVA_BYTE);
      ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes));
      in.setObjectInputFilter(OURS_ONLY);
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new MpiException(
          "Strict mode cannot read what another rank sent. Use one version of mpi-records on all.",
          e);
    } finally {
      block.release();
    }
  }
}
