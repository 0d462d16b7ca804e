package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.internal.ffi.abi.Abi;
import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.abi.Library;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** A thread's numbered native slots for out-parameters. Read them before the next MPI call. */
final class Scratch {
  private static final int SLOTS = 8;
  private static final ThreadLocal<Scratch> OF_THREAD = new ThreadLocal<>();

  private final Library library = Library.loaded();
  private final Abi.StatusLayout layout = library.abi().status();
  private final MemorySegment memory =
      Arena.ofAuto().allocate(SLOTS * Long.BYTES + layout.size(), Long.BYTES);

  static Scratch get() {
    Scratch scratch = OF_THREAD.get();
    if (scratch == null) {
      scratch = new Scratch();
      OF_THREAD.set(scratch);
    }
    return scratch;
  }

  private static long offset(int slot) {
    return (long) slot * Long.BYTES;
  }

  long address(int slot) {
    return memory.address() + offset(slot);
  }

  /** The address of a slot that now holds this handle. */
  long holding(HandleKind kind, int slot, long handle) {
    library.writeHandle(kind, memory, offset(slot), handle);
    return address(slot);
  }

  int getInt(int slot) {
    return memory.get(ValueLayout.JAVA_INT, offset(slot));
  }

  long getLong(int slot) {
    return memory.get(ValueLayout.JAVA_LONG, offset(slot));
  }

  long getHandle(HandleKind kind, int slot) {
    return library.readHandle(kind, memory, offset(slot));
  }

  /** The address of an {@code MPI_Status}. */
  long status() {
    return address(SLOTS);
  }

  void setStatus(int source, int tag) {
    memory.set(ValueLayout.JAVA_INT, offset(SLOTS) + layout.source(), source);
    memory.set(ValueLayout.JAVA_INT, offset(SLOTS) + layout.tag(), tag);
  }

  int statusSource() {
    return memory.get(ValueLayout.JAVA_INT, offset(SLOTS) + layout.source());
  }

  int statusTag() {
    return memory.get(ValueLayout.JAVA_INT, offset(SLOTS) + layout.tag());
  }
}
