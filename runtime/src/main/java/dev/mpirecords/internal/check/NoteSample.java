package dev.mpirecords.internal.check;

import dev.mpirecords.internal.datatype.DatatypeCache;
import dev.mpirecords.internal.datatype.Representation;
import dev.mpirecords.internal.ffi.call.UserOp;
import dev.mpirecords.internal.session.CommunicatorState;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The notes of a few ranks, for an {@code Async} collective. By the time that its tally is known,
 * the ranks may have started different numbers of further collectives, so none can be added then.
 * This one therefore starts with the tally, and has a fixed size: an allreduce that keeps one note
 * of each kind, and fills up with those of the lowest ranks.
 */
final class NoteSample implements AutoCloseable {
  private static final int MOST = 8;

  // A slot is the note's key, its rank plus one or else 0, and the note.
  private static final int RANK = Long.BYTES;
  private static final int NOTE = 2 * Long.BYTES;
  private static final int SLOT_BYTES = NOTE + PeerNote.MOST_BYTES_WITHOUT_LINKS;

  private final CommunicatorState communicator;
  private final int bytes;
  private final AllReduce reduction;
  private final UserOp op;

  NoteSample(Note note) {
    communicator = note.communicator;
    bytes = Math.min(MOST, communicator.size()) * SLOT_BYTES;
    byte[] own = PeerNote.write(note, MOST);
    if (own.length > PeerNote.MOST_BYTES_WITHOUT_LINKS) {
      own = PeerNote.write(note, 0);
    }
    byte[] slots = new byte[bytes];
    ByteBuffer.wrap(slots).putLong(note.key()).putLong(communicator.rank() + 1L).put(own);
    reduction = new AllReduce(MemorySegment.ofArray(slots));
    op = UserOp.borrow(this::merge, true);
  }

  void start() {
    long datatype = DatatypeCache.ofBytes(bytes).handle(Representation.BYTES);
    reduction.start(communicator, 1, datatype, op.handle(), true);
  }

  boolean isDone() {
    return reduction.isDone();
  }

  private void merge(long from, long into, int count) {
    if (count == 0) {
      return;
    }
    MemorySegment target = UserOp.MEMORY.asSlice(into, bytes);
    List<byte[]> slots = filled(UserOp.MEMORY.asSlice(from, bytes));
    slots.addAll(filled(target));
    slots.sort(Comparator.comparingLong(slot -> ByteBuffer.wrap(slot).getLong(RANK)));
    Set<Long> keys = new HashSet<>();
    List<byte[]> kept = new ArrayList<>();
    List<byte[]> repeats = new ArrayList<>();
    for (byte[] slot : slots) {
      (keys.add(ByteBuffer.wrap(slot).getLong()) ? kept : repeats).add(slot);
    }
    kept.addAll(repeats);
    for (int i = 0; i < Math.min(kept.size(), bytes / SLOT_BYTES); i++) {
      target.asSlice((long) i * SLOT_BYTES).copyFrom(MemorySegment.ofArray(kept.get(i)));
    }
  }

  private List<byte[]> filled(MemorySegment slots) {
    List<byte[]> filled = new ArrayList<>();
    for (long at = 0; at < bytes; at += SLOT_BYTES) {
      if (slots.get(ValueLayout.JAVA_LONG_UNALIGNED, at + RANK) != 0) {
        filled.add(slots.asSlice(at, SLOT_BYTES).toArray(ValueLayout.JAVA_BYTE));
      }
    }
    return filled;
  }

  /** In the order of their ranks. */
  List<PeerNote> notes() {
    if (reduction.failure() != null) {
      return List.of();
    }
    return filled(reduction.result()).stream()
        .map(slot -> PeerNote.read(Arrays.copyOfRange(slot, NOTE, SLOT_BYTES)))
        .sorted(Comparator.comparingInt(PeerNote::rank))
        .toList();
  }

  @Override
  public void close() {
    op.release();
    reduction.close();
  }
}
