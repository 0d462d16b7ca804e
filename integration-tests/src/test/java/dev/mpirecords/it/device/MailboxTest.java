package dev.mpirecords.it.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mailbox;
import dev.mpirecords.Request;
import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.request.Outstanding;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.it.support.Vec3;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;

/** Runs the header's functions from the native threads of threads.c. */
@SuppressWarnings("restricted")
@Tag("transport")
@Tag("c")
class MailboxTest {
  private static final int ERR_MAILBOX = 1;
  private static final MpiType<Vec3> VEC3 = MpiType.of(Vec3.class);

  private static final class Native {
    static final SymbolLookup THREADS = load();

    private static SymbolLookup load() {
      Path header = NativeCompiler.source("mpi_records_device.h", Mailbox.header());
      Path source = NativeCompiler.resource(MailboxTest.class, "threads.c");
      return SymbolLookup.libraryLookup(
          NativeCompiler.sharedLibrary(source, "-O2", "-pthread", "-I" + header.getParent()),
          Arena.global());
    }
  }

  private final MemorySegment memory = Arena.ofAuto().allocate(Mailbox.byteSize(3), 8);

  private static int call(String function, Object... arguments) {
    MemoryLayout[] parameters =
        Arrays.stream(arguments)
            .map(
                argument ->
                    argument instanceof Integer ? ValueLayout.JAVA_INT : ValueLayout.ADDRESS)
            .toArray(MemoryLayout[]::new);
    try {
      return (int)
          Linker.nativeLinker()
              .downcallHandle(
                  Native.THREADS.findOrThrow(function),
                  FunctionDescriptor.of(ValueLayout.JAVA_INT, parameters))
              .invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new AssertionError(e);
    }
  }

  private static void passes(Mailbox mailbox, String function, Object... arguments) {
    assertThat(call(function, arguments))
        .as("the failing line of threads.c; last failure: %s", mailbox.lastFailure())
        .isZero();
  }

  @MpiTest
  void moreThreadsThanSlotsSendAndReceiveStructs(Communicator world) {
    try (MpiBuffer<Particle> data = MpiType.of(Particle.class).allocate(24 * 600);
        Mailbox mailbox = Mailbox.open(memory)) {
      mailbox.expose(data.segment());
      passes(
          mailbox,
          "exchange",
          memory,
          mailbox.register(world),
          mailbox.register(data.type()),
          world.rank(),
          data.segment());
    }
  }

  @MpiTest
  void aMailboxServesACommunicatorOfTheOtherWireMode(Communicator world) {
    WireMode other = world.wireMode() == WireMode.BYTES ? WireMode.DATATYPE : WireMode.BYTES;
    try (Communicator duplicate = world.duplicate(other)) {
      moreThreadsThanSlotsSendAndReceiveStructs(duplicate);
    }
  }

  @MpiTest
  void structsAreReducedWithBuiltInOpsAndLambdas(Communicator world) {
    Op<Vec3> lambda = Op.of((a, b) -> new Vec3(a.x() + b.x(), a.y() + b.y(), a.z() + b.z()));
    try (MpiBuffer<Vec3> data = VEC3.allocate(3);
        Mailbox mailbox = Mailbox.open(memory)) {
      mailbox.expose(data.segment());
      for (int op : new int[] {mailbox.register(VEC3, Op.sum()), mailbox.register(VEC3, lambda)}) {
        passes(
            mailbox,
            "reductions",
            memory,
            mailbox.register(world),
            mailbox.register(VEC3),
            op,
            world.rank(),
            data.segment());
      }
    }
  }

  @MpiTest
  void aDevicesCollectiveMatchesAHostsBlockingOneAtAnotherAddress(Communicator world) {
    try (MpiBuffer<Long> data = MpiType.LONG.allocate(1);
        Mailbox mailbox = Mailbox.open(memory)) {
      data.set(0, 20L + world.rank());
      if (world.rank() == 0) {
        mailbox.expose(data.segment(), 0x7000);
        passes(
            mailbox,
            "all_reduce",
            memory,
            mailbox.register(world),
            mailbox.register(MpiType.LONG),
            mailbox.register(MpiType.LONG, Op.sum()),
            MemorySegment.ofAddress(0x7000));
      } else {
        world.allReduceInPlace(data, Op.sum());
      }
      assertThat(data.get(0)).isEqualTo(41);
    }
  }

  @MpiTest
  void eachMistakeGetsItsErrorCode(Communicator world) {
    if (world.rank() == 1) {
      world.send(MpiBuffer.of(new int[] {1, 2, 3}), 0, 9);
      return;
    }
    Request<?> send = world.sendAsync(MpiBuffer.of(new int[] {1, 2, 3}), 0, 9);
    try (MpiBuffer<Integer> data = MpiType.INT.allocate(4);
        Mailbox mailbox = Mailbox.open(memory)) {
      mailbox.expose(data.segment());
      passes(
          mailbox,
          "mistakes",
          memory,
          mailbox.register(world),
          mailbox.register(MpiType.INT),
          mailbox.register(VEC3, Op.sum()),
          data.segment());
      assertThat(mailbox.lastFailure().orElseThrow())
          .hasMessageContainingAll("12 bytes", "8 bytes");
    }
    send.await();
    assertThat(world.receive(MpiType.INT.list(), 1, 9)).containsExactly(1, 2, 3);
  }

  private int receive(Mailbox mailbox, Communicator world, MpiBuffer<Integer> data) {
    return call(
        "receive", memory, mailbox.register(world), mailbox.register(MpiType.INT), data.segment());
  }

  /** Returns once the host has posted the receive of a native thread. */
  private CompletableFuture<Integer> startReceive(
      Mailbox mailbox, Communicator world, MpiBuffer<Integer> data) throws InterruptedException {
    mailbox.expose(data.segment());
    CompletableFuture<Integer> waiting =
        CompletableFuture.supplyAsync(
            () -> receive(mailbox, world, data), Thread.ofPlatform()::start);
    while (Outstanding.count() == 0) {
      Thread.sleep(1);
    }
    return waiting;
  }

  @MpiTest
  void closingEndsAWaitingReceiveAndLosesNoMessage(Communicator world) throws InterruptedException {
    if (world.rank() == 1) {
      return;
    }
    try (MpiBuffer<Integer> data = MpiType.INT.allocate(1)) {
      Mailbox mailbox = Mailbox.open(memory);
      CompletableFuture<Integer> waiting = startReceive(mailbox, world, data);
      mailbox.close();
      assertThat(waiting.join()).isEqualTo(ERR_MAILBOX);
      assertThat(receive(mailbox, world, data)).isEqualTo(ERR_MAILBOX);
      assertThat(world.sendReceive(MpiType.INT, 4, 0, 0, MpiType.INT, 0, 0)).isEqualTo(4);
    }
  }

  /**
   * The slots lie in memory that outlives their arena, since the native thread still reads them.
   */
  @MpiTest
  @SuppressWarnings("MustBeClosedChecker") // When the arena closes is under test.
  void closingTheArenaFirstCancelsAWaitingReceive(Communicator world) throws InterruptedException {
    if (world.rank() == 1) {
      return;
    }
    try (MpiBuffer<Integer> data = MpiType.INT.allocate(1)) {
      Arena arena = Arena.ofShared();
      Mailbox mailbox = Mailbox.open(memory.reinterpret(arena, null));
      CompletableFuture<Integer> waiting = startReceive(mailbox, world, data);
      arena.close();
      mailbox.close();
      memory.set(ValueLayout.JAVA_LONG, 0, 0);
      assertThat(waiting.join()).isEqualTo(ERR_MAILBOX);
      assertThat(mailbox.lastFailure().orElseThrow()).hasMessageContaining("arena was closed");
      assertThat(Outstanding.count()).isZero();
      assertThat(world.sendReceive(MpiType.INT, 4, 0, 0, MpiType.INT, 0, 0)).isEqualTo(4);
    }
  }

  @MpiTest
  void unusableMemoryAndTypesAreRefused() {
    try (Arena confined = Arena.ofConfined();
        Mailbox mailbox = Mailbox.open(memory)) {
      assertThatThrownBy(() -> Mailbox.open(confined.allocate(1024, 8)))
          .isInstanceOf(MpiUsageException.class)
          .hasMessageContaining("any thread");
      assertThatThrownBy(() -> Mailbox.open(Arena.ofAuto().allocate(100)))
          .hasMessageContaining("Mailbox.byteSize");
      assertThatThrownBy(() -> mailbox.expose(MemorySegment.ofArray(new int[1])))
          .hasMessageContaining("native memory");
      assertThatThrownBy(() -> mailbox.register(MpiType.STRING))
          .hasMessageContaining("variable-size");
      assertThatThrownBy(() -> mailbox.register(MpiType.DOUBLE, Op.bitwiseAnd()))
          .isInstanceOf(MpiUsageException.class);
    }
  }
}
