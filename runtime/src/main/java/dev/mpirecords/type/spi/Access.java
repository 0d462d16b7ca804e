package dev.mpirecords.type.spi;

import dev.mpirecords.error.MpiSetupException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;

/**
 * Reaches members that generated code cannot name. It uses the rights of the generated class, which
 * lies in the same module, so nothing has to be opened.
 */
public final class Access {
  private final MethodHandles.Lookup lookup;
  private final Class<?> javaClass;

  /** Takes the lookup of the generated class, and the annotated class. */
  public Access(MethodHandles.Lookup lookup, Class<?> javaClass) {
    this.lookup = lookup;
    this.javaClass = javaClass;
  }

  /** {@return a handle that reads a field that is declared so many superclasses up} */
  public MethodHandle getter(int levelsUp, String name, Class<?> type) {
    try {
      Field field = field(levelsUp, name);
      return MethodHandles.privateLookupIn(field.getDeclaringClass(), lookup)
          .unreflectGetter(field)
          .asType(MethodType.methodType(type, javaClass));
    } catch (ReflectiveOperationException e) {
      throw unreachable(name, e);
    }
  }

  /** {@return a handle that writes such a field, even a final one} */
  public MethodHandle setter(int levelsUp, String name, Class<?> type) {
    try {
      Field field = field(levelsUp, name);
      // Through the lookup, so that the JDK checks the generated class's module and not ours.
      lookup
          .findVirtual(
              Field.class, "setAccessible", MethodType.methodType(void.class, boolean.class))
          .invoke(field, true);
      return lookup
          .unreflectSetter(field)
          .asType(MethodType.methodType(void.class, javaClass, type));
    } catch (Throwable e) {
      throw unreachable(name, e);
    }
  }

  /** {@return a handle that calls a private constructor} */
  public MethodHandle constructor(Class<?>... parameters) {
    try {
      return MethodHandles.privateLookupIn(javaClass, lookup)
          .findConstructor(javaClass, MethodType.methodType(void.class, parameters));
    } catch (ReflectiveOperationException e) {
      throw unreachable("its constructor", e);
    }
  }

  private Field field(int levelsUp, String name) throws NoSuchFieldException {
    Class<?> owner = javaClass;
    for (int i = 0; i < levelsUp && owner.getSuperclass() != null; i++) {
      owner = owner.getSuperclass();
    }
    return owner.getDeclaredField(name);
  }

  private MpiSetupException unreachable(String member, Throwable cause) {
    return new MpiSetupException(
        "The generated code of "
            + javaClass.getName()
            + " cannot reach "
            + member
            + ": "
            + cause
            + ". Recompile it against the classes that the program runs with.",
        cause);
  }
}
