package dev.mpirecords.type.codec;

import dev.mpirecords.error.MpiSetupException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** Finds a class's type. A generated class registers itself, so no module has to be opened. */
public final class Registry {
  private static final Map<Class<?>, Codec<?>> TYPES = new ConcurrentHashMap<>();

  private Registry() {}

  public static <T> void register(Class<T> javaClass, Codec<T> codec) {
    TYPES.put(javaClass, codec);
  }

  @SuppressWarnings("unchecked") // register pairs each class with its own codec.
  public static <T> Codec<T> typeOf(Class<T> javaClass) {
    if (!TYPES.containsKey(javaClass)) {
      try {
        Class.forName(javaClass.getName() + "Mpi", true, javaClass.getClassLoader());
      } catch (ClassNotFoundException e) {
        throw new MpiSetupException(javaClass.getName() + " has no generated MPI type.", e);
      }
    }
    return (Codec<T>) Objects.requireNonNull(TYPES.get(javaClass));
  }

  /** The type under which the {@code send(Record)} shorthand sends this value. */
  @SuppressWarnings("unchecked") // It is only given this value.
  public static Codec<Record> typeOfRecord(Record value) {
    return (Codec<Record>) typeOf(value.getClass());
  }
}
