package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Queue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentMap;

/**
 * A queue, or a sorted, concurrent or enum set or map. It is a plain collection or map, after the
 * {@link CollectionForm} if the declared class leaves that open.
 */
final class JdkCollectionCodec<C> extends Codec<C> {
  private final Class<?> declared;
  private final Codec<C> plain;
  private final Fillable<C> contents;
  private final boolean ofEnums;
  private final String kind;
  private final OwnOrder ownOrder;

  static <C> Codec<C> of(Codec<C> plain, Class<?> declared) {
    return new JdkCollectionCodec<>(plain, declared, OwnOrder.NONE);
  }

  Codec<C> with(OwnOrder order) {
    return new JdkCollectionCodec<>(plain, declared, order);
  }

  @SuppressWarnings("unchecked") // It fills what it writes.
  private JdkCollectionCodec(Codec<C> plain, Class<?> declared, OwnOrder ownOrder) {
    super(declared, declared.getSimpleName() + typeArguments(plain.toString()));
    this.declared = declared;
    this.plain = plain;
    this.ownOrder = ownOrder;
    contents = (Fillable<C>) plain;
    ofEnums = declared == EnumSet.class || declared == EnumMap.class;
    kind = kindOf(declared);
    Class<?> members = contents.keys().javaClass();
    if (ofEnums && (members == null || !members.isEnum())) {
      throw new MpiUsageException(
          this + " needs the class of its enum. Use MpiType.of, or map(javaClass, to, from).");
    }
  }

  private static String typeArguments(String name) {
    return name.substring(name.indexOf('<'));
  }

  private static String kindOf(Class<?> declared) {
    if (declared == EnumSet.class) {
      return "set";
    } else if (declared == EnumMap.class) {
      return "map";
    } else if (CollectionForm.anyFits(declared)) {
      if (Queue.class.isAssignableFrom(declared)) {
        return "queue";
      } else if (SortedSet.class.isAssignableFrom(declared)) {
        return "sorted set";
      } else if (SortedMap.class.isAssignableFrom(declared)) {
        return "sorted map";
      } else if (ConcurrentMap.class.isAssignableFrom(declared)) {
        return "concurrent map";
      }
    }
    throw new MpiUsageException(
        declared.getName()
            + " is not a collection that can arrive. Name its interface, such as List, Set, Map or"
            + " BlockingQueue, or convert it with map(to, from).");
  }

  @Override
  public void writeTo(C value, Encoder encoder) {
    if (!ofEnums) {
      CollectionForm.write(Require.value(value), declared, ownOrder, encoder);
    }
    plain.writeTo(value, encoder);
  }

  @Override
  @SuppressWarnings("unchecked") // Both give an instance of the declared class.
  public C readFrom(Decoder decoder) {
    C value =
        (C)
            (ofEnums
                ? emptyOfEnums()
                : CollectionForm.read(declared, contents.keys(), ownOrder, decoder));
    contents.readInto(value, decoder);
    return value;
  }

  @SuppressWarnings("unchecked") // The constructor has checked that it is an enum.
  private <E extends Enum<E>> Object emptyOfEnums() {
    Class<E> members = (Class<E>) Objects.requireNonNull(contents.keys().javaClass());
    return declared == EnumSet.class ? EnumSet.noneOf(members) : new EnumMap<>(members);
  }

  @Override
  public void describe(String path, Schema schema) {
    contents.describeAs(kind, path, schema);
  }
}
