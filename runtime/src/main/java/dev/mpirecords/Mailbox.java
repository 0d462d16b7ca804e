package dev.mpirecords;

import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.device.MailboxServer;
import dev.mpirecords.internal.device.Registrations;
import dev.mpirecords.internal.device.Slots;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;

/**
 * Lets code that cannot call MPI, such as a GPU kernel, send, receive and reduce. That code posts
 * its calls to memory that it shares with the host, through the functions of {@link #header}, and a
 * host thread carries them out. It can name only what was registered or exposed here.
 *
 * <p>For a GPU, the mailbox and the data must be mapped or managed memory. The caller keeps both
 * alive until the mailbox is closed. A mailbox needs {@link ThreadLevel#MULTIPLE}.
 */
public final class Mailbox implements AutoCloseable {
  private final Registrations registrations = new Registrations();
  private final MailboxServer server;

  private Mailbox(MemorySegment memory) {
    server = MailboxServer.open(memory, registrations);
  }

  /**
   * Says how much memory a mailbox needs. More callers than slots is correct, but slower.
   *
   * @param slots how many calls can be posted at once, from 1 to 65,536
   * @return the size in bytes
   */
  public static long byteSize(int slots) {
    return Slots.byteSize(slots);
  }

  /**
   * Formats memory as a mailbox and starts serving it.
   *
   * @param memory {@link #byteSize} bytes of native memory that any thread can use, aligned to 8
   * @return a mailbox that the caller must close
   */
  public static Mailbox open(MemorySegment memory) {
    return new Mailbox(memory);
  }

  /** {@return the text of {@code mpi_records_device.h}, for C, C++, CUDA and HIP} */
  public static String header() {
    try (InputStream text =
        Objects.requireNonNull(Slots.class.getResourceAsStream("mpi_records_device.h"))) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Lets device code use a communicator.
   *
   * @param communicator the communicator
   * @return the {@code id} of an {@code mpirecords_comm}
   */
  public int register(Communicator communicator) {
    return registrations.add(communicator, communicator.receiver);
  }

  /**
   * Lets device code use a type, whose struct {@code mpi-records export} writes.
   *
   * @param type a fixed-size type
   * @return the id to pass as the datatype
   */
  public int register(MpiType<?> type) {
    return registrations.add(fixed(type));
  }

  /**
   * Lets device code reduce one type with an op.
   *
   * @param <T> the Java type
   * @param type a fixed-size type, which needs its own id too
   * @param op how elements combine
   * @return the id to pass as the op
   */
  public <T> int register(MpiType<T> type, Op<T> op) {
    return registrations.add(fixed(type), Objects.requireNonNull(op, "op"));
  }

  private static <T> FixedCodec<T> fixed(MpiType<T> type) {
    FixedCodec<T> fixed = Codec.of(type).fixed("A mailbox");
    if (fixed.shape().extent() == 0) {
      throw new MpiUsageException(
          type
              + " has no fields, so device code cannot address it. Send 0 elements of another type.");
    }
    return fixed;
  }

  /**
   * Lets device code send from and receive into memory that it sees at the host's address, as with
   * managed memory or unified addressing.
   *
   * @param memory native memory that any thread can use
   */
  public void expose(MemorySegment memory) {
    expose(memory, memory.address());
  }

  /**
   * Lets device code send from and receive into memory that it sees at another address.
   *
   * @param memory native memory that any thread can use
   * @param deviceAddress where device code sees its first byte
   */
  public void expose(MemorySegment memory, long deviceAddress) {
    registrations.expose(memory, deviceAddress);
  }

  /** {@return the reason for the latest error code that device code was given} */
  public Optional<MpiException> lastFailure() {
    return server.lastFailure();
  }

  /**
   * Stops serving. Waiting receives are cancelled; they and all later calls return {@code
   * MPIRECORDS_ERR_MAILBOX}.
   *
   * @throws MpiUsageException if a send or a collective was still in progress
   */
  @Override
  public void close() {
    server.close();
  }
}
