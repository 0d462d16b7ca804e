package dev.mpirecords.internal.window;

import dev.mpirecords.internal.request.BlockingCallPool;
import dev.mpirecords.internal.request.Operation;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.type.MpiData;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A started put or get, which owns its call. */
final class AccessRequest<R extends @Nullable Object> extends Operation<R> {
  private final WindowCall call;
  private final Supplier<R> result;
  private CompletableFuture<?> access = new CompletableFuture<>();

  AccessRequest(NativeWindow window, WindowCall call, Supplier<R> result) {
    super(window);
    this.call = call;
    this.result = result;
  }

  @Override
  protected void launch() {
    access = call.launch();
    var _ = access.whenComplete((_, _) -> stepNow());
  }

  /** The {@link AccessQueue} says when it is done, so there is nothing to poll. */
  @Override
  protected void handToEmissary() {}

  @Override
  protected boolean advance() {
    return access.isDone();
  }

  @Override
  public Call call() {
    return call.calls().getFirst();
  }

  @Override
  protected @Nullable MpiData sentData() {
    return call.sentBuffer();
  }

  @Override
  protected @Nullable MpiData filledData() {
    return call.filledBuffer();
  }

  /** {@code synchronize} completes a put too. */
  @Override
  protected boolean mayBeForgotten() {
    return !call.isGet();
  }

  @Override
  protected R result() {
    BlockingCallPool.join(access);
    call.conclude();
    return result.get();
  }

  @Override
  protected void release() {
    call.release();
  }

  @Override
  public String toString() {
    return call.toString();
  }
}
