package dev.mpirecords.internal.datatype;

import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.FieldSelection;
import dev.mpirecords.internal.codec.Overlay;
import dev.mpirecords.internal.datatype.model.Alignment;
import dev.mpirecords.internal.datatype.model.Copier;
import dev.mpirecords.internal.datatype.model.Footprint;
import dev.mpirecords.type.MpiData;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A datatype repeated over a buffer, which is known to hold every byte that it covers.
 *
 * @param origin the byte of the buffer at which the datatype's displacement 0 lies
 * @param wire decides whether a record's padding is covered
 * @param padded for a user's overlay, the same in bytes mode, if the buffer holds that too
 */
public record Placement(
    NativeType type,
    Buffer<?> buffer,
    long origin,
    long count,
    WireMode wire,
    @Nullable Placement padded)
    implements Overlay {
  Placement(NativeType type, Buffer<?> buffer, long origin, long count, WireMode wire) {
    this(type, buffer, origin, count, wire, null);
  }

  /** Any data as a placement in a communicator's mode. Call it inside the gate. */
  public static Placement of(MpiData data, WireMode wire) {
    return switch (data) {
      case Placement placement -> placement.in(wire);
      case FieldSelection.Over over ->
          new Placement(DatatypeCache.of(over.selection()), over.buffer(), 0, over.count(), wire);
      default -> {
        Buffer<?> buffer = (Buffer<?>) data;
        yield new Placement(
            DatatypeCache.of(buffer.type().shape()), buffer, 0, buffer.count(), wire);
      }
    };
  }

  /**
   * Checks a user's arguments. The offset counts elements of the buffer. No communicator is known
   * yet, so padding that the buffer does not hold is refused only by {@link #of}.
   */
  public static Placement checked(NativeType type, Buffer<?> buffer, long offset, long count) {
    if (count < 0) {
      throw new MpiUsageException("over: count is " + count + ". It cannot be negative.");
    }
    if (offset < 0 || offset > buffer.count()) {
      throw new MpiUsageException(
          "over: offset is " + offset + ", which is outside the " + buffer + ".");
    }
    long origin = offset * buffer.type().shape().extent();
    Placement padded = new Placement(type, buffer, origin, count, WireMode.BYTES);
    // Padding only adds to what is covered.
    boolean fitsPadded = padded.overreach().isEmpty();
    Placement placement =
        new Placement(type, buffer, origin, count, WireMode.DATATYPE, fitsPadded ? padded : null);
    return fitsPadded ? placement : placement.requireInside("");
  }

  private Placement in(WireMode mode) {
    if (mode == wire) {
      return this;
    }
    return padded != null
        ? padded
        : new Placement(type, buffer, origin, count, mode)
            .requireInside(" in this communicator's wire mode, bytes, which sends padding too");
  }

  private Placement requireInside(String circumstance) {
    Optional<String> reach = overreach();
    if (reach.isPresent()) {
      throw new MpiUsageException(
          "The %s would cover %s%s, but the buffer has %d bytes. Use a larger buffer, or another count or offset."
              .formatted(this, reach.get(), circumstance, buffer.byteSize()));
    }
    return this;
  }

  /** Names the covered bytes, if any lies outside the buffer. */
  private Optional<String> overreach() {
    try {
      Footprint covered = first(count).movedBy(origin);
      return covered.size() == 0 || (covered.low() >= 0 && covered.high() <= buffer.byteSize())
          ? Optional.empty()
          : Optional.of("bytes " + covered.low() + " to " + (covered.high() - 1));
    } catch (ArithmeticException _) {
      return Optional.of("more than 2^63 bytes");
    }
  }

  private Footprint first(long repeats) {
    return type.form(wire).footprint().repeated(repeats, type.blueprint().extent());
  }

  /** Whether each stretch of covered bytes starts at a multiple of this size in the buffer. */
  public boolean isAlignedTo(long size) {
    return Alignment.holds(first(count).movedBy(origin), size);
  }

  /** What one repeat adds to a message's size. */
  public long elementBytes() {
    return type.form(wire).footprint().size();
  }

  /** How far from the origin a message's byte lies. */
  public long displacementOf(long index) {
    Footprint each = type.form(wire).footprint();
    return index / each.size() * type.blueprint().extent() + each.offsetOf(index % each.size());
  }

  /** The buffer's elements from the lowest covered one to the highest, in either mode. */
  public Buffer<?> span() {
    Footprint covered = (padded != null ? padded : this).first(count);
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
