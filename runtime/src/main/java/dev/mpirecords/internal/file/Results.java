package dev.mpirecords.internal.file;

import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.FixedCodec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The buffers that a read allocates, which nobody else could close if it fails. */
final class Results {
  private final List<Buffer<?>> buffers = new ArrayList<>();

  private Results() {}

  static <R extends @Nullable Object> R closedOnFailure(Function<Results, R> read) {
    Results results = new Results();
    try {
      return read.apply(results);
    } catch (RuntimeException | Error failure) {
      for (Buffer<?> buffer : results.buffers) {
        try {
          buffer.close();
        } catch (RuntimeException inUse) {
          failure.addSuppressed(inUse);
        }
      }
      throw failure;
    }
  }

  <T> Buffer<T> allocate(FixedCodec<T> type, long count) {
    return add(Buffer.allocate(type, count));
  }

  <T> Buffer<T> add(Buffer<T> buffer) {
    buffers.add(buffer);
    return buffer;
  }
}
