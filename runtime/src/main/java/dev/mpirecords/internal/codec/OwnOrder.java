package dev.mpirecords.internal.codec;

import java.util.Comparator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The comparator that a field has in a new object. Every rank has it, so it need not travel. */
public final class OwnOrder {
  static final OwnOrder NONE = new OwnOrder(() -> null);

  private final Supplier<@Nullable Object> newCollection;

  // A race makes one more object.
  private volatile @Nullable Comparator<?> comparator;

  private OwnOrder(Supplier<@Nullable Object> newCollection) {
    this.newCollection = newCollection;
  }

  /** The same type, which also takes the comparator of the collection that is supplied. */
  public static Codec<?> allowedIn(Codec<?> type, Supplier<@Nullable Object> newCollection) {
    if (type instanceof OptionalCodec<?> optional && optional.isNullable()) {
      return new OptionalCodec<>(allowedIn(optional.content, newCollection), false);
    }
    return type instanceof JdkCollectionCodec<?> collection
        ? collection.with(new OwnOrder(newCollection))
        : type;
  }

  @Nullable Comparator<?> comparator() {
    Comparator<?> known = comparator;
    if (known == null) {
      known = Holders.comparatorOf(newCollection.get());
      comparator = known;
    }
    return known;
  }
}
