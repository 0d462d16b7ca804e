package dev.mpirecords.internal.device;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.device.Registrations.Reduction;
import dev.mpirecords.internal.device.Registrations.Route;
import dev.mpirecords.type.MpiBuffer;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A posted call that the host is carrying out. No method blocks. */
sealed interface RunningCall {
  /** Stands for a call whose failure there was no room to record. */
  RunningCall OUT_OF_MEMORY =
      new Task(CompletableFuture.failedFuture(new OutOfMemoryError("Java heap space")));

  boolean isDone();

  /** Of a call that is done: a receive's status, or null. Throws what the call failed with. */
  @Nullable Object result();

  /** Tries to end the call early, and returns whether it has ended. */
  boolean giveUp();

  /** Checks a call and starts it. Whatever goes wrong becomes the call's failure. */
  static RunningCall start(PostedCall call, Registrations registrations) {
    try {
      if (call.operation() < PostedCall.SEND || call.operation() > PostedCall.ALL_REDUCE) {
        throw new DeviceError(
            DeviceError.OPERATION,
            "Device code posted operation "
                + call.operation()
                + ", which is unknown. Use the header of this release.");
      }
      Route route = registrations.route(call.communicator());
      FixedCodec<?> type = registrations.type(call.type());
      return switch (call.operation()) {
        case PostedCall.SEND ->
            new Message(
                route
                    .communicator()
                    .sendAsync(
                        registrations.buffer(type, call.sendAddress(), call.count()),
                        call.peer(),
                        call.tag()));
        case PostedCall.RECEIVE ->
            new Message(
                route
                    .receiver()
                    .startProbing(
                        registrations.buffer(type, call.receiveAddress(), call.count()),
                        call.peer(),
                        call.tag()));
        default ->
            new Task(
                CompletableFuture.runAsync(
                    reduction(
                        call,
                        registrations,
                        route.communicator(),
                        type,
                        registrations.reduction(call.op())),
                    route.collectives()));
      };
    } catch (RuntimeException | Error e) {
      return new Task(CompletableFuture.failedFuture(e));
    }
  }

  private static <T> Runnable reduction(
      PostedCall call,
      Registrations registrations,
      Communicator communicator,
      FixedCodec<?> named,
      Reduction<T> reduction) {
    FixedCodec<T> type = reduction.type();
    if (!type.equals(named)) {
      throw new DeviceError(
          DeviceError.OP,
          "Device code used op %d, which is for %s, on %s. Register an op for that type."
              .formatted(call.op(), type, named));
    }
    boolean toAll = call.operation() == PostedCall.ALL_REDUCE;
    int root = call.peer();
    if (!toAll && (root < 0 || root >= communicator.size())) {
      throw new DeviceError(
          DeviceError.RANK,
          "Device code named root %d, but the ranks are 0 to %d."
              .formatted(root, communicator.size() - 1));
    }
    boolean receives = toAll || root == communicator.rank();
    MpiBuffer<T> receive =
        registrations.buffer(type, call.receiveAddress(), receives ? call.count() : 0);
    if (receives && call.sendAddress() == PostedCall.IN_PLACE) {
      return toAll
          ? () -> communicator.allReduceInPlace(receive, reduction.op())
          : () -> communicator.reduceInPlace(receive, reduction.op(), root);
    }
    MpiBuffer<T> send = registrations.buffer(type, call.sendAddress(), call.count());
    return toAll
        ? () -> communicator.allReduce(send, receive, reduction.op())
        : () -> communicator.reduce(send, receive, reduction.op(), root);
  }

  /** A send or a receive, which the emissary drives. */
  record Message(Request<?> request) implements RunningCall {
    @Override
    public boolean isDone() {
      return request.test();
    }

    @Override
    public @Nullable Object result() {
      return request.await();
    }

    @Override
    public boolean giveUp() {
      return request.cancel() || request.test();
    }
  }

  /** A collective on another thread, or a call that was refused. */
  record Task(CompletableFuture<?> future) implements RunningCall {
    @Override
    public boolean isDone() {
      return future.isDone();
    }

    @Override
    public @Nullable Object result() {
      return future.join();
    }

    @Override
    public boolean giveUp() {
      return isDone();
    }
  }
}
