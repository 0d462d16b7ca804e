package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Code;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Bounds the work of hashing shared records. A record's own hashCode visits an object once for each
 * path to it, so a few damaged references could keep a set busy for years.
 */
final class HashWork {
  private static final long FREE_VISITS = 1 << 26;
  private static final long VISITS_FOR_A_BYTE = 1 << 10;

  /** For each shared object, the paths that start at it. */
  private final int[] paths;

  private final long budget;
  private final Map<Codec<?>, Counting<?>> counters = new HashMap<>();

  /** The paths through all references so far, and how many there were when this object began. */
  private long reached;

  private long reachedBefore;

  HashWork(int objects, long bytes) {
    paths = new int[objects];
    budget = FREE_VISITS + VISITS_FOR_A_BYTE * bytes;
  }

  void referredTo(int object) {
    reached += paths[object];
  }

  void finished(int object) {
    paths[object] = Math.clamp(1 + reached - reachedBefore, 1, Integer.MAX_VALUE);
    reachedBefore = reached;
  }

  /** The code for members that will be hashed. */
  @SuppressWarnings("unchecked") // Each type has its own counter.
  <M> Code<M> counting(Codec<M> members) {
    return members.hasSharedTypes()
        ? (Code<M>) counters.computeIfAbsent(members, _ -> new Counting<>(members))
        : members;
  }

  private final class Counting<M> extends Code<M> {
    private final Codec<M> members;
    private long visits;
    private boolean isExempt;

    Counting(Codec<M> members) {
      this.members = members;
    }

    @Override
    public void writeTo(M value, Encoder encoder) {
      members.writeTo(value, encoder);
    }

    @Override
    public M readFrom(Decoder decoder) {
      long before = reached;
      M member = members.readFrom(decoder);
      long own = reached - before;
      visits += own;
      if (!isExempt && (visits > budget || own >= Integer.MAX_VALUE)) {
        if (hashFollowsEveryReference(members)) {
          throw new FieldError(
              "would take too long to hash, since a record's hashCode visits a shared object once"
                  + " for each path to it. The bytes are damaged, or the records need a hashCode"
                  + " and equals that read only a key.");
        }
        isExempt = true;
      }
      return member;
    }
  }

  private static boolean hashFollowsEveryReference(Codec<?> type) {
    Set<Codec<?>> parts = new HashSet<>();
    var _ = Schema.of(type, parts);
    return parts.stream().noneMatch(part -> part.hasSharedTypes() && mayHashLess(part));
  }

  private static boolean mayHashLess(Codec<?> type) {
    Class<?> javaClass = type.javaClass();
    if (javaClass == null || !(type instanceof VariableStructCodec)) {
      return type instanceof CollectionCodec.OfArray
          || type instanceof MappedCodec
          || type instanceof JdkCollectionCodec;
    }
    try {
      // The one that the compiler writes is final.
      return !javaClass.isRecord()
          || !Modifier.isFinal(javaClass.getMethod("hashCode").getModifiers());
    } catch (NoSuchMethodException e) {
      throw new AssertionError(e);
    }
  }
}
