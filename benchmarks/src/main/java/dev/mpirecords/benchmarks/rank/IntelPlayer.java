package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.Communicator;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * Packs by hand into a direct buffer, which Intel MPI's own binding sends. The binding is on no
 * Maven repository, so constant method handles, which compile to direct calls, stand in for it.
 */
final class IntelPlayer<T> extends Player {
  private static final MethodHandle SEND = pointToPoint("send");
  private static final MethodHandle RECEIVE = pointToPoint("recv");

  private final Payload<T> payload;
  private final ByteBuffer bytes;
  private List<T> held;

  IntelPlayer(Communicator world, Payload<T> payload) {
    super(world);
    this.payload = payload;
    bytes = ByteBuffer.allocateDirect(payload.mostBytes()).order(ByteOrder.nativeOrder());
    held = serves() ? payload.list() : List.of();
  }

  /** Runs a job with the binding started first, so that we attach to its MPI. */
  static void around(Runnable job) throws ReflectiveOperationException {
    Class<?> binding = Class.forName("mpi.MPI");
    binding.getMethod("Init", String[].class).invoke(null, (Object) new String[0]);
    job.run();
    binding.getMethod("Finalize").invoke(null);
  }

  /** A handle that takes the buffer, the number of bytes and the peer. */
  private static MethodHandle pointToPoint(String name) {
    try {
      Class<?> datatype = Class.forName("mpi.Datatype");
      Class<?> comm = Class.forName("mpi.Comm");
      MethodHandle call =
          MethodHandles.publicLookup()
              .unreflect(
                  Class.forName("mpi.PTP")
                      .getMethod(
                          name, Buffer.class, int.class, datatype, int.class, int.class, comm));
      call = MethodHandles.insertArguments(call, 4, TAG, comm.getField("WORLD").get(null));
      call = MethodHandles.insertArguments(call, 2, datatype.getField("BYTE").get(null));
      Class<?> result = call.type().returnType();
      if (result != void.class) {
        // A status holds native memory, and the binding keeps it until it is freed.
        MethodHandle free = MethodHandles.publicLookup().unreflect(result.getMethod("free"));
        call = MethodHandles.filterReturnValue(call, free);
      }
      return call.asType(MethodType.methodType(void.class, ByteBuffer.class, int.class, int.class));
    } catch (ReflectiveOperationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  @Override
  void send() {
    bytes.clear();
    for (T value : held) {
      payload.packing().writer().accept(value, bytes);
    }
    bytes.flip();
    try {
      SEND.invokeExact(bytes, bytes.limit(), peer);
    } catch (Throwable failure) {
      throw new IllegalStateException(failure);
    }
  }

  @Override
  void receive() {
    bytes.clear();
    try {
      RECEIVE.invokeExact(bytes, bytes.capacity(), peer);
    } catch (Throwable failure) {
      throw new IllegalStateException(failure);
    }
    List<T> arrived = new ArrayList<>(payload.count());
    for (int i = 0; i < payload.count(); i++) {
      arrived.add(payload.packing().reader().apply(bytes));
    }
    held = arrived;
  }

  @Override
  public boolean finish() {
    return payload.matches(held);
  }
}
