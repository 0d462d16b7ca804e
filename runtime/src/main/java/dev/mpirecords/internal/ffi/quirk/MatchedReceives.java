package dev.mpirecords.internal.ffi.quirk;

import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.CommunicatorCalls;
import dev.mpirecords.internal.ffi.call.Elements;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.ffi.call.RequestCalls;
import dev.mpirecords.internal.ffi.call.TypeCalls;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Tries for {@link Quirk#MRECV_SKIPS_GAPS} and {@link Quirk#MRECV_FORGETS_SSEND}. The library
 * chooses its transport when it starts, so we send two messages from the process to itself then.
 */
public final class MatchedReceives {
  private static final int MATCHED_TAG = 1;
  private static final int PLAIN_TAG = 2;
  private static final long FIRST = 11;
  private static final long SECOND = 22;

  // Published by the opening of the gate.
  private static boolean unpack;
  private static boolean acknowledge;

  private MatchedReceives() {}

  /** Whether a matched receive fills memory that has gaps. */
  public static boolean unpack() {
    return unpack;
  }

  /** Whether a matched receive lets {@code MPI_Ssend} return. */
  public static boolean acknowledge() {
    return acknowledge;
  }

  public static void tryOut() {
    long word = Predefined.INT64_T.handle();
    try (Arena arena = Arena.ofConfined();
        OwnedHandle alone = CommunicatorCalls.duplicate(Predefined.COMM_SELF.handle());
        OwnedHandle spaced = TypeCalls.commit(TypeCalls.resized(word, 0, 2 * Long.BYTES))) {
      long self = alone.value();
      MemorySegment sent = arena.allocate(2 * Long.BYTES, Long.BYTES);
      sent.set(ValueLayout.JAVA_LONG, 0, FIRST);
      sent.set(ValueLayout.JAVA_LONG, Long.BYTES, SECOND);
      MemorySegment arrived = arena.allocate(4 * Long.BYTES, Long.BYTES);

      Elements words = new Elements().set(sent.address(), 2, word);
      Elements room = new Elements().set(arrived.address(), 2, spaced.value());
      long matched = MessageCalls.startSend(words, 0, MATCHED_TAG, self, true);
      Envelope envelope = new Envelope();
      MessageCalls.match(0, MATCHED_TAG, self, envelope);
      MessageCalls.receiveMatched(room, envelope.message());
      unpack = arrived.get(ValueLayout.JAVA_LONG, 2 * Long.BYTES) == SECOND;

      // Once a later acknowledgement has come, the first one is not merely slow.
      long plain = MessageCalls.startSend(words, 0, PLAIN_TAG, self, true);
      MessageCalls.receive(room.set(arrived.address(), 2, word), 0, PLAIN_TAG, self);
      while (!RequestCalls.test(plain)) {
        Thread.onSpinWait();
      }
      acknowledge = RequestCalls.test(matched);
      if (!acknowledge) {
        RequestCalls.own(matched).close();
      }
    }
  }
}
