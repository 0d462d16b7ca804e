package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Code;
import dev.mpirecords.type.spi.Decoder;
import org.jspecify.annotations.Nullable;

/**
 * Gives one field of a class its received value after a constructor has put something else there. A
 * collection that the class made stays, with the received contents.
 */
@SuppressWarnings("ReferenceEquality") // The question is whose collection it is.
public final class FieldRestorer {
  private final LazyField field;
  private final String name;
  private final boolean isFinal;

  // A race only repeats the work of finding these out.
  private @Nullable Boolean isOwn;
  private @Nullable Class<?> unmodifiable;

  public FieldRestorer(LazyField field, String name, boolean isFinal) {
    this.isFinal = isFinal;
    this.field = field;
    this.name = name;
  }

  /** After a constructor that was given the value. A faithful copy stays. */
  public <V> void restore(
      Object owner, @Nullable V received, Code<V> code, @Nullable Decoder decoder) {
    GraphReader graph = graphOf(decoder);
    if (graph != null && graph.isCycleOpen()) {
      // A copy of a set that is still empty only looks faithful, so ask again later.
      graph.completion.whenCycleCloses(() -> wasFaithful(owner, received, code), this::problem);
    }
    if (graph == null || !graph.isCycleOpen() || !Holders.looksAtMembers(field.get(owner))) {
      var _ = wasFaithful(owner, received, code);
    }
    if (graph != null && Holders.isHolder(received)) {
      graph.completion.keepSearchable(() -> field.get(owner));
    }
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // V is the field's type.
  private <V> @Nullable V heldBy(Object owner) {
    return (V) field.get(owner);
  }

  private <V> boolean wasFaithful(Object owner, @Nullable V received, Code<V> code) {
    V kept = heldBy(owner);
    if (Holders.isFaithfulCopy(kept, received, code)) {
      return true;
    }
    if (kept == null
        || received == null
        || !Holders.isMembersAlone(received)
        || !setClone(owner, kept, received)) {
      field.set(owner, received);
    }
    return false;
  }

  /** After a constructor with no parameters. False leaves it to the caller to set the field. */
  public <V> boolean refill(
      Object owner, V made, V received, Code<V> code, @Nullable Decoder decoder) {
    if (!Holders.hasFormOf(made, received)) {
      return false;
    }
    GraphReader graph = graphOf(decoder);
    if (graph != null
        && graph.isCycleOpen()
        && (Holders.looksAtMembers(made) || (isFinal && mayBeView(made)))) {
      graph.completion.whenCycleCloses(
          new Refill<>(owner, made, received, code)::wasRight, this::problem);
    } else if (!refillNow(owner, made, received, code)) {
      if (graph == null || !Holders.isOrdered(made)) {
        return false;
      }
      // Its comparator may read fields that the members' callbacks rebuild.
      graph.completion.runCallbacks();
      if (!refillNow(owner, made, received, code)) {
        return false;
      }
    }
    if (graph != null && Holders.looksAtMembers(made)) {
      graph.completion.keepSearchable(() -> field.get(owner));
    }
    return true;
  }

  /** A refill that waits for the end of a cycle. */
  private final class Refill<V> {
    private final Object owner;
    private final V made;
    private final V received;
    private final Code<V> code;
    private boolean isSet;

    Refill(Object owner, V made, V received, Code<V> code) {
      this.code = code;
      this.owner = owner;
      this.made = made;
      this.received = received;
    }

    boolean wasRight() {
      if (isSet && Holders.isFaithfulCopy(heldBy(owner), received, code)) {
        return true;
      }
      isSet = refillNow(owner, made, received, code);
      if (!isSet && !Holders.isOrdered(made)) {
        field.set(owner, received);
        isSet = true;
      }
      return false;
    }
  }

  private <V> boolean refillNow(Object owner, V made, V received, Code<V> code) {
    if (mayBeView(made)) {
      if (isFinal && Holders.isFaithfulCopy(made, received, code)) {
        return true;
      }
      // Clearing a view, such as a map's key set, would empty what lies behind it.
      if (Holders.sizeOf(made) > 0) {
        return false;
      }
    }
    if (made.getClass() == unmodifiable) {
      return false;
    }
    Boolean own = isOwn;
    if (own == null) {
      own = field.isMadeForEachObject(made);
      isOwn = own;
    }
    return own ? takes(made, received) : setClone(owner, made, received);
  }

  private static boolean mayBeView(Object holder) {
    String name = holder.getClass().getName();
    return !Holders.isPlain(holder)
        && name.startsWith("java.")
        && name.contains("$")
        && !name.contains("$Synchronized");
  }

  /** For a collection that other objects may hold too. */
  private boolean setClone(Object owner, Object kept, Object received) {
    Object clone = Holders.cloneOf(kept);
    if (clone == null || !Holders.hasFormOf(clone, received) || !takes(clone, received)) {
      return false;
    }
    field.set(owner, clone);
    return true;
  }

  /** False if the sender cannot have had such a collection, since it would have sent otherwise. */
  private boolean takes(Object holder, Object received) {
    try {
      return Holders.refill(holder, received)
          && (!Holders.isOrdered(holder) || Holders.inSameOrder(holder, received));
    } catch (UnsupportedOperationException _) {
      unmodifiable = holder.getClass();
      return false;
    } catch (NullPointerException
        | ClassCastException
        | IllegalArgumentException
        | IllegalStateException _) {
      // These are how a collection refuses a member.
      return false;
    }
  }

  private String problem() {
    return "has a cycle through "
        + name
        + ", which cannot hold its members or find them. Let their hashCode, equals and compareTo"
        + " read only fields that travel.";
  }

  private static @Nullable GraphReader graphOf(@Nullable Decoder decoder) {
    return decoder == null ? null : ((Input) decoder).graphReader;
  }
}
