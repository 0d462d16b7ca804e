package dev.mpirecords.ffi;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.OptionalInt;

/** MPI's functions on communicators. */
public final class CommunicatorCalls {
  private static final NativeFunction RANK = new NativeFunction("MPI_Comm_rank", "hp");
  private static final NativeFunction SIZE = new NativeFunction("MPI_Comm_size", "hp");
  private static final NativeFunction GET_ATTR = new NativeFunction("MPI_Comm_get_attr", "hipp");
  private static final NativeFunction DUP = new NativeFunction("MPI_Comm_dup", "hp");
  private static final NativeFunction FREE = new NativeFunction("MPI_Comm_free", "p");

  private CommunicatorCalls() {}

  public static OwnedHandle duplicate(long communicator) {
    Scratch scratch = Scratch.get();
    DUP.call(communicator, scratch.address(0));
    return OwnedHandle.own(scratch.getHandle(0), FREE);
  }

  public static int rank(long communicator) {
    Scratch scratch = Scratch.get();
    RANK.call(communicator, scratch.address(0));
    return scratch.getInt(0);
  }

  public static int size(long communicator) {
    Scratch scratch = Scratch.get();
    SIZE.call(communicator, scratch.address(0));
    return scratch.getInt(0);
  }

  /** A predefined attribute of the world, such as {@code TAG_UB}. */
  @SuppressWarnings("restricted")
  public static OptionalInt worldAttribute(Constant key) {
    Scratch scratch = Scratch.get();
    GET_ATTR.call(
        Predefined.COMM_WORLD.handle(), key.value(), scratch.address(0), scratch.address(1));
    if (scratch.getInt(1) == 0) {
      return OptionalInt.empty();
    }
    MemorySegment value = MemorySegment.ofAddress(scratch.getLong(0)).reinterpret(Integer.BYTES);
    return OptionalInt.of(value.get(ValueLayout.JAVA_INT, 0));
  }
}
