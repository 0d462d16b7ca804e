package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A count, then elements that are written one at a time. */
public abstract class CollectionCodec<E, C> extends Codec<C> implements Fillable<Collection<E>> {

  final Codec<E> element;
  private final String kind;
  private final int length;
  private final boolean filler;

  // Races here cost at most a spare copy: loops have only final fields.
  private StreamLoops<E> loops;
  private long moved;

  private CollectionCodec(
      Class<?> javaClass, String name, Codec<E> element, String kind, int length) {
    super(javaClass, name);
    this.element = element;
    this.kind = kind;
    this.length = length;
    filler = hasNoBytes(element);
    loops = StreamLoops.shared(element, filler);
  }

  /** Such an element is given one byte, so that a count can be checked against the bytes left. */
  static boolean hasNoBytes(Codec<?> type) {
    return type instanceof FixedCodec<?> fixed && fixed.stride(true) == 0;
  }

  final int readCount(Decoder decoder) {
    return checked(((Input) decoder).getCount(1));
  }

  private int checked(int count) {
    if (length != Containers.ANY_LENGTH && count != length) {
      throw FieldError.wrongLength(count, length);
    }
    return count;
  }

  final void writeAll(Collection<E> given, Encoder encoder) {
    Collection<E> values = Changes.snapshot(Require.value(given));
    int count = values.size();
    encoder.putInt(checked(count));
    loops(count).writeAll(values, count, (Output) encoder);
  }

  private StreamLoops<E> loops(int count) {
    if (moved < LoopCopier.ELEMENTS_BEFORE_COPY) {
      moved += count;
      if (moved >= LoopCopier.ELEMENTS_BEFORE_COPY) {
        loops = StreamLoops.copied(element, filler);
      }
    }
    return loops;
  }

  final List<E> readList(Decoder decoder) {
    int count = readCount(decoder);
    List<E> values = new ArrayList<>(((Input) decoder).roomFor(count));
    loops(count).readAll(values, count, (Input) decoder);
    return values;
  }

  /** For a collection that may hash or compare its elements. */
  final void readMembers(Collection<E> values, int count, Decoder decoder) {
    GraphReader graph = ((Input) decoder).graphReader;
    if (graph != null && Holders.looksAtMembers(values)) {
      List<E> read = new ArrayList<>();
      Unfinished.fill(
          values,
          element,
          graph,
          read,
          code -> StreamLoops.shared(code, filler).readAll(read, count, (Input) decoder));
    } else {
      loops(count).readAll(values, count, (Input) decoder);
    }
  }

  static FieldError repeated() {
    return new FieldError(
        "equals an earlier one, so it would be lost. The bytes are damaged, or equals or compareTo looks at"
            + " fields that are not sent.");
  }

  @Override
  public final void describe(String path, Schema schema) {
    describeAs(length == Containers.ANY_LENGTH ? kind : kind + " of " + length, path, schema);
  }

  @Override
  public final Codec<?> keys() {
    return element;
  }

  @Override
  public final void readInto(Collection<E> empty, Decoder decoder) {
    readMembers(empty, readCount(decoder), decoder);
  }

  @Override
  public final void describeAs(String kind, String path, Schema schema) {
    schema.line(path, kind);
    schema.part(path + "[]", element);
  }

  /** A list, or any collection that arrives as one. */
  public static final class OfList<E> extends CollectionCodec<E, Collection<E>> {
    public OfList(Codec<E> element, int length) {
      super(List.class, "List<" + element + ">", element, "list", length);
    }

    @Override
    public void writeTo(Collection<E> values, Encoder encoder) {
      writeAll(values, encoder);
    }

    @Override
    public Collection<E> readFrom(Decoder decoder) {
      return readList(decoder);
    }
  }

  /** A set, which keeps its order. */
  public static final class OfSet<E> extends CollectionCodec<E, Set<E>> {
    public OfSet(Codec<E> element) {
      super(Set.class, "Set<" + element + ">", element, "set", Containers.ANY_LENGTH);
    }

    @Override
    public void writeTo(Set<E> values, Encoder encoder) {
      writeAll(values, encoder);
    }

    @Override
    public Set<E> readFrom(Decoder decoder) {
      int count = readCount(decoder);
      Set<E> values = LinkedHashSet.newLinkedHashSet(((Input) decoder).roomFor(count));
      readMembers(values, count, decoder);
      return values;
    }
  }

  /** An array of objects. */
  public static final class OfArray<E> extends CollectionCodec<E, E[]> {
    private final E[] empty;

    @SuppressWarnings("unchecked") // The component is the class of E.
    public OfArray(Codec<E> element, Class<?> component, int length) {
      super(component.arrayType(), element + "[]", element, "list", length);
      empty = (E[]) Array.newInstance(component, 0);
    }

    @Override
    public void writeTo(E[] values, Encoder encoder) {
      writeAll(Arrays.asList(Require.value(values)), encoder);
    }

    @Override
    public E[] readFrom(Decoder decoder) {
      return readList(decoder).toArray(empty);
    }
  }
}
