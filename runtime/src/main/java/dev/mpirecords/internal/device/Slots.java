package dev.mpirecords.internal.device;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.mpirecords.Status;
import dev.mpirecords.error.MpiUsageException;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;

/** The host's side of a mailbox's memory. mpi_records_device.h defines the layout and protocol. */
public final class Slots {
  /** The answer that makes a caller give up its slot and post the same call again. */
  static final int LATER = -1;

  private static final long MAGIC = 0x4d504d31;
  private static final long HEADER_BYTES = 128;
  private static final long SLOT_COUNT = 8;
  private static final long NEXT_TICKET = 64;

  private static final long SLOT_BYTES = 128;
  private static final long CALL = 8;
  private static final long OPERATION = 16;
  private static final long RESULT = 20;
  private static final long SEND_ADDRESS = 24;
  private static final long RECEIVE_ADDRESS = 32;
  private static final long COUNT = 40;
  private static final long TYPE = 48;
  private static final long OP = 52;
  private static final long PEER = 56;
  private static final long TAG = 60;
  private static final long COMMUNICATOR = 64;
  private static final long STATUS_SOURCE = 72;
  private static final long STATUS_TAG = 76;
  private static final long STATUS_COUNT = 80;

  private static final int PHASES = 3;
  private static final int POSTED = 1;
  private static final int MOST_SLOTS = 65_536;

  private static final VarHandle LONG = JAVA_LONG.varHandle();

  private final MemorySegment memory;
  private final int count;
  private long answers;

  /** Formats the memory as an empty, open mailbox. */
  Slots(MemorySegment memory) {
    long fitting = (memory.byteSize() - HEADER_BYTES) / SLOT_BYTES;
    if (fitting < 1 || memory.address() % Long.BYTES != 0) {
      throw new MpiUsageException(
          "A mailbox cannot live in %d bytes at address 0x%x. Give it Mailbox.byteSize(slots) bytes, aligned to 8."
              .formatted(memory.byteSize(), memory.address()));
    }
    this.memory = memory;
    count = (int) Math.min(fitting, MOST_SLOTS);
    memory.asSlice(0, byteSize(count)).fill((byte) 0);
    memory.set(JAVA_LONG, SLOT_COUNT, count);
    LONG.setVolatile(memory, 0L, MAGIC);
  }

  public static long byteSize(int slots) {
    if (slots < 1 || slots > MOST_SLOTS) {
      throw new MpiUsageException(
          "A mailbox cannot have " + slots + " slots. Ask for 1 to " + MOST_SLOTS + ".");
    }
    return base(slots);
  }

  private static long base(int slot) {
    return HEADER_BYTES + slot * SLOT_BYTES;
  }

  int count() {
    return count;
  }

  private long ticketsDrawn() {
    return (long) LONG.getAcquire(memory, NEXT_TICKET);
  }

  private long stamp(int slot) {
    return (long) LONG.getAcquire(memory, base(slot));
  }

  /** Whether every ticket has its answer, so that no slot needs a look. */
  boolean isQuiet() {
    return ticketsDrawn() == answers;
  }

  boolean isPosted(int slot) {
    return stamp(slot) % PHASES == POSTED;
  }

  /** Whether a later ticket is waiting for this posted slot. */
  boolean isWanted(int slot) {
    return ticketsDrawn() > (stamp(slot) / PHASES + 1) * count + slot;
  }

  long callId(int slot) {
    return memory.get(JAVA_LONG, base(slot) + CALL);
  }

  PostedCall read(int slot) {
    long at = base(slot);
    return new PostedCall(
        memory.get(JAVA_INT, at + OPERATION),
        memory.get(JAVA_LONG, at + SEND_ADDRESS),
        memory.get(JAVA_LONG, at + RECEIVE_ADDRESS),
        memory.get(JAVA_LONG, at + COUNT),
        memory.get(JAVA_INT, at + TYPE),
        memory.get(JAVA_INT, at + OP),
        memory.get(JAVA_INT, at + PEER),
        memory.get(JAVA_INT, at + TAG),
        memory.get(JAVA_INT, at + COMMUNICATOR));
  }

  void writeStatus(int slot, Status status) {
    memory.set(JAVA_INT, base(slot) + STATUS_SOURCE, status.source());
    memory.set(JAVA_INT, base(slot) + STATUS_TAG, status.tag());
    memory.set(JAVA_LONG, base(slot) + STATUS_COUNT, status.count());
  }

  void answer(int slot, int result) {
    memory.set(JAVA_INT, base(slot) + RESULT, result);
    LONG.setVolatile(memory, base(slot), stamp(slot) + 1);
    answers++;
  }

  /** Makes waiting and later callers give up, unless the memory is gone already. */
  void close() {
    if (memory.scope().isAlive()) {
      LONG.setVolatile(memory, 0L, 0L);
    }
  }
}
