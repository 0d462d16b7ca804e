package dev.mpirecords.internal.codec;

import dev.mpirecords.type.spi.Access;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes its handles on first use, since from JDK 26 making one that sets a final field warns. */
public final class LazyField {
  private final Access access;
  private final Class<?> javaClass;
  private final int levelsUp;
  private final String name;
  private final List<LazyField> earlier;

  // A race makes a handle twice.
  private @Nullable MethodHandle getter;
  private @Nullable MethodHandle setter;

  public LazyField(
      Access access, Class<?> javaClass, int levelsUp, String name, List<LazyField> earlier) {
    this.access = access;
    this.javaClass = javaClass;
    this.levelsUp = levelsUp;
    this.name = name;
    this.earlier = earlier;
  }

  @Nullable Object get(Object owner) {
    MethodHandle handle = getter;
    if (handle == null) {
      handle = access.getter(levelsUp, name, Object.class).asType(MethodType.genericMethodType(1));
      getter = handle;
    }
    try {
      return (Object) handle.invokeExact(owner);
    } catch (Throwable e) {
      throw FieldError.inField(e, name);
    }
  }

  public void set(Object owner, @Nullable Object value) {
    MethodHandle handle = setter;
    if (handle == null) {
      handle =
          access
              .setter(levelsUp, name, Object.class)
              .asType(MethodType.methodType(void.class, Object.class, Object.class));
      setter = handle;
    }
    try {
      handle.invokeExact(owner, value);
    } catch (Throwable e) {
      throw FieldError.inField(e, name);
    }
  }

  /**
   * Whether each object gets a collection that no other object and no earlier field has. Only a
   * second object can tell.
   */
  @SuppressWarnings("ReferenceEquality")
  boolean isMadeForEachObject(Object made) {
    Object other = newObject();
    Object its = get(other);
    return its != made && earlier.stream().noneMatch(field -> field.get(other) == its);
  }

  /** Null if the class has no constructor without parameters. */
  public @Nullable Object inNewObject() {
    return Arrays.stream(javaClass.getDeclaredConstructors())
            .anyMatch(each -> each.getParameterCount() == 0)
        ? get(newObject())
        : null;
  }

  private Object newObject() {
    try {
      return access.constructor().invoke();
    } catch (Throwable e) {
      throw FieldError.inField(e, "");
    }
  }
}
