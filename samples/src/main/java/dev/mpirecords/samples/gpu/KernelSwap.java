package dev.mpirecords.samples.gpu;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mailbox;
import dev.mpirecords.Mpi;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Path;

/** The GPU threads of two ranks swap records and reduce, from inside one kernel (swap.cu). */
@SuppressWarnings("restricted")
final class KernelSwap {
  private static final int THREADS = 32;

  private final SymbolLookup library;

  private KernelSwap(Path library) {
    this.library = SymbolLookup.libraryLookup(library, Arena.global());
  }

  static void main(String[] args) {
    Mpi.run(world -> new KernelSwap(Path.of(args[0])).run(world));
  }

  private void run(Communicator world) {
    if (world.size() != 2) {
      throw new IllegalStateException("Run this on two ranks.");
    }
    MemorySegment slots = allocateShared(Mailbox.byteSize(THREADS));
    MpiBuffer<Body> bodies =
        BodyMpi.TYPE.wrap(allocateShared(2 * THREADS * BodyMpi.TYPE.descriptor().extent()));
    MpiBuffer<Double> total = MpiType.DOUBLE.wrap(allocateShared(Double.BYTES));
    for (int i = 0; i < THREADS; i++) {
      bodies.set(i, new Body(100 * world.rank() + i, 1 + world.rank()));
    }

    try (Mailbox mailbox = Mailbox.open(slots)) {
      mailbox.expose(bodies.segment());
      mailbox.expose(total.segment());
      int worldId = mailbox.register(world);
      int bodyId = mailbox.register(BodyMpi.TYPE);
      int doubleId = mailbox.register(MpiType.DOUBLE);
      int sumId = mailbox.register(MpiType.DOUBLE, Op.sum());
      int error =
          launch(
              slots,
              worldId,
              bodyId,
              doubleId,
              sumId,
              world.rank(),
              bodies.segment(),
              THREADS,
              total.segment());
      if (error != 0) {
        throw new IllegalStateException("Error " + error, mailbox.lastFailure().orElse(null));
      }
    }
    IO.println(
        "rank %d got %s last, and the total mass is %s"
            .formatted(world.rank(), bodies.get(bodies.count() - 1), total.get(0)));
  }

  private int launch(Object... arguments) {
    FunctionDescriptor signature =
        FunctionDescriptor.of(
            JAVA_INT, ADDRESS, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT,
            ADDRESS);
    return (int) call("run_swap", signature, arguments);
  }

  private MemorySegment allocateShared(long bytes) {
    MemorySegment memory =
        (MemorySegment) call("allocate_shared", FunctionDescriptor.of(ADDRESS, JAVA_LONG), bytes);
    if (memory.address() == 0) {
      throw new IllegalStateException(
          "CUDA gave no mapped memory. Is there a GPU, with its driver?");
    }
    return memory.reinterpret(bytes);
  }

  private Object call(String function, FunctionDescriptor signature, Object... arguments) {
    try {
      return Linker.nativeLinker()
          .downcallHandle(library.findOrThrow(function), signature)
          .invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException(function + " failed", e);
    }
  }
}
