package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.abi.Predefined;
import java.lang.foreign.Arena;

/** MPI's functions on files, as far as one rank needs them for contiguous bytes. */
public final class FileCalls {
  private static final NativeFunction OPEN = new NativeFunction("MPI_File_open", "CpiIp");
  private static final NativeFunction GET_SIZE = new NativeFunction("MPI_File_get_size", "Fp");
  private static final NativeFunction READ_AT = new NativeFunction("MPI_File_read_at", "FlpiDp");
  private static final NativeFunction WRITE_AT = new NativeFunction("MPI_File_write_at", "FlpiDp");
  private static final NativeFunction SYNC = new NativeFunction("MPI_File_sync", "F");
  private static final NativeFunction CLOSE = new NativeFunction("MPI_File_close", "p");

  private FileCalls() {}

  /** Opens a file that exists. It is a collective of MPI_COMM_SELF, so threads take turns. */
  public static synchronized OwnedHandle open(String name, Constant mode) {
    try (Arena arena = Arena.ofConfined()) {
      OPEN.call(
          Predefined.COMM_SELF.handle(),
          arena.allocateFrom(name).address(),
          mode.value(),
          Predefined.INFO_NULL.handle(),
          Scratch.get().address(0));
    }
    return OwnedHandle.made(HandleKind.FILE, CLOSE);
  }

  public static long size(long file) {
    Scratch scratch = Scratch.get();
    GET_SIZE.call(file, scratch.address(0));
    return scratch.getLong(0);
  }

  /** Returns how many bytes were read. */
  public static int read(long file, long offset, long address, int bytes) {
    return transfer(READ_AT, file, offset, address, bytes);
  }

  /** Returns how many bytes were written. */
  public static int write(long file, long offset, long address, int bytes) {
    return transfer(WRITE_AT, file, offset, address, bytes);
  }

  private static int transfer(
      NativeFunction function, long file, long offset, long address, int bytes) {
    Scratch scratch = Scratch.get();
    function.call(file, offset, address, bytes, Predefined.BYTE.handle(), scratch.status());
    return MessageCalls.byteCount(scratch);
  }

  public static void sync(long file) {
    SYNC.call(file);
  }
}
