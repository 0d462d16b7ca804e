package dev.mpirecords.type.spi;

import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.internal.codec.LazyField;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;

/**
 * Reaches members that generated code cannot name. It uses the rights of the generated class, which
 * lies in the same module, so nothing has to be opened.
 */
public final class Access {
  private final MethodHandles.Lookup lookup;
  private final Class<?> javaClass;
  private final List<LazyField> fields = new ArrayList<>();

  /** Takes the lookup of the generated class, and the annotated class. */
  public Access(MethodHandles.Lookup lookup, Class<?> javaClass) {
    this.lookup = lookup;
    this.javaClass = javaClass;
  }

  /** {@return a handle that reads a field that is declared so many superclasses up} */
  public MethodHandle getter(int levelsUp, String name, Class<?> type) {
    try {
      Field field = field(levelsUp, name);
      return lookupIn(field.getDeclaringClass())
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

  /** {@return a handle that calls a method with no parameters, declared so many superclasses up} */
  public MethodHandle method(int levelsUp, String name) {
    try {
      Class<?> owner = superclass(levelsUp);
      return lookupIn(owner).unreflect(owner.getDeclaredMethod(name));
    } catch (ReflectiveOperationException e) {
      throw unreachable(name, e);
    }
  }

  /** {@return a field that is set only if a constructor leaves it wrong} Ask in field order. */
  public ReceivedField field(int levelsUp, String name, boolean isFinal) {
    LazyField field = new LazyField(this, javaClass, levelsUp, name, List.copyOf(fields));
    fields.add(field);
    return new ReceivedField(field, javaClass.getSimpleName().concat(".").concat(name), isFinal);
  }

  /** What lies in another module can only be reached if it is public. */
  private MethodHandles.Lookup lookupIn(Class<?> owner) throws IllegalAccessException {
    return owner.getModule().isOpen(owner.getPackageName(), javaClass.getModule())
        ? MethodHandles.privateLookupIn(owner, lookup)
        : lookup;
  }

  private Field field(int levelsUp, String name) throws NoSuchFieldException {
    return superclass(levelsUp).getDeclaredField(name);
  }

  private Class<?> superclass(int levelsUp) {
    Class<?> owner = javaClass;
    for (int i = 0; i < levelsUp && owner.getSuperclass() != null; i++) {
      owner = owner.getSuperclass();
    }
    return owner;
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
