package dev.mpirecords.internal.file;

import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.call.FileCalls;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.ffi.quirk.FileAlias;
import dev.mpirecords.internal.file.format.ByteSource;
import dev.mpirecords.internal.file.format.Damage;
import dev.mpirecords.internal.request.BlockingCallPool;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.internal.session.Waiter;
import dev.mpirecords.internal.trace.Trace;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One rank's MPI-IO handle on a file. No call on it is collective, so none can hang when another
 * rank fails, and each reports its own short count.
 */
final class MpiFile implements ByteSource, AutoCloseable {
  private static final int LARGEST_CALL = 1 << 30;
  private static final String NO_SPACE = ". The disk or the quota may be full. Free some space.";

  private final OwnedHandle handle;
  private long size = -1;

  private MpiFile(OwnedHandle handle) {
    this.handle = handle;
  }

  static MpiFile open(Path path, boolean forWriting) throws IOException {
    Constant mode = forWriting ? Constant.MODE_WRONLY : Constant.MODE_RDONLY;
    try (FileAlias alias = FileAlias.of(path)) {
      return new MpiFile(call("openFile", 0, () -> FileCalls.open(alias.name(), mode)));
    }
  }

  @Override
  public long size() {
    if (size < 0) {
      size = call("fileSize", 0, () -> FileCalls.size(handle.value()));
    }
    return size;
  }

  @Override
  public void read(long offset, MemorySegment target) {
    for (long done = 0; done < target.byteSize(); done += LARGEST_CALL) {
      int bytes = (int) Math.min(LARGEST_CALL, target.byteSize() - done);
      long from = offset + done;
      long address = target.address() + done;
      if (call("readFile", bytes, () -> FileCalls.read(handle.value(), from, address, bytes))
          != bytes) {
        throw Damage.found("it ends before byte " + (from + bytes));
      }
    }
  }

  /** Writes native memory, which the caller keeps alive. */
  void write(long offset, MemorySegment source) {
    for (long done = 0; done < source.byteSize(); done += LARGEST_CALL) {
      int bytes = (int) Math.min(LARGEST_CALL, source.byteSize() - done);
      long to = offset + done;
      long address = source.address() + done;
      if (store("writeFile", bytes, () -> FileCalls.write(handle.value(), to, address, bytes))
          != bytes) {
        // Quirk.FULL_DISK_IS_SILENT.
        throw new MpiFileException("the write stopped before byte " + (to + bytes) + NO_SPACE);
      }
    }
  }

  void write(long offset, byte[] bytes) {
    try (Arena arena = Arena.ofConfined()) {
      write(offset, arena.allocateFrom(ValueLayout.JAVA_BYTE, bytes));
    }
  }

  void sync() {
    var _ =
        store(
            "syncFile",
            0,
            () -> {
              FileCalls.sync(handle.value());
              return 0;
            });
  }

  @Override
  public void close() {
    var _ =
        call(
            "closeFile",
            0,
            () -> {
              handle.close();
              return 0;
            });
  }

  /** Libraries seldom say why a write failed. */
  private static int store(String verb, int bytes, Supplier<Integer> work) {
    try {
      return call(verb, bytes, work);
    } catch (MpiCallException e) {
      throw new MpiFileException(e.getMessage() + NO_SPACE, e);
    }
  }

  private static <R> R call(String verb, int bytes, Supplier<R> work) {
    AtomicReference<@Nullable R> result = new AtomicReference<>();
    Trace trace = Trace.begin();
    Gate.enter(verb);
    try (var _ = Waiter.on(() -> List.of(Call.unaided(verb, "")))) {
      BlockingCallPool.runParking(() -> result.set(work.get()));
    } finally {
      Gate.exit();
    }
    if (trace != null) {
      trace.end(verb, null, -1, bytes);
    }
    return Objects.requireNonNull(result.get());
  }
}
