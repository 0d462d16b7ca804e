package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.abi.Sentinel;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Optional;
import java.util.OptionalInt;

/** MPI's functions on communicators. */
public final class CommunicatorCalls {
  private static final NativeFunction RANK = new NativeFunction("MPI_Comm_rank", "Cp");
  private static final NativeFunction SIZE = new NativeFunction("MPI_Comm_size", "Cp");
  private static final NativeFunction GET_ATTR = new NativeFunction("MPI_Comm_get_attr", "Cipp");
  private static final NativeFunction DUP = new NativeFunction("MPI_Comm_dup", "Cp");
  private static final NativeFunction SPLIT = new NativeFunction("MPI_Comm_split", "Ciip");
  private static final NativeFunction SPLIT_TYPE =
      new NativeFunction("MPI_Comm_split_type", "CiiIp");
  private static final NativeFunction DIMS_CREATE = new NativeFunction("MPI_Dims_create", "iip");
  private static final NativeFunction CART_CREATE = new NativeFunction("MPI_Cart_create", "Cippip");
  private static final NativeFunction CART_SUB = new NativeFunction("MPI_Cart_sub", "Cpp");
  private static final NativeFunction GRAPH_CREATE =
      new NativeFunction("MPI_Dist_graph_create_adjacent", "CippippIip");
  private static final NativeFunction FREE = new NativeFunction("MPI_Comm_free", "p");

  private CommunicatorCalls() {}

  public static OwnedHandle duplicate(long communicator) {
    Scratch scratch = Scratch.get();
    DUP.call(communicator, scratch.address(0));
    return OwnedHandle.made(HandleKind.COMM, FREE);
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

  public static Optional<OwnedHandle> split(long parent, OptionalInt color, int key) {
    Scratch scratch = Scratch.get();
    SPLIT.call(parent, color.orElse(Constant.UNDEFINED.value()), key, scratch.address(0));
    return made(scratch);
  }

  public static Optional<OwnedHandle> splitBySharedMemory(long parent) {
    Scratch scratch = Scratch.get();
    SPLIT_TYPE.call(
        parent,
        Constant.COMM_TYPE_SHARED.value(),
        0,
        Predefined.INFO_NULL.handle(),
        scratch.address(0));
    return made(scratch);
  }

  /** Replaces each 0 so that the product is {@code ranks} and the dimensions are close. */
  public static int[] balance(int ranks, int[] dimensions) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment lengths = arena.allocateFrom(ValueLayout.JAVA_INT, dimensions);
      DIMS_CREATE.call(ranks, dimensions.length, lengths.address());
      return lengths.toArray(ValueLayout.JAVA_INT);
    }
  }

  /** Makes a grid in which ranks keep their numbers. */
  public static Optional<OwnedHandle> cartesian(long parent, int[] dimensions, boolean[] periodic) {
    Scratch scratch = Scratch.get();
    try (Arena arena = Arena.ofConfined()) {
      long lengths = arena.allocateFrom(ValueLayout.JAVA_INT, dimensions).address();
      CART_CREATE.call(
          parent, dimensions.length, lengths, flags(arena, periodic), 0, scratch.address(0));
    }
    return made(scratch);
  }

  public static Optional<OwnedHandle> subgrid(long grid, boolean[] kept) {
    Scratch scratch = Scratch.get();
    try (Arena arena = Arena.ofConfined()) {
      CART_SUB.call(grid, flags(arena, kept), scratch.address(0));
    }
    return made(scratch);
  }

  /** Makes a graph with no weights, in which ranks keep their numbers. */
  public static Optional<OwnedHandle> graph(long parent, Neighborhood edges) {
    Scratch scratch = Scratch.get();
    long unweighted = Sentinel.UNWEIGHTED.address();
    try (Arena arena = Arena.ofConfined()) {
      GRAPH_CREATE.call(
          parent,
          edges.sources.length,
          arena.allocateFrom(ValueLayout.JAVA_INT, edges.sources).address(),
          unweighted,
          edges.destinations.length,
          arena.allocateFrom(ValueLayout.JAVA_INT, edges.destinations).address(),
          unweighted,
          Predefined.INFO_NULL.handle(),
          0,
          scratch.address(0));
    }
    return made(scratch);
  }

  private static long flags(Arena arena, boolean[] flags) {
    MemorySegment ints = arena.allocate(ValueLayout.JAVA_INT, flags.length);
    for (int i = 0; i < flags.length; i++) {
      ints.setAtIndex(ValueLayout.JAVA_INT, i, flags[i] ? 1 : 0);
    }
    return ints.address();
  }

  /** Takes over the communicator in slot 0, which is null on a rank that is not a member. */
  static Optional<OwnedHandle> made(Scratch scratch) {
    long handle = scratch.getHandle(HandleKind.COMM, 0);
    if (handle == Predefined.COMM_NULL.handle()) {
      return Optional.empty();
    }
    // Some libraries do not pass the parent's error handler on through every constructor.
    Lifecycle.returnErrors(handle);
    return Optional.of(new OwnedHandle(HandleKind.COMM, handle, FREE));
  }
}
