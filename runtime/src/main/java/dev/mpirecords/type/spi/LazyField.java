package dev.mpirecords.type.spi;

import dev.mpirecords.internal.codec.FieldError;
import dev.mpirecords.internal.codec.FieldRestorer;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes its handles on first use, since from JDK 26 making one that sets a final field warns. */
final class LazyField implements FieldRestorer.Target {
  private final Access access;
  private final int levelsUp;
  private final String name;
  private final List<LazyField> earlier;

  // A race makes a handle twice.
  private @Nullable MethodHandle getter;
  private @Nullable MethodHandle setter;

  LazyField(Access access, int levelsUp, String name, List<LazyField> earlier) {
    this.access = access;
    this.levelsUp = levelsUp;
    this.name = name;
    this.earlier = earlier;
  }

  @Override
  public @Nullable Object get(Object owner) {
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

  @Override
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

  /** Only a second object can tell a collection of its own from one that a static field holds. */
  @Override
  @SuppressWarnings("ReferenceEquality")
  public boolean isMadeForEachObject(Object made) {
    Object other = newObject();
    Object its = get(other);
    return its != made && earlier.stream().noneMatch(field -> field.get(other) == its);
  }

  /** Null if the class has no constructor without parameters. */
  @Nullable Object inNewObject() {
    return access.hasEmptyConstructor() ? get(newObject()) : null;
  }

  private Object newObject() {
    try {
      return access.constructor().invoke();
    } catch (Throwable e) {
      throw FieldError.inField(e, "");
    }
  }
}
