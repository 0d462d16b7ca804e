package dev.mpirecords.internal.check;

import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Framing;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.ffi.call.RequestCalls;
import dev.mpirecords.internal.request.Waiting;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Checked mode's part in one collective. Every rank learns what each sends and receives, or why it
 * refused its input, so all come to the same verdict.
 */
public final class CollectiveCheck implements AutoCloseable {
  /** A block is two headers and then this flag, for a value whose count travels first. */
  private static final int COUNTED = 2 * Checks.HEADER_BYTES;

  /** In place of the flag: the block is not two headers, but the reason for a refusal. */
  private static final byte REFUSED = 2;

  /** How long a non-blocking collective that is known to be mismatched may take to end. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

  private static final Queue<Object> ABANDONED = new ConcurrentLinkedQueue<>();

  private final CommunicatorState communicator;
  private final String verb;
  private final ByteExchange exchange;

  private long request;
  private boolean arrived;
  private long arrivedAt;
  private @Nullable MpiException verdict;
  private boolean abandoned;

  /**
   * Describes a prepared collective. Its arguments say more than its type if they hold overlays.
   */
  public CollectiveCheck(
      CommunicatorState communicator,
      String verb,
      @Nullable MpiType<?> type,
      BufferArgument send,
      BufferArgument receive) {
    this.communicator = communicator;
    this.verb = verb;
    // Where the verb has no type, any will do that all ranks give.
    Codec<?> codec = type != null ? Codec.of(type) : Codec.of(MpiType.INT);
    MpiData sent = send.lentData();
    MpiData received = receive.lentData();
    byte[] block = new byte[COUNTED + 1];
    MemorySegment memory = MemorySegment.ofArray(block);
    header(sent != null ? sent : received, codec).writeTo(memory, 0);
    header(received != null ? received : sent, codec).writeTo(memory, Checks.HEADER_BYTES);
    block[COUNTED] = (byte) (codec.framing().kind() == Framing.Kind.SINGLE ? 0 : 1);
    exchange = ByteExchange.allGather(communicator, block);
  }

  /** Describes a collective whose input this rank has refused. */
  public CollectiveCheck(CommunicatorState communicator, String verb, Throwable refusal) {
    this.communicator = communicator;
    this.verb = verb;
    byte[] block = Arrays.copyOf(refusal.toString().getBytes(StandardCharsets.UTF_8), COUNTED + 1);
    block[COUNTED] = REFUSED;
    exchange = ByteExchange.allGather(communicator, block);
  }

  /** Gives the refusal to the other ranks, and so waits until they have begun the collective. */
  public void tell(boolean async) {
    request = exchange.communicate(async);
    while (async && !RequestCalls.test(request)) {
      Waiting.giveWay();
    }
    arrived = true;
    if (async && refusers().size() < communicator.size()) {
      communicator.fallOutOfStep();
    }
  }

  public static MpiUsageException refusedElsewhere(
      String verb, int rank, int culprit, String reason) {
    return new MpiUsageException(
        "%s has no result on rank %d, because rank %d refused its input: %s"
            .formatted(verb, rank, culprit, reason));
  }

  private List<Integer> refusers() {
    return IntStream.range(0, communicator.size())
        .filter(rank -> exchange.block(rank)[COUNTED] == REFUSED)
        .boxed()
        .toList();
  }

  private void throwIfRefused(boolean async) {
    List<Integer> refusers = refusers();
    if (!refusers.isEmpty()) {
      if (async) {
        communicator.fallOutOfStep();
      }
      int culprit = refusers.getFirst();
      String padded = new String(exchange.block(culprit), 0, COUNTED, StandardCharsets.UTF_8);
      throw refusedElsewhere(verb, communicator.rank(), culprit, padded.trim());
    }
  }

  private Header header(@Nullable MpiData data, Codec<?> type) {
    return data != null
        ? Header.of(data, communicator.wire())
        : Header.of(type, communicator.wire());
  }

  /**
   * Exchanges the headers and judges them before any data moves. A non-blocking collective cannot
   * wait for that, so there the exchange runs beside it.
   */
  public void begin(boolean async) {
    request = exchange.communicate(async);
    if (!async) {
      arrived = true;
      throwIfRefused(false);
      throwIfMismatched();
    }
  }

  /**
   * Polls the exchange and then the collective. A mismatched collective may fail or never end, and
   * then the mismatch is what the caller hears of.
   */
  public boolean advance(BooleanSupplier collective) {
    if (!arrived) {
      if (!RequestCalls.test(request)) {
        return false;
      }
      arrived = true;
      arrivedAt = System.nanoTime();
      verdict = judge();
    }
    if (verdict == null) {
      return collective.getAsBoolean();
    }
    try {
      if (!collective.getAsBoolean()) {
        if (System.nanoTime() - arrivedAt < PATIENCE_NANOS) {
          return false;
        }
        abandoned = true;
      }
    } catch (MpiCallException failure) {
      verdict.addSuppressed(failure);
    }
    throw verdict;
  }

  /** Keeps the collective for good, and returns true, if MPI may still use its memory. */
  public boolean keepsIfAbandoned(Object collective) {
    if (abandoned) {
      ABANDONED.add(collective);
    }
    return abandoned;
  }

  private @Nullable MpiException judge() {
    try {
      throwIfRefused(true);
      throwIfMismatched();
      return null;
    } catch (MpiMismatchException | MpiUsageException problem) {
      return problem;
    }
  }

  private void throwIfMismatched() {
    Map<ByteBuffer, List<Integer>> ranksByHeader = new LinkedHashMap<>();
    List<Integer> counted = new ArrayList<>();
    List<Integer> uncounted = new ArrayList<>();
    for (int rank = 0; rank < communicator.size(); rank++) {
      byte[] block = exchange.block(rank);
      for (int at = 0; at < COUNTED; at += Checks.HEADER_BYTES) {
        ByteBuffer header =
            ByteBuffer.wrap(Arrays.copyOfRange(block, at, at + Checks.HEADER_BYTES));
        List<Integer> ranks = ranksByHeader.computeIfAbsent(header, _ -> new ArrayList<>());
        if (ranks.isEmpty() || ranks.getLast() != rank) {
          ranks.add(rank);
        }
      }
      (block[COUNTED] == 0 ? uncounted : counted).add(rank);
    }
    if (ranksByHeader.size() > 1) {
      compare(ranksByHeader);
    }
    if (!counted.isEmpty() && !uncounted.isEmpty()) {
      throw mismatch(
          "%s a list or an array, and %s a buffer or a single value. In a collective these do not match, since a list's count travels first."
              .formatted(new Side(counted).has(), new Side(uncounted).has()));
    }
  }

  private record Party(Label label, String side) {}

  private void compare(Map<ByteBuffer, List<Integer>> ranksByHeader) {
    // Matching is transitive among schemas, and among signatures that are not empty.
    Party firstSchema = null;
    Party firstSignature = null;
    for (Map.Entry<ByteBuffer, List<Integer>> entry : ranksByHeader.entrySet()) {
      Side side = new Side(entry.getValue());
      @SuppressWarnings("ByteBufferBackingArray") // Each wraps a whole array.
      Label label =
          HeaderFormat.read(entry.getKey().array())
              .orElseThrow(
                  () ->
                      mismatch(
                          side.has()
                              + " sent no type header. With mpirecords.checked=true, every rank must be Java and have that setting."));
      Party party = new Party(label, side.has());
      compare(firstSchema, party);
      compare(firstSignature, party);
      if (firstSchema == null && !label.digest().isEmpty()) {
        firstSchema = party;
      }
      if (firstSignature == null && !label.fingerprint().isEmpty()) {
        firstSignature = party;
      }
    }
  }

  private void compare(@Nullable Party earlier, Party later) {
    if (earlier != null) {
      Optional<String> problem = earlier.label.mismatch(earlier.side, later.label, later.side);
      if (problem.isPresent()) {
        throw mismatch(problem.get());
      }
    }
  }

  private MpiMismatchException mismatch(String problem) {
    return new MpiMismatchException("The ranks disagree on the type of " + verb + ": " + problem);
  }

  @Override
  public void close() {
    // A pending exchange keeps its memory. That happens only if the collective failed to start.
    if (arrived || request == 0) {
      exchange.close();
    } else {
      ABANDONED.add(exchange);
    }
  }
}
