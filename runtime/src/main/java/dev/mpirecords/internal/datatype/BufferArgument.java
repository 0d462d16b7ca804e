package dev.mpirecords.internal.datatype;

import dev.mpirecords.WireMode;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.codec.Framing;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.Elements;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.type.MpiData;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One buffer argument of an MPI call: an address, a count and a datatype, and whatever keeps that
 * memory valid. Fill it inside the gate and always {@link #release} it, after which it can be
 * filled again.
 */
public final class BufferArgument extends Elements implements Framing.Sink {
  /** What MPI does with a user's memory. */
  public enum Access {
    READ,
    WRITE,
    READ_WRITE,
    /** MPI reads a copy, so the memory may change at once. */
    SNAPSHOT
  }

  private long elementBytes;
  private boolean gapFree;
  private boolean onlyRead;
  private @Nullable Staging staging;
  private @Nullable Buffer<?> lent;
  private @Nullable Placement placed;

  /** What one element adds to a message's size. */
  public long elementBytes() {
    return elementBytes;
  }

  /** The size of what this holds as a message, or 0 if it holds nothing. */
  public long bytes() {
    return staging == null && lent == null ? 0 : count * elementBytes;
  }

  private void travelAs(FixedCodec<?> type, Representation representation, WireMode wire) {
    datatype = DatatypeCache.handle(type, representation);
    elementBytes = type.stride(wire == WireMode.DATATYPE);
    gapFree = representation == Representation.PACKED;
  }

  /** Whether the elements in staging memory have their gap-free layout instead of their own. */
  public boolean isGapFree() {
    return gapFree;
  }

  /** Stages a value for sending. */
  public <T> void pack(Framing<T> framing, T value, WireMode wire) {
    expect(framing, wire);
    framing.store(value, gapFree, this);
  }

  @Override
  public void accept(Staging block, long elements) {
    staging = block;
    address = block.address();
    count = elements;
  }

  /** Chooses the datatype for a value to be received. {@link #reserve} then makes room. */
  public void expect(Framing<?> framing, WireMode wire) {
    travelAs(framing.element(), Representation.staged(wire), wire);
  }

  public void reserve(long elements) {
    releaseStaging();
    accept(Staging.acquire(elements * elementBytes), elements);
  }

  /** Drops what this held, and makes room for a message that will be thrown away. */
  public void reserveBytes(long bytes) {
    release();
    datatype = Predefined.BYTE.handle();
    elementBytes = 1;
    reserve(bytes);
  }

  /** Zeroes the start of the staging memory, which holds what its last user left. */
  public void clear(long bytes) {
    Objects.requireNonNull(staging).clear(bytes);
  }

  /** Enlarges the staging memory, keeping its first {@code kept} bytes. */
  public void grow(long bytes, long kept) {
    accept(Objects.requireNonNull(staging).grow(bytes, kept), count);
  }

  /** The value that arrived in the reserved elements. */
  public <T> T unpack(Framing<T> framing) {
    return framing.load(staged(), 0, count, gapFree);
  }

  /** Overwrites an object with the reserved elements. */
  public <T> void unpackInto(Framing<T> framing, T target) {
    framing.loadInto(target, staged(), 0, count, gapFree);
  }

  /** The staging memory, which starts at {@link #address}. */
  public MemorySegment staged() {
    return Objects.requireNonNull(staging).memory();
  }

  /**
   * Lends a user's memory to MPI. Heap memory is staged, and needs {@link StagedRange#WRITE_BACK}.
   */
  public void lend(MpiData data, Access access, WireMode wire) {
    if (!(Objects.requireNonNull(data, "data") instanceof Buffer<?> buffer)) {
      lendCovered(Placement.of(data, wire), access);
      return;
    }
    travelAs(buffer.type(), Representation.inPlace(wire), wire);
    if (pinInPlace(buffer, access)) {
      address = buffer.address();
      count = buffer.count();
      return;
    }
    accept(Staging.acquire(buffer.byteSize()), buffer.count());
    if (access != Access.WRITE) {
      buffer.copyOut(staged(), 0, buffer.byteSize());
    }
  }

  /** Returns whether MPI may use the buffer's own memory. */
  private boolean pinInPlace(Buffer<?> buffer, Access access) {
    buffer.pin(access == Access.WRITE || access == Access.READ_WRITE);
    lent = buffer;
    onlyRead = access == Access.READ;
    return buffer.isNative() && access != Access.SNAPSHOT;
  }

  /** An overlay's elements are the repeats of its datatype. Only covered bytes are ever staged. */
  private void lendCovered(Placement placement, Access access) {
    NativeType type = placement.type();
    type.retain();
    placed = placement;
    elementBytes = placement.elementBytes();
    gapFree = false;
    if (pinInPlace(placement.buffer(), access) && !type.needsStaging(placement.wire())) {
      datatype = type.handle(Representation.inPlace(placement.wire()));
      address = placement.buffer().address() + placement.origin();
      count = placement.count();
      return;
    }
    datatype = type.handle(Representation.staged(placement.wire()));
    reserve(placement.count());
    if (access != Access.WRITE) {
      placement.gather(staged(), 0);
    }
  }

  /** The element type of the lent memory, if any is lent. */
  public @Nullable Codec<?> lentType() {
    // A report asks from another thread, perhaps just as the call ends.
    Buffer<?> buffer = lent;
    return buffer == null ? null : buffer.type();
  }

  /** The lent buffer or overlay, if any is lent. */
  public @Nullable MpiData lentData() {
    return placed != null ? placed : lent;
  }

  /** The lent memory, if it must stay as it is until the call ends. */
  public @Nullable MpiData readData() {
    return onlyRead ? lentData() : null;
  }

  /** Copies what a packed value or a lent overlay would send, with no gaps. */
  public void copyTo(MemorySegment target, long offset) {
    if (staging != null) {
      MemorySegment.copy(staging.memory(), 0, target, offset, count * elementBytes);
    } else {
      Objects.requireNonNull(placed).gather(target, offset);
    }
  }

  /** Takes elements that arrived elsewhere, for an expected value or a lent overlay. */
  public void copyFrom(MemorySegment source, long offset, long elements) {
    if (placed != null) {
      placed.scatter(source, offset, elements);
    } else {
      reserve(elements);
      MemorySegment.copy(source, offset, staged(), 0, elements * elementBytes);
    }
  }

  /** Whether a message's bytes lie one after the other from {@link #address} on. */
  public boolean isContiguous() {
    if (placed != null) {
      return staging != null;
    }
    return lent == null || lent.type().shape().extent() == elementBytes;
  }

  /** Whether MPI works on a copy of the lent memory. */
  public boolean isStaged() {
    return staging != null;
  }

  private void releaseStaging() {
    if (staging != null) {
      staging.release();
      staging = null;
    }
  }

  public void release() {
    releaseStaging();
    if (lent != null) {
      lent.unpin();
      lent = null;
    }
    if (placed != null) {
      NativeType type = placed.type();
      placed = null;
      type.release();
    }
  }
}
