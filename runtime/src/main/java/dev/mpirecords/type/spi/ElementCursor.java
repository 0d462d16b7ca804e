package dev.mpirecords.type.spi;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FieldError;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The superclass of generated cursors. A cursor has a plain field for each field of its type.
 * Programs call {@link #load}, change those fields, and call {@link #store()}. A cursor belongs to
 * one thread at a time.
 */
@SuppressWarnings("exports")
public abstract class ElementCursor {
  private static final long NOWHERE = -1;

  /** An array of cursors or of rows, and the members that it was made with. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Kept(Object[] array, Object[] members, @Nullable Kept next) {}

  private final FixedCodec<?> type;
  private final @Nullable Buffer<?> buffer;
  private final MemorySegment elements;
  private final long count;
  private final long extent;
  private long loaded = NOWHERE;
  private @Nullable Kept kept;

  /** Makes a cursor that is a field of another. */
  protected ElementCursor(MpiType<?> type) {
    this.type = Codec.of(type).fixed("A cursor");
    extent = type.extent();
    buffer = null;
    elements = MemorySegment.NULL;
    count = 0;
  }

  /** Makes a cursor over a buffer, which must be open and hold elements of this type. */
  protected <T> ElementCursor(MpiType<T> type, MpiBuffer<T> buffer) {
    this.type = Codec.of(type).fixed("A cursor");
    extent = type.extent();
    this.buffer = Buffer.of(buffer);
    this.buffer.requireType(type, "A cursor");
    elements = buffer.segment();
    count = buffer.count();
  }

  /**
   * Copies an element into the cursor's fields.
   *
   * @param index from 0 to the buffer's {@code count() - 1}
   */
  public final void load(long index) {
    try {
      long offset = Objects.checkIndex(index, count) * extent;
      read(elements, offset);
      loaded = offset;
    } catch (RuntimeException e) {
      // The fields may now be a mixture of two elements.
      loaded = NOWHERE;
      throw explain(e);
    }
  }

  /**
   * Copies the cursor's fields into the element that was loaded last.
   *
   * @throws dev.mpirecords.error.MpiValueException if a field does not fit its type. Only the
   *     fields before it are then stored. The cursor keeps them all, to be mended and stored again.
   */
  public final void store() {
    if (loaded == NOWHERE) {
      throw explain(
          new MpiUsageException(
              "This cursor of "
                  + type
                  + " has no element to store. Call load first, or store(index)."));
    }
    storeAt(loaded);
  }

  /**
   * Copies the cursor's fields into any element. The one that was loaded last stays the same.
   *
   * @param index from 0 to the buffer's {@code count() - 1}
   */
  public final void store(long index) {
    if (buffer == null) {
      throw notOverBuffer();
    }
    storeAt(Objects.checkIndex(index, count) * extent);
  }

  private void storeAt(long offset) {
    try {
      write(elements, offset);
    } catch (RuntimeException e) {
      Objects.requireNonNull(buffer).requireWritable();
      throw explain(e);
    }
  }

  private RuntimeException explain(RuntimeException failure) {
    if (buffer == null) {
      return notOverBuffer();
    }
    buffer.requireOpen();
    return failure;
  }

  private MpiUsageException notOverBuffer() {
    return new MpiUsageException(
        "This cursor of "
            + type
            + " has no buffer. Load and store the cursor that it is a field of.");
  }

  /** For generated code: reads every field from the struct at this offset. */
  public abstract void read(MemorySegment memory, long offset);

  /** For generated code: writes every field to the struct at this offset. */
  public abstract void write(MemorySegment memory, long offset);

  /** Reads a field into its own array of primitives, which has any number of dimensions. */
  @SuppressWarnings("unchecked") // It is only given the array of that field.
  protected final void readArray(
      int member, Object array, MemorySegment memory, long offset, String path) {
    try {
      ((Code<Object>) type.fields().get(member).type()).fill(array, memory, offset, false);
    } catch (RuntimeException e) {
      throw FieldError.report(e, path);
    }
  }

  /** {@return an array of any number of dimensions, filled with new cursors} */
  protected static <P> P[] parts(P[] array, Supplier<ElementCursor> maker) {
    Object[] slots = array;
    for (int i = 0; i < slots.length; i++) {
      slots[i] = slots[i] instanceof Object[] row ? parts(row, maker) : maker.get();
    }
    return array;
  }

  /** {@return the array, whose members in every dimension {@link #restoreArrays} will put back} */
  protected final <P> P[] keep(P[] array) {
    kept = new Kept(array, array.clone(), kept);
    for (Object member : array) {
      if (member instanceof Object[] row) {
        keep(row);
      }
    }
    return array;
  }

  /**
   * Undoes assignments such as {@code corners[0] = corners[1]}, after which both would be loaded
   * into one object, and stored alike in every later element.
   */
  protected final void restoreArrays() {
    for (Kept each = kept; each != null; each = each.next) {
      System.arraycopy(each.members, 0, each.array, 0, each.members.length);
    }
  }

  /** Reads consecutive structs into such an array. */
  protected static void readParts(Object[] parts, MemorySegment memory, long offset) {
    move(parts, memory, offset, true);
  }

  /** Writes such an array to consecutive structs. */
  protected static void writeParts(Object[] parts, MemorySegment memory, long offset) {
    move(parts, memory, offset, false);
  }

  private static long move(Object[] parts, MemorySegment memory, long offset, boolean reading) {
    long next = offset;
    for (Object part : parts) {
      if (part instanceof Object[] row) {
        next = move(row, memory, next, reading);
      } else if (reading) {
        ((ElementCursor) part).read(memory, next);
        next += ((ElementCursor) part).extent;
      } else {
        ((ElementCursor) part).write(memory, next);
        next += ((ElementCursor) part).extent;
      }
    }
    return next;
  }
}
