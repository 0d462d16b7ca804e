package dev.mpirecords.internal.request;

import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.Overlay;
import dev.mpirecords.internal.ffi.platform.ScopeHold;
import dev.mpirecords.type.MpiData;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a user's shared arena from being closed by another thread during a blocking call. */
public final class OpenArenas {
  private OpenArenas() {}

  /** Whether the data lies in such an arena. */
  public static boolean mayClose(@Nullable MpiData data) {
    Buffer<?> buffer = bufferOf(data);
    return buffer != null && buffer.isInUsersSharedArena();
  }

  private static @Nullable Buffer<?> bufferOf(@Nullable MpiData data) {
    return data instanceof Overlay overlay ? overlay.buffer() : (Buffer<?>) data;
  }

  public static void during(@Nullable MpiData data, Runnable call) {
    if (!mayClose(data)) {
      call.run();
      return;
    }
    Buffer<?> buffer = Objects.requireNonNull(bufferOf(data));
    buffer.requireOpen();
    if (Thread.currentThread().isVirtual()) {
      Keeper.during(buffer.segment(), call);
    } else {
      ScopeHold.during(buffer.segment(), call);
    }
  }

  public static <R> R resultDuring(MpiData data, Supplier<R> call) {
    if (!mayClose(data)) {
      return call.get();
    }
    CompletableFuture<R> result = new CompletableFuture<>();
    during(
        data,
        () -> {
          result.complete(call.get());
        });
    return result.join();
  }

  /** A platform thread that holds one arena for all virtual threads, so that they can park. */
  private static final class Keeper {
    private static final Map<MemorySegment.Scope, Keeper> OF_SCOPE = new HashMap<>();
    private static final Executor THREADS =
        Executors.newCachedThreadPool(
            Thread.ofPlatform().name("mpi-arena-keeper-", 1).daemon().factory());

    private final CompletableFuture<@Nullable Void> holding = new CompletableFuture<>();
    private final CompletableFuture<@Nullable Void> dismissed = new CompletableFuture<>();
    private final CompletableFuture<?> gone;
    private int users;

    private Keeper(MemorySegment memory) {
      Runnable stay =
          () -> {
            holding.complete(null);
            dismissed.join();
          };
      gone =
          CompletableFuture.runAsync(() -> ScopeHold.during(memory, stay), THREADS)
              .exceptionally(
                  failure -> {
                    holding.completeExceptionally(failure);
                    return null;
                  });
    }

    static void during(MemorySegment memory, Runnable call) {
      Keeper keeper;
      synchronized (OF_SCOPE) {
        keeper = OF_SCOPE.computeIfAbsent(memory.scope(), _ -> new Keeper(memory));
        keeper.users++;
      }
      try {
        keeper.holding.join();
        call.run();
      } finally {
        synchronized (OF_SCOPE) {
          if (--keeper.users == 0) {
            OF_SCOPE.remove(memory.scope());
            keeper.dismissed.complete(null);
          }
        }
        if (keeper.dismissed.isDone()) {
          keeper.gone.join();
        }
      }
    }
  }
}
