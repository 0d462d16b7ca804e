package dev.mpirecords.internal.device;

import dev.mpirecords.Communicator;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.BuiltInOp;
import dev.mpirecords.internal.codec.FieldwiseOp;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.message.Receiver;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.Op;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * What device code may name. Ids start at 1 and run through all kinds, so that neither a zero nor
 * an id in the wrong argument is valid.
 */
public final class Registrations {
  /**
   * A registered communicator.
   *
   * @param collectives runs them one at a time, as MPI requires, and blocking, so that they match
   *     other ranks' blocking calls
   */
  record Route(Communicator communicator, Receiver receiver, ExecutorService collectives) {}

  record Reduction<T>(FixedCodec<T> type, Op<T> op) {}

  private record Range(MemorySegment memory, long deviceAddress) {}

  private final List<Object> entries = new ArrayList<>();
  private final List<Range> ranges = new ArrayList<>();

  public synchronized int add(Communicator communicator, Receiver receiver) {
    for (Object entry : entries) {
      if (entry instanceof Route route && route.communicator().equals(communicator)) {
        return idOf(route);
      }
    }
    return idOf(
        new Route(
            communicator,
            receiver,
            Executors.newSingleThreadExecutor(
                Thread.ofPlatform().name("mpi-mailbox-collectives").daemon().factory())));
  }

  public int add(FixedCodec<?> type) {
    return idOf(type);
  }

  /** Refuses now an op that does not fit, which device code would only see as an error code. */
  public <T> int add(FixedCodec<T> type, Op<T> op) {
    if (op instanceof BuiltInOp<T> builtIn) {
      builtIn.operand(type);
    } else if (op instanceof FieldwiseOp<T> fieldwise) {
      fieldwise.checkFit(type);
    }
    return idOf(new Reduction<>(type, op));
  }

  private synchronized int idOf(Object entry) {
    if (!entries.contains(entry)) {
      entries.add(entry);
    }
    return entries.indexOf(entry) + 1;
  }

  public synchronized void expose(MemorySegment memory, long deviceAddress) {
    ranges.add(new Range(requireShared(memory, "Exposed memory"), deviceAddress));
  }

  static MemorySegment requireShared(MemorySegment memory, String role) {
    if (!memory.isNative()
        || !memory.scope().isAlive()
        || !memory.isAccessibleBy(Thread.ofVirtual().unstarted(() -> {}))) {
      throw new MpiUsageException(
          role
              + " must be live native memory that any thread can use. Take it from Arena.ofShared(), or from the device's allocator.");
    }
    return memory;
  }

  Route route(int id) {
    return find(Route.class, id, DeviceError.COMMUNICATOR, "communicator");
  }

  FixedCodec<?> type(int id) {
    return find(FixedCodec.class, id, DeviceError.TYPE, "type");
  }

  Reduction<?> reduction(int id) {
    return find(Reduction.class, id, DeviceError.OP, "op");
  }

  private synchronized <E> E find(Class<E> kind, int id, int code, String noun) {
    if (id < 1 || id > entries.size() || !kind.isInstance(entries.get(id - 1))) {
      throw new DeviceError(
          code,
          "Device code named "
              + noun
              + " "
              + id
              + ", which is unknown. Pass it the id that Mailbox.register gave.");
    }
    return kind.cast(entries.get(id - 1));
  }

  /** The elements at a device address, as the host sees them. */
  synchronized <T> MpiBuffer<T> buffer(FixedCodec<T> type, long address, long count) {
    if (count < 0) {
      throw new DeviceError(
          DeviceError.COUNT, "Device code passed the count " + count + ". Pass 0 or more.");
    }
    long extent = type.shape().extent();
    if (count == 0) {
      return type.wrap(MemorySegment.NULL);
    }
    for (Range range : ranges) {
      long offset = address - range.deviceAddress();
      long room = range.memory().byteSize() - offset;
      if (offset >= 0 && room >= 0 && count <= room / extent && range.memory().scope().isAlive()) {
        return type.wrap(range.memory().asSlice(offset, count * extent));
      }
    }
    throw new DeviceError(
        DeviceError.BUFFER,
        "Device code named %d %s at 0x%x, outside the exposed memory. Pass that memory to Mailbox.expose."
            .formatted(count, type, address));
  }

  synchronized void close() {
    for (Object entry : entries) {
      if (entry instanceof Route route) {
        route.collectives().shutdown();
      }
    }
  }
}
