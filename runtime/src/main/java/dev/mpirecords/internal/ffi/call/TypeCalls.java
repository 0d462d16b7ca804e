package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.abi.Library;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** MPI's datatype constructors. Each returns a handle that is not yet committed. */
public final class TypeCalls {
  private static final NativeFunction CONTIGUOUS = new NativeFunction("MPI_Type_contiguous", "nDp");
  private static final NativeFunction STRUCT =
      new NativeFunction("MPI_Type_create_struct", "npppp");
  private static final NativeFunction RESIZED =
      new NativeFunction("MPI_Type_create_resized", "Dllp");
  private static final NativeFunction DUP = new NativeFunction("MPI_Type_dup", "Dp");
  private static final NativeFunction VECTOR = new NativeFunction("MPI_Type_vector", "nnnDp");
  private static final NativeFunction HVECTOR =
      new NativeFunction("MPI_Type_create_hvector", "nnlDp");
  private static final NativeFunction INDEXED = new NativeFunction("MPI_Type_indexed", "nppDp");
  private static final NativeFunction HINDEXED =
      new NativeFunction("MPI_Type_create_hindexed", "nppDp");
  private static final NativeFunction INDEXED_BLOCK =
      new NativeFunction("MPI_Type_create_indexed_block", "nnpDp");
  private static final NativeFunction HINDEXED_BLOCK =
      new NativeFunction("MPI_Type_create_hindexed_block", "nnpDp");
  private static final NativeFunction SUBARRAY =
      new NativeFunction("MPI_Type_create_subarray", "ipppiDp");
  private static final NativeFunction COMMIT = new NativeFunction("MPI_Type_commit", "p");
  static final NativeFunction FREE = new NativeFunction("MPI_Type_free", "p");

  private static final int CHUNK = 1 << 30;

  private TypeCalls() {}

  /** Takes any count: past 2^31, with no {@code _c} form, it joins whole chunks and the rest. */
  public static OwnedHandle contiguous(long count, long element) {
    SizeLimit.require(count, element);
    NativeFunction function = count <= Integer.MAX_VALUE ? CONTIGUOUS : CONTIGUOUS.large();
    if (count <= Integer.MAX_VALUE || function.exists()) {
      function.call(count, element, Scratch.get().address(0));
      return made();
    }
    int rest = (int) (count % CHUNK);
    try (OwnedHandle chunk = contiguous(CHUNK, element)) {
      return struct(
          new int[] {Math.toIntExact(count / CHUNK), rest},
          new long[] {0, (count - rest) * TypeQueries.extent(element)},
          new long[] {chunk.value(), element});
    }
  }

  public static OwnedHandle struct(int[] blockLengths, long[] displacements, long[] members) {
    Library library = Library.loaded();
    Scratch scratch = Scratch.get();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment handles = arena.allocate(ValueLayout.JAVA_LONG, members.length);
      for (int i = 0; i < members.length; i++) {
        library.writeHandle(
            HandleKind.DATATYPE,
            handles,
            (long) i * library.sizeOf(HandleKind.DATATYPE),
            members[i]);
      }
      STRUCT.call(
          members.length,
          arena.allocateFrom(ValueLayout.JAVA_INT, blockLengths).address(),
          arena.allocateFrom(ValueLayout.JAVA_LONG, displacements).address(),
          handles.address(),
          scratch.address(0));
    }
    return made();
  }

  public static OwnedHandle dup(long datatype) {
    return make(DUP, datatype);
  }

  public static OwnedHandle vector(int count, int blockLength, int stride, long element) {
    return make(VECTOR, count, blockLength, stride, element);
  }

  public static OwnedHandle hvector(int count, int blockLength, long stride, long element) {
    return make(HVECTOR, count, blockLength, stride, element);
  }

  public static OwnedHandle indexed(int[] blockLengths, int[] displacements, long element) {
    return make(INDEXED, blockLengths.length, blockLengths, displacements, element);
  }

  public static OwnedHandle hindexed(int[] blockLengths, long[] displacements, long element) {
    return make(HINDEXED, blockLengths.length, blockLengths, displacements, element);
  }

  public static OwnedHandle indexedBlock(int blockLength, int[] displacements, long element) {
    return make(INDEXED_BLOCK, displacements.length, blockLength, displacements, element);
  }

  public static OwnedHandle hindexedBlock(int blockLength, long[] displacements, long element) {
    return make(HINDEXED_BLOCK, displacements.length, blockLength, displacements, element);
  }

  public static OwnedHandle subarray(
      int[] sizes, int[] subsizes, int[] starts, Constant order, long element) {
    return make(SUBARRAY, sizes.length, sizes, subsizes, starts, order.value(), element);
  }

  /** Calls a constructor whose arguments are numbers and arrays, followed by the result. */
  private static OwnedHandle make(NativeFunction constructor, Object... arguments) {
    Scratch scratch = Scratch.get();
    try (Arena arena = Arena.ofConfined()) {
      long[] passed = new long[arguments.length + 1];
      for (int i = 0; i < arguments.length; i++) {
        passed[i] =
            switch (arguments[i]) {
              case int[] array -> arena.allocateFrom(ValueLayout.JAVA_INT, array).address();
              case long[] array -> arena.allocateFrom(ValueLayout.JAVA_LONG, array).address();
              default -> ((Number) arguments[i]).longValue();
            };
      }
      passed[arguments.length] = scratch.address(0);
      constructor.call(passed);
    }
    return made();
  }

  public static OwnedHandle resized(long datatype, long lowerBound, long extent) {
    Scratch scratch = Scratch.get();
    RESIZED.call(datatype, lowerBound, extent, scratch.address(0));
    return made();
  }

  public static OwnedHandle commit(OwnedHandle datatype) {
    COMMIT.call(Scratch.get().holding(HandleKind.DATATYPE, 0, datatype.value()));
    return datatype;
  }

  private static OwnedHandle made() {
    return OwnedHandle.made(HandleKind.DATATYPE, FREE);
  }
}
