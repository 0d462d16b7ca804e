package dev.mpirecords.type.spi;

import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FieldRestorer;
import dev.mpirecords.internal.codec.LazyField;
import dev.mpirecords.internal.codec.OwnOrder;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import org.jspecify.annotations.Nullable;

/** A field of a class, in which a constructor may have put something else than what arrived. */
@SuppressWarnings({"exports", "ReferenceEquality"})
public final class ReceivedField {
  private final LazyField field;
  private final FieldRestorer restorer;
  private final boolean isFinal;

  ReceivedField(LazyField field, String name, boolean isFinal) {
    this.field = field;
    this.isFinal = isFinal;
    restorer = new FieldRestorer(field, name, isFinal);
  }

  /** {@return the field's type, which then also takes the comparator that the class gives it} */
  public MpiType<?> withOwnOrder(MpiType<?> type) {
    return OwnOrder.allowedIn(Codec.of(type), field::inNewObject);
  }

  /** Sets the field. Only the first call asks the JDK for the right to set a final one. */
  public void set(Object owner, @Nullable Object value) {
    field.set(owner, value);
  }

  /** Sets the field to what its constructor was given, unless it kept that or a faithful copy. */
  public <V> void restore(
      Object owner,
      @Nullable V kept,
      @Nullable V received,
      Code<V> code,
      @Nullable Decoder decoder) {
    if (kept != received) {
      restorer.restore(owner, received, code, decoder);
    }
  }

  /**
   * Moves what was received into the collection that the object made for itself.
   *
   * @return false if the caller must set the field instead
   */
  public <V> boolean refill(
      Object owner,
      @Nullable V made,
      @Nullable V received,
      Code<V> code,
      @Nullable Decoder decoder) {
    return made != null
        && received != null
        && (isFinal || !behavesAlike(made.getClass(), received))
        && restorer.refill(owner, made, received, code, decoder);
  }

  /** A LinkedHashMap is not among these, since it may be in the order of access. */
  private static boolean behavesAlike(Class<?> made, Object received) {
    return (made == ArrayList.class
            || made == HashMap.class
            || made == HashSet.class
            || made == LinkedHashSet.class)
        && made.isInstance(received);
  }
}
