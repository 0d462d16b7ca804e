package dev.mpirecords.internal.datatype;

import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.FieldSelection;
import dev.mpirecords.internal.codec.Overlay;
import dev.mpirecords.internal.datatype.model.Copier;
import dev.mpirecords.internal.datatype.model.Footprint;
import dev.mpirecords.type.MpiData;
import java.lang.foreign.MemorySegment;

/**
 * A datatype repeated over a buffer, which is known to hold every byte that it covers.
 *
 * @param origin the byte of the buffer at which the datatype's displacement 0 lies
 * @param wire decides whether a record's padding is covered
 */
public record Placement(NativeType type, Buffer<?> buffer, long origin, long count, WireMode wire)
    implements Overlay {
  /** Any data as a placement. Call it inside the gate. */
  public static Placement of(MpiData data, WireMode wire) {
    return switch (data) {
      case Placement placement -> placement;
      case FieldSelection.Over over ->
          new Placement(DatatypeCache.of(over.selection()), over.buffer(), 0, over.count(), wire);
      default -> {
        Buffer<?> buffer = (Buffer<?>) data;
        yield new Placement(
            DatatypeCache.of(buffer.type().shape()), buffer, 0, buffer.count(), wire);
      }
    };
  }

  /** Checks a user's arguments. The offset counts elements of the buffer. */
  public static Placement checked(
      NativeType type, Buffer<?> buffer, long offset, long count, WireMode wire) {
    if (count < 0) {
      throw new MpiUsageException("over: count is " + count + ". It cannot be negative.");
    }
    if (offset < 0 || offset > buffer.count()) {
      throw new MpiUsageException(
          "over: offset is " + offset + ", which is outside the " + buffer + ".");
    }
    Placement placement =
        new Placement(type, buffer, offset * buffer.type().shape().extent(), count, wire);
    String reach;
    try {
      Footprint covered = placement.first(count).movedBy(placement.origin);
      if (covered.size() == 0 || (covered.low() >= 0 && covered.high() <= buffer.byteSize())) {
        return placement;
      }
      reach = "bytes " + covered.low() + " to " + (covered.high() - 1);
    } catch (ArithmeticException _) {
      reach = "more than 2^63 bytes";
    }
    throw new MpiUsageException(
        "The %s would cover %s, but the buffer has %d bytes. Use a larger buffer, or another count or offset."
            .formatted(placement, reach, buffer.byteSize()));
  }

  private Footprint first(long repeats) {
    return type.form(wire).footprint().repeated(repeats, type.blueprint().extent());
  }

  /** What one repeat adds to a message's size. */
  public long elementBytes() {
    return type.form(wire).footprint().size();
  }

  /** The buffer's elements from the lowest covered one to the highest. */
  public Buffer<?> span() {
    Footprint covered = first(count);
    if (covered.size() == 0) {
      return buffer.slice(0, 0);
    }
    long extent = buffer.type().shape().extent();
    long start = (origin + covered.low()) / extent;
    return buffer.slice(start, Math.ceilDiv(origin + covered.high(), extent) - start);
  }

  /** Copies the covered bytes, and no others, to consecutive bytes of the target. */
  public void gather(MemorySegment target, long offset) {
    first(count).move(new Copier(buffer, target, true), origin, offset);
  }

  /** Undoes {@link #gather} for the first repeats. */
  public void scatter(MemorySegment source, long offset, long repeats) {
    first(repeats).move(new Copier(buffer, source, false), origin, offset);
  }

  @Override
  public String toString() {
    return "overlay of " + count + " " + type + " on a " + buffer;
  }
}
