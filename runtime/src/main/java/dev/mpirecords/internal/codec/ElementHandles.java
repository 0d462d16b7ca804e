package dev.mpirecords.internal.codec;

import static java.lang.invoke.MethodType.methodType;

import dev.mpirecords.type.spi.Code;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** What a loop calls for each element. Each handle has the type of that method of {@link Code}. */
record ElementHandles(MethodHandle put, MethodHandle get, MethodHandle fill) {
  /** Calls the code that it is given. */
  static final ElementHandles OF_CODE =
      new ElementHandles(
          method("put", methodType(void.class, Object.class)),
          method("get", methodType(Object.class)),
          method("fill", methodType(Object.class, Object.class)));

  private static MethodHandle method(String name, MethodType start) {
    MethodType type = start.appendParameterTypes(MemorySegment.class, long.class, boolean.class);
    try {
      return MethodHandles.lookup().findVirtual(Code.class, name, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Code has no method " + name, e);
    }
  }
}
