package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.abi.Sentinel;
import dev.mpirecords.internal.memory.Staging;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import org.jspecify.annotations.Nullable;

/**
 * The sending or the receiving arguments of a collective that moves data. They are one block, or
 * the first of equal blocks that follow each other, or a block for each peer. Unset, they are no
 * data.
 */
public final class Operand extends Elements {
  /** Says which block belongs in each neighbour's slot. */
  public interface BlockOrder {
    int owner(int slot, int[] neighbors);
  }

  private static final long[] NONE = {};

  public boolean inPlace;

  /** The addresses of the native arrays of a {@code v} function. */
  long countsAddress;

  long offsetsAddress;

  private boolean counted;
  private long[] counts = NONE;
  private long[] offsets = NONE;
  private long[] arrangedCounts = NONE;
  private long[] arrangedOffsets = NONE;
  private @Nullable Staging arrays;
  private @Nullable Staging copy;
  private @Nullable OwnedHandle coarse;

  /** A block for each peer. The arrays are not copied. */
  public void set(long address, long[] counts, long[] offsets, long datatype) {
    set(address, 0, datatype);
    counted = true;
    this.counts = counts;
    this.offsets = offsets;
  }

  public void setInPlace() {
    address = Sentinel.IN_PLACE.address();
    inPlace = true;
  }

  public boolean isCounted() {
    return counted;
  }

  public long countOf(int block) {
    return isCounted() ? counts[block] : count;
  }

  public long offsetOf(int block) {
    return isCounted() ? offsets[block] : block * count;
  }

  /** Becomes a private copy of another operand's blocks, which lie in a plain array. */
  @SuppressWarnings("restricted")
  public void setToCopyOf(Operand original) {
    long end = 0;
    for (int i = 0; i < original.counts.length; i++) {
      end = original.counts[i] == 0 ? end : Math.max(end, original.offsets[i] + original.counts[i]);
    }
    long bytes = end * TypeQueries.extent(original.datatype);
    copy = Staging.acquire(bytes);
    copy.memory().copyFrom(MemorySegment.ofAddress(original.address).reinterpret(bytes));
    set(copy.address(), original.counts, original.offsets, original.datatype);
    inPlace = false;
  }

  /** Lists the blocks, equal ones too, so that a library of this order fills the right ones. */
  public void arrange(BlockOrder order, int[] neighbors) {
    if (arrangedCounts.length != neighbors.length) {
      arrangedCounts = new long[neighbors.length];
      arrangedOffsets = new long[neighbors.length];
    }
    for (int slot = 0; slot < neighbors.length; slot++) {
      int block = order.owner(slot, neighbors);
      arrangedCounts[slot] = countOf(block);
      arrangedOffsets[slot] = offsetOf(block);
    }
    set(address, arrangedCounts, arrangedOffsets, datatype);
  }

  /** Whether an argument, or a total that MPI may work out, is past the range of an int. */
  public boolean isLarge(int peers) {
    for (int i = 0; i < counts.length; i++) {
      if (offsets[i] > Integer.MAX_VALUE) {
        return true;
      }
    }
    return total(peers) > Integer.MAX_VALUE;
  }

  private long total(int peers) {
    long total = count * peers;
    for (long each : counts) {
      total += each;
    }
    return total;
  }

  /** Refuses a total that the library cannot count. Its equal blocks number {@code peers}. */
  public void requireCountable(int peers) {
    if (datatype != 0) {
      SizeLimit.require(total(peers), datatype);
    }
  }

  /** Makes the arguments ready for the function's {@code _c} form, or for the one with ints. */
  public void marshal(boolean wide, int peers) {
    if (datatype == 0) {
      datatype = Predefined.BYTE.handle();
    }
    boolean coarsened = !wide && isLarge(peers);
    long unit = coarsened ? commonDivisor() : 1;
    // A lone block's offset goes into the address: Quirk.LONE_OFFSET_IS_IGNORED.
    long origin = counts.length == 1 ? offsets[0] : coarsened ? origin(unit) : 0;
    if (origin > 0) {
      address += origin * TypeQueries.extent(datatype);
    }
    if (unit > 1) {
      coarse = TypeCalls.commit(TypeCalls.contiguous(unit, datatype));
      datatype = coarse.value();
      count /= unit;
    }
    if (isCounted()) {
      writeArrays(wide, unit, origin);
    }
  }

  /** The most elements that can count as one. */
  private long commonDivisor() {
    long divisor = count;
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        divisor = gcd(gcd(divisor, counts[i]), offsets[i]);
      }
    }
    return Math.max(divisor, 1);
  }

  private static long gcd(long a, long b) {
    return b == 0 ? a : gcd(b, a % b);
  }

  /** The element to count offsets from. Offsets may be negative, which doubles their reach. */
  private long origin(long unit) {
    long last = 0;
    for (int i = 0; i < counts.length; i++) {
      last = counts[i] > 0 ? Math.max(last, offsets[i] / unit) : last;
    }
    return Math.max(0, last - Integer.MAX_VALUE) * unit;
  }

  private void writeArrays(boolean wide, long unit, long origin) {
    int blocks = counts.length;
    arrays = Staging.acquire(2L * blocks * Long.BYTES);
    MemorySegment memory = arrays.memory();
    for (int i = 0; i < blocks; i++) {
      long offset = counts[i] == 0 ? 0 : offsets[i] - origin;
      if (wide) {
        memory.setAtIndex(ValueLayout.JAVA_LONG, i, counts[i]);
        memory.setAtIndex(ValueLayout.JAVA_LONG, (long) blocks + i, offset);
      } else {
        memory.setAtIndex(ValueLayout.JAVA_INT, i, narrow(counts[i], unit, i));
        memory.setAtIndex(ValueLayout.JAVA_INT, 2L * blocks + i, narrow(offset, unit, i));
      }
    }
    countsAddress = arrays.address();
    offsetsAddress = countsAddress + (long) blocks * Long.BYTES;
  }

  private int narrow(long elements, long unit, int block) {
    long units = unit == 1 ? elements : elements / unit;
    if (units != (int) units) {
      throw new MpiUsageException(
          "Block %d has %d elements at offset %d, which %s cannot describe: it lacks MPI 4's large counts. Make all counts and offsets multiples of one number, such as 1024, or move the data in parts."
              .formatted(block, counts[block], offsets[block], Library.loaded().path()));
    }
    return (int) units;
  }

  public void release() {
    set(0, NONE, NONE, 0);
    counted = false;
    inPlace = false;
    countsAddress = 0;
    offsetsAddress = 0;
    if (arrays != null) {
      arrays.release();
      arrays = null;
    }
    if (copy != null) {
      copy.release();
      copy = null;
    }
    if (coarse != null) {
      coarse.close();
      coarse = null;
    }
  }
}
