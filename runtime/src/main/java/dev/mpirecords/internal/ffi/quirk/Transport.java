package dev.mpirecords.internal.ffi.quirk;

import dev.mpirecords.internal.ffi.abi.Library;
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
 * Tries for the quirks that depend on the transport. The library chooses that when it starts, so we
 * send up to four messages from the process to itself then.
 */
public final class Transport {
  private static final int MATCHED_TAG = 1;
  private static final int PLAIN_TAG = 2;
  private static final long FIRST = 11;
  private static final long SECOND = 22;

  // Published by the opening of the gate.
  private static boolean unpack;
  private static boolean acknowledge;
  private static boolean ordered = true;

  private Transport() {}

  /** Whether a matched receive fills memory that has gaps. */
  public static boolean mrecvUnpacks() {
    return unpack;
  }

  /** Whether a matched receive lets {@code MPI_Ssend} return. */
  public static boolean mrecvAcknowledges() {
    return acknowledge;
  }

  /** Whether a receive from any rank may be posted with no probe. */
  public static boolean canPostAnySource() {
    return ordered && !Mpich.IS_VERSION_5;
  }

  /** For {@link Quirk#ANY_SOURCE_HANGS}, and asked only on first need. */
  private static final class Mpich {
    static final boolean IS_VERSION_5 =
        Quirk.ANY_SOURCE_HANGS.applies() && Library.loaded().version().matches("(?s)\\D*5\\..*");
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
      RequestCalls.spinOn(plain);
      acknowledge = RequestCalls.test(matched);
      if (!acknowledge) {
        RequestCalls.own(matched).close();
      }
      if (!Quirk.ANY_SOURCE_IS_OVERTAKEN.applies()) {
        return;
      }

      arrived.fill((byte) 0);
      long early = MessageCalls.startReceive(room, Envelope.ANY_SOURCE, PLAIN_TAG, self);
      room.set(arrived.address() + 2 * Long.BYTES, 2, word);
      long late = MessageCalls.startReceive(room, 0, PLAIN_TAG, self);
      MessageCalls.send(words, 0, PLAIN_TAG, self, false);
      MessageCalls.send(words.set(0, 0, word), 0, PLAIN_TAG, self, false);
      RequestCalls.spinOn(early);
      RequestCalls.spinOn(late);
      ordered = arrived.get(ValueLayout.JAVA_LONG, 0) == FIRST;
    }
  }
}
