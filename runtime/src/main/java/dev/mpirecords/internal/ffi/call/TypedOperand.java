package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.memory.Staging;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One side of {@code MPI_Alltoallw}: a count, a displacement and a datatype for each peer. The
 * blocks may lie anywhere and have any size, though MPI takes ints. Always {@link #release} it.
 */
public final class TypedOperand {
  long base;
  long counts;
  long displacements;
  long datatypes;

  private final List<OwnedHandle> made = new ArrayList<>();
  private @Nullable Staging arrays;

  /**
   * Takes a block for each peer, or null for nothing.
   *
   * @param other the other side, if that is set already
   */
  public void set(List<? extends @Nullable Elements> blocks, @Nullable TypedOperand other) {
    long peers = blocks.size();
    Staging memory = Staging.acquire(peers * (2 * Integer.BYTES + Long.BYTES));
    arrays = memory;
    counts = memory.address();
    displacements = counts + peers * Integer.BYTES;
    datatypes = displacements + peers * Integer.BYTES;
    base = Long.MAX_VALUE;
    for (Elements block : blocks) {
      base = block == null ? base : Math.min(base, block.address);
    }
    if (base == Long.MAX_VALUE) {
      base = memory.address();
    }
    if (other != null && other.base == base) {
      // Quirk.EQUAL_ADDRESSES_MEAN_IN_PLACE.
      base -= Long.BYTES;
    }
    Library library = Library.loaded();
    for (int peer = 0; peer < peers; peer++) {
      Elements block = narrowed(blocks.get(peer));
      memory.memory().setAtIndex(ValueLayout.JAVA_INT, peer, (int) block.count);
      memory.memory().setAtIndex(ValueLayout.JAVA_INT, peers + peer, (int) (block.address - base));
      library.writeHandle(
          HandleKind.DATATYPE,
          memory.memory(),
          datatypes - counts + (long) peer * library.sizeOf(HandleKind.DATATYPE),
          block.datatype);
    }
  }

  /** A count or a displacement that no int holds goes into a datatype. */
  private Elements narrowed(@Nullable Elements block) {
    if (block == null) {
      return new Elements().set(base, 0, Predefined.BYTE.handle());
    }
    SizeLimit.require(block.count, block.datatype);
    long displacement = block.address - base;
    if (block.count <= Integer.MAX_VALUE && displacement <= Integer.MAX_VALUE) {
      return block;
    }
    try (OwnedHandle whole = TypeCalls.contiguous(block.count, block.datatype)) {
      made.add(
          TypeCalls.struct(new int[] {1}, new long[] {displacement}, new long[] {whole.value()}));
    }
    return new Elements().set(base, 1, TypeCalls.commit(made.getLast()).value());
  }

  public void release() {
    made.forEach(OwnedHandle::close);
    made.clear();
    if (arrays != null) {
      arrays.release();
      arrays = null;
    }
  }
}
