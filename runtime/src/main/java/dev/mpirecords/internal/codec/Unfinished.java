package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Code;
import dev.mpirecords.type.spi.Decoder;
import java.util.HashMap;
import java.util.HashSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the parts of a graph that could go wrong on objects that still lack fields. A set or map of
 * such objects stays empty until their cycle is closed, and a copy is then compared with it.
 */
public final class Unfinished {
  private static final ClassValue<Boolean> HASHES_BY_IDENTITY =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> javaClass) {
          try {
            return javaClass.getMethod("hashCode").getDeclaringClass() == Object.class
                && javaClass.getMethod("equals", Object.class).getDeclaringClass() == Object.class;
          } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
          }
        }
      };

  private Unfinished() {}

  /**
   * Fills a collection or map that looks at its members, now or when they are finished.
   *
   * @param read a list or an {@link EntryList}, into which {@code reading} puts what the code reads
   */
  static <M> void fill(
      Object holder, Codec<M> members, GraphReader graph, Object read, Consumer<Code<M>> reading) {
    long before = graph.unfinishedReferences();
    reading.accept(Holders.isOrdered(holder) ? members : graph.hashWork.counting(members));
    boolean mustWait =
        graph.unfinishedReferences() != before
            && members.hasSharedTypes()
            && !hashesByIdentity(holder, read);
    if (mustWait || !tryRefill(holder, read)) {
      if (graph.isCycleOpen()) {
        graph.completion.whenCycleCloses(
            () -> wasFilled(holder, read),
            () ->
                "has a set or map of "
                    + members
                    + " in a cycle, which cannot hold them all or find them. The bytes are damaged,"
                    + " or hashCode, equals or compareTo reads fields that do not travel.");
      } else {
        // The members' hashes may read fields that their callbacks rebuild.
        graph.completion.runCallbacks();
        if (!Holders.refill(holder, read)) {
          throw FieldError.inField(CollectionCodec.repeated(), "(a member)");
        }
      }
    }
    graph.completion.keepSearchable(() -> holder);
  }

  private static boolean tryRefill(Object holder, Object read) {
    try {
      return Holders.refill(holder, read);
    } catch (RuntimeException _) {
      // The next attempt reports it.
      return false;
    }
  }

  private static boolean wasFilled(Object holder, Object read) {
    if (Holders.sizeOf(holder) == Holders.sizeOf(read) && Holders.findsItsMembers(holder)) {
      return true;
    }
    Holders.refill(holder, read);
    return false;
  }

  private static boolean hashesByIdentity(Object holder, Object read) {
    if (!(holder instanceof HashSet || holder instanceof HashMap)) {
      return false;
    }
    for (Object member : Holders.membersOf(read)) {
      if (member != null && !HASHES_BY_IDENTITY.get(member.getClass())) {
        return false;
      }
    }
    return true;
  }

  /** Reads a class through its stand-in, which may be unfinished when it is converted. */
  @SuppressWarnings("ReferenceEquality") // A conversion that returns its argument copies nothing.
  static <S, T> T convert(
      Codec<T> type,
      Codec<S> standIn,
      Conversion<S, T> conversion,
      GraphReader graph,
      Input input) {
    long before = graph.unfinishedReferences();
    int waiting = graph.completion.repairsWaiting();
    S read = standIn.readFrom(input);
    T value = conversion.valueOf(read);
    if (value == read) {
      return value;
    }
    if (graph.unfinishedReferences() != before
        && (graph.completion.repairsWaiting() != waiting || Holders.looksAtMembers(value))) {
      graph.completion.whenCycleCloses(
          () -> {
            T again = conversion.valueOf(read);
            boolean wasRight = Holders.isFaithfulCopy(value, again, type);
            if (!wasRight && Holders.isHolder(value)) {
              Holders.refill(value, again);
            }
            return wasRight;
          },
          () ->
              "has a "
                  + standIn
                  + " in a cycle, whose set or map was converted before its members were finished."
                  + " Send them in a field of a shared class instead.");
    }
    if (Holders.looksAtMembers(value)) {
      graph.completion.keepSearchable(() -> value);
    }
    return value;
  }

  public static boolean isInGraph(Decoder decoder) {
    return ((Input) decoder).graphReader != null;
  }

  /** A record's fields cannot be set, so a copy that its constructor made too early is an error. */
  public static <V> void checkCopy(
      String field, Supplier<V> accessor, V received, Code<V> code, Decoder decoder) {
    GraphReader graph = ((Input) decoder).graphReader;
    if (graph == null) {
      return;
    }
    if (graph.isCycleOpen()) {
      graph.completion.whenCycleCloses(
          () -> Holders.isFaithfulCopy(accessor.get(), received, code),
          () ->
              "has a cycle through "
                  + field
                  + ", which the constructor copied before its members were finished. Store it as"
                  + " it is given, or use a class that has a constructor with no parameters.");
    }
    if (Holders.isHolder(received)) {
      graph.completion.keepSearchable(accessor);
    }
  }

  /** Runs the callback when the whole value has been read, or now if that is not being tracked. */
  public static void atEnd(@Nullable Decoder decoder, Runnable callback) {
    GraphReader graph = decoder == null ? null : ((Input) decoder).graphReader;
    if (graph == null) {
      callback.run();
    } else {
      graph.completion.atEnd(callback);
    }
  }
}
