package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Code;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the shared objects of one value in turn, and then the value. A reference to an object that
 * is still to come makes it empty, and a cycle is open until all such objects have been filled.
 */
final class GraphReader {
  final Completion completion;
  final HashWork hashWork;

  private final Input input;
  private final List<SharedCodec<?>> types;
  private final @Nullable Object[] objects;
  private final @Nullable SharedCodec<?>[] typeOfObject;

  private int next;
  private int unfilled;

  /** The objects before this one are finished, with all that they reach. */
  private int finished;

  private long unfinishedReferences;

  GraphReader(Input input, List<SharedCodec<?>> types, boolean hasAfterReceive) {
    this.input = input;
    this.types = types;
    completion = new Completion(hasAfterReceive);
    int count = types.isEmpty() ? 0 : input.getCount(Integer.BYTES);
    hashWork = new HashWork(count, input.remaining());
    objects = new Object[count];
    typeOfObject = new SharedCodec<?>[count];
  }

  <T> T read(Code<T> root) {
    for (; next < objects.length; next++) {
      int code = input.getInt();
      int number = code < 0 ? ~code : code;
      if (number >= types.size()) {
        throw FieldError.damaged("holds " + code + ", which is none of its shared types");
      }
      try {
        readObject(types.get(number), code < 0);
      } catch (RuntimeException e) {
        throw FieldError.inField(e, "(shared " + types.get(number) + " " + next + ")");
      }
      hashWork.finished(next);
      if (unfilled == 0) {
        finished = next + 1;
        completion.closeCycle();
      }
    }
    T value = root.readFrom(input);
    // Bytes that are left over are an error, which the caller reports.
    if (input.remaining() == 0) {
      completion.finish();
    }
    return value;
  }

  @SuppressWarnings("ReferenceEquality") // Others already refer to the empty object.
  private void readObject(SharedCodec<?> type, boolean isInCycle) {
    if (!isInCycle && objects[next] == null) {
      objects[next] = type.readWhole(input);
      typeOfObject[next] = type;
      return;
    }
    Object empty = objectAt(next, type);
    if (type.readInto(empty, input) != empty) {
      throw new FieldError(
          "is in a cycle, so its readResolve cannot replace it. Break the cycle with a transient"
              + " field, or return this.");
    }
    unfilled--;
  }

  Object resolve(int number, SharedCodec<?> type) {
    if (number < 0 || number >= objects.length || (number == next && objects[number] == null)) {
      throw FieldError.damaged("refers to the shared object " + number + ", which is not there");
    }
    if (number >= finished) {
      unfinishedReferences++;
    }
    hashWork.referredTo(number);
    return objectAt(number, type);
  }

  private Object objectAt(int number, SharedCodec<?> type) {
    Object object = objects[number];
    if (object == null) {
      if (!type.canMakeEmpty()) {
        throw new FieldError(
            "needs a "
                + type
                + " before its fields, but that has no constructor without parameters. The bytes"
                + " are damaged, or the sender's class has such a constructor.");
      }
      object = type.makeEmpty();
      objects[number] = object;
      typeOfObject[number] = type;
      unfilled++;
    } else if (!type.travelsLike(Objects.requireNonNull(typeOfObject[number]))) {
      throw FieldError.damaged("is both a " + type + " and a " + typeOfObject[number]);
    }
    return object;
  }

  boolean isCycleOpen() {
    return unfilled > 0;
  }

  /** If this changes while a part is read, the part reaches objects that still lack fields. */
  long unfinishedReferences() {
    return unfinishedReferences;
  }
}
