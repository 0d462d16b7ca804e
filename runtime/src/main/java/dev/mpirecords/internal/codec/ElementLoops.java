package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Code;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * The one implementation of {@link Loops}. {@link LoopCopier} also defines it anew for each busy
 * type, and in such a copy the element's code, the stride and the layout are constants.
 */
final class ElementLoops<E> implements Loops<E> {
  private static final LoopCopier.@Nullable Constants CONSTANTS =
      LoopCopier.constantsOf(MethodHandles.lookup());

  private final Code<E> code;
  private final long stride;
  private final boolean gapFree;

  ElementLoops(Code<E> code, long stride, boolean gapFree) {
    this.code = code;
    this.stride = stride;
    this.gapFree = gapFree;
  }

  @SuppressWarnings("unchecked") // The constant is the same object as the field.
  private Code<E> code() {
    return CONSTANTS == null ? code : (Code<E>) CONSTANTS.code();
  }

  private static ElementHandles handles() {
    return CONSTANTS == null ? ElementHandles.OF_CODE : CONSTANTS.handles();
  }

  @SuppressWarnings("unchecked") // The handles make values of the code's type.
  private E element(Object value) {
    return (E) value;
  }

  private long stride() {
    return CONSTANTS == null ? stride : CONSTANTS.stride();
  }

  private boolean gapFree() {
    return CONSTANTS == null ? gapFree : CONSTANTS.gapFree();
  }

  @Override
  public void putList(List<E> values, int count, MemorySegment memory, long offset) {
    int i = 0;
    try {
      // With a loop of its own, the commonest iterator is inlined and never allocated.
      if (values instanceof ArrayList<E> list) {
        for (Iterator<E> next = list.iterator(); i < count; i++) {
          handles()
              .put()
              .invokeExact(code(), next.next(), memory, offset + i * stride(), gapFree());
        }
      } else if (Changes.isFixedSize(values)) {
        for (; i < count; i++) {
          handles()
              .put()
              .invokeExact(code(), values.get(i), memory, offset + i * stride(), gapFree());
        }
      } else {
        Iterator<E> next = values.iterator();
        for (; i < count && next.hasNext(); i++) {
          handles()
              .put()
              .invokeExact(code(), next.next(), memory, offset + i * stride(), gapFree());
        }
        Changes.requireEnd(next, count - i);
      }
    } catch (ConcurrentModificationException _) {
      throw Changes.changed();
    } catch (Throwable e) {
      throw FieldError.inElement(e, i);
    }
  }

  @Override
  public List<E> getList(int count, MemorySegment memory, long offset) {
    List<E> values = new ArrayList<>(count);
    int i = 0;
    try {
      for (; i < count; i++) {
        values.add(
            element(handles().get().invokeExact(code(), memory, offset + i * stride(), gapFree())));
      }
    } catch (Throwable e) {
      throw FieldError.inElement(e, i);
    }
    return values;
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // The list changes only if an element could not be reused.
  public void fillList(List<E> target, int count, MemorySegment memory, long offset) {
    ListIterator<E> next = target instanceof RandomAccess ? null : target.listIterator();
    int i = 0;
    try {
      for (; i < count; i++) {
        E old = next == null ? target.get(i) : next.next();
        E filled =
            element(
                handles()
                    .fill()
                    .invokeExact(code(), old, memory, offset + i * stride(), gapFree()));
        if (filled != old && next == null) {
          target.set(i, filled);
        } else if (filled != old && next != null) {
          next.set(filled);
        }
      }
    } catch (Throwable e) {
      throw FieldError.inElement(e, i);
    }
  }

  @Override
  public void putArray(E[] values, int count, MemorySegment memory, long offset) {
    int i = 0;
    try {
      for (; i < count; i++) {
        handles().put().invokeExact(code(), values[i], memory, offset + i * stride(), gapFree());
      }
    } catch (Throwable e) {
      throw FieldError.inElement(e, i);
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Not storing a reused element saves a collector barrier.
  public void fillArray(E[] target, int count, MemorySegment memory, long offset) {
    int i = 0;
    try {
      for (; i < count; i++) {
        E old = target[i];
        E filled =
            element(
                handles()
                    .fill()
                    .invokeExact(code(), old, memory, offset + i * stride(), gapFree()));
        if (filled != old) {
          target[i] = filled;
        }
      }
    } catch (Throwable e) {
      throw FieldError.inElement(e, i);
    }
  }
}
