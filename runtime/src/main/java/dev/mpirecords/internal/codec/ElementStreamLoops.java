package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Code;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The one implementation of {@link StreamLoops}, which {@link LoopCopier} copies. */
final class ElementStreamLoops<E> implements StreamLoops<E> {
  private static final @Nullable Plan CONSTANT =
      LoopCopier.planOf(MethodHandles.lookup(), Plan.class);

  private final Plan plan;

  ElementStreamLoops(Plan plan) {
    this.plan = plan;
  }

  private Plan plan() {
    return CONSTANT == null ? plan : CONSTANT;
  }

  @SuppressWarnings("unchecked") // The plan was made for E.
  private Code<E> code() {
    return (Code<E>) plan().code();
  }

  @Override
  public void writeAll(Collection<E> values, int count, Output output) {
    int i = 0;
    try {
      // With a loop of its own, the commonest iterator is inlined and never allocated.
      if (values instanceof ArrayList<E> list) {
        for (Iterator<E> next = list.iterator(); i < count; i++) {
          write(next.next(), output);
        }
      } else if (Changes.isFixedSize(values)) {
        for (List<E> list = (List<E>) values; i < count; i++) {
          write(list.get(i), output);
        }
      } else {
        Iterator<E> next = values.iterator();
        for (; i < count && next.hasNext(); i++) {
          write(next.next(), output);
        }
        Changes.requireEnd(next, count - i);
      }
    } catch (ConcurrentModificationException _) {
      throw Changes.changed();
    } catch (RuntimeException e) {
      throw FieldError.inElement(e, i);
    }
    Changes.requireSize(values, count);
  }

  private void write(E value, Output output) {
    if (plan().nests()) {
      output.descend(value);
    }
    code().writeTo(value, output);
    if (plan().nests()) {
      output.ascend();
    }
    if (plan().filler()) {
      output.putByte((byte) 0);
    }
  }

  @Override
  public void readAll(Collection<E> values, int count, Input input) {
    int i = 0;
    try {
      for (; i < count; i++) {
        if (plan().nests()) {
          input.descend(null);
        }
        if (!values.add(code().readFrom(input))) {
          throw CollectionCodec.repeated();
        }
        if (plan().nests()) {
          input.ascend();
        }
        if (plan().filler()) {
          input.getByte();
        }
      }
    } catch (RuntimeException e) {
      throw FieldError.inElement(e, i);
    }
  }
}
