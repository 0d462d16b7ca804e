package dev.mpirecords.internal.codec;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.ListIterator;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link Loops}, which {@link LoopCopier} copies for each busy type. */
final class ElementLoops<E> implements Loops<E> {
  private static final @Nullable Plan CONSTANT =
      LoopCopier.planOf(MethodHandles.lookup(), Plan.class);

  private final Plan plan;

  ElementLoops(Plan plan) {
    this.plan = plan;
  }

  private Plan plan() {
    return CONSTANT == null ? plan : CONSTANT;
  }

  @SuppressWarnings("unchecked") // The handles make values of the code's type.
  private E element(Object value) {
    return (E) value;
  }

  @Override
  public void putList(List<E> values, int count, MemorySegment memory, long offset) {
    Plan plan = plan();
    int i = 0;
    try {
      // With a loop of its own, the commonest iterator is inlined and never allocated.
      if (values instanceof ArrayList<E> list) {
        for (Iterator<E> next = list.iterator(); i < count; i++) {
          plan.handles()
              .put()
              .invokeExact(
                  plan.code(), next.next(), memory, offset + i * plan.stride(), plan.gapFree());
        }
      } else if (Changes.isFixedSize(values)) {
        for (; i < count; i++) {
          plan.handles()
              .put()
              .invokeExact(
                  plan.code(), values.get(i), memory, offset + i * plan.stride(), plan.gapFree());
        }
      } else {
        Iterator<E> next = values.iterator();
        for (; i < count && next.hasNext(); i++) {
          plan.handles()
              .put()
              .invokeExact(
                  plan.code(), next.next(), memory, offset + i * plan.stride(), plan.gapFree());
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
    Plan plan = plan();
    int i = 0;
    try {
      for (; i < count; i++) {
        values.add(
            element(
                plan.handles()
                    .get()
                    .invokeExact(plan.code(), memory, offset + i * plan.stride(), plan.gapFree())));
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
    Plan plan = plan();
    int i = 0;
    try {
      for (; i < count; i++) {
        E old = next == null ? target.get(i) : next.next();
        E filled =
            element(
                plan.handles()
                    .fill()
                    .invokeExact(
                        plan.code(), old, memory, offset + i * plan.stride(), plan.gapFree()));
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
    Plan plan = plan();
    int i = 0;
    try {
      for (; i < count; i++) {
        plan.handles()
            .put()
            .invokeExact(
                plan.code(), values[i], memory, offset + i * plan.stride(), plan.gapFree());
      }
    } catch (Throwable e) {
      throw FieldError.inElement(e, i);
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Not storing a reused element saves a collector barrier.
  public void fillArray(E[] target, int count, MemorySegment memory, long offset) {
    Plan plan = plan();
    int i = 0;
    try {
      for (; i < count; i++) {
        E old = target[i];
        E filled =
            element(
                plan.handles()
                    .fill()
                    .invokeExact(
                        plan.code(), old, memory, offset + i * plan.stride(), plan.gapFree()));
        if (filled != old) {
          target[i] = filled;
        }
      }
    } catch (Throwable e) {
      throw FieldError.inElement(e, i);
    }
  }
}
