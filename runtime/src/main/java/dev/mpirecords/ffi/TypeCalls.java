package dev.mpirecords.ffi;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** MPI's datatype constructors. Each returns a handle that is not yet committed. */
public final class TypeCalls {
  private static final NativeFunction CONTIGUOUS = new NativeFunction("MPI_Type_contiguous", "nhp");
  private static final NativeFunction STRUCT =
      new NativeFunction("MPI_Type_create_struct", "npppp");
  private static final NativeFunction RESIZED =
      new NativeFunction("MPI_Type_create_resized", "hllp");
  private static final NativeFunction GET_EXTENT = new NativeFunction("MPI_Type_get_extent", "hpp");
  private static final NativeFunction COMMIT = new NativeFunction("MPI_Type_commit", "p");
  private static final NativeFunction FREE = new NativeFunction("MPI_Type_free", "p");

  private static final int CHUNK = 1 << 30;

  private TypeCalls() {}

  /** Takes any count: past 2^31 the result is a struct of whole chunks and the rest. */
  public static OwnedHandle contiguous(long count, long element) {
    Scratch scratch = Scratch.get();
    if (count <= Integer.MAX_VALUE) {
      CONTIGUOUS.call(count, element, scratch.address(0));
      return made(scratch);
    }
    GET_EXTENT.call(element, scratch.address(0), scratch.address(1));
    long extent = scratch.getLong(1);
    int rest = (int) (count % CHUNK);
    try (OwnedHandle chunk = contiguous(CHUNK, element)) {
      return struct(
          new int[] {Math.toIntExact(count / CHUNK), rest},
          new long[] {0, (count - rest) * extent},
          new long[] {chunk.value(), element});
    }
  }

  public static OwnedHandle struct(int[] blockLengths, long[] displacements, long[] members) {
    Library library = Library.loaded();
    Scratch scratch = Scratch.get();
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment handles = arena.allocate(ValueLayout.JAVA_LONG, members.length);
      for (int i = 0; i < members.length; i++) {
        library.writeHandle(handles, (long) i * library.handleSize(), members[i]);
      }
      STRUCT.call(
          members.length,
          arena.allocateFrom(ValueLayout.JAVA_INT, blockLengths).address(),
          arena.allocateFrom(ValueLayout.JAVA_LONG, displacements).address(),
          handles.address(),
          scratch.address(0));
    }
    return made(scratch);
  }

  public static OwnedHandle resized(long datatype, long lowerBound, long extent) {
    Scratch scratch = Scratch.get();
    RESIZED.call(datatype, lowerBound, extent, scratch.address(0));
    return made(scratch);
  }

  public static OwnedHandle commit(OwnedHandle datatype) {
    COMMIT.call(Scratch.get().holding(0, datatype.value()));
    return datatype;
  }

  private static OwnedHandle made(Scratch scratch) {
    return OwnedHandle.own(scratch.getHandle(0), FREE);
  }
}
