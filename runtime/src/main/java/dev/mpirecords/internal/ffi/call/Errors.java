package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.abi.Library;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** Turns MPI's error codes into exceptions. */
public final class Errors {
  private static final NativeFunction ERROR_CLASS = new NativeFunction("MPI_Error_class", "ip");
  private static final NativeFunction ERROR_STRING = new NativeFunction("MPI_Error_string", "ipp");

  private Errors() {}

  static MpiCallException of(String function, int code) {
    Scratch scratch = Scratch.get();
    int errorClass =
        ERROR_CLASS.callUnchecked(code, scratch.address(0)) == 0 ? scratch.getInt(0) : code;
    String name = nameOf(errorClass);
    return new MpiCallException(function, name, textOf(code, name), Lifecycle.worldRank());
  }

  /** The error that MPI would report for an argument that must not reach it. */
  public static MpiCallException refusal(String function, Constant errorClass, String detail) {
    String name = "MPI_" + errorClass;
    String text = textOf(errorClass.value(), name);
    return new MpiCallException(
        function, name, text.isEmpty() ? detail : text + ". " + detail, Lifecycle.worldRank());
  }

  private static String nameOf(int errorClass) {
    for (Constant constant : Constant.values()) {
      if (constant.name().startsWith("ERR_") && constant.value() == errorClass) {
        return "MPI_" + constant;
      }
    }
    return "error class " + errorClass;
  }

  /** Without the name of the class, which Open MPI puts first and the exception says anyway. */
  private static String textOf(int code, String name) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment text = arena.allocate(Constant.MAX_ERROR_STRING.value() + 1L);
      ERROR_STRING.callUnchecked(code, text.address(), Scratch.get().address(0));
      return Library.loaded().abi().trustedPart(text.getString(0).strip()).replace(name + ": ", "");
    }
  }
}
