package dev.mpirecords.internal.collective;

import dev.mpirecords.ffi.CommunicatorCalls;
import dev.mpirecords.ffi.Lifecycle;
import dev.mpirecords.ffi.Predefined;
import dev.mpirecords.internal.session.Channel;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a rank that has refused its input to a collective from hanging the others.
 *
 * <p>If the exception is not caught, {@code Mpi.run} ends the job. If it is, all ranks may have
 * refused alike, this one may try again, or the others may be waiting for good; only extra messages
 * in every call could tell which. So the refusal stays open until a collective on that communicator
 * completes, or a barrier of the whole job. While it is open, a blocking collective or the finish
 * that outlasts {@link #PATIENCE} ends the job with the refusal's message.
 */
public final class Refusals {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private record Refusal(String verb, Throwable cause) {}

  private static final Map<Channel, Refusal> OPEN = new ConcurrentHashMap<>();

  private Refusals() {}

  public static boolean any() {
    return !OPEN.isEmpty();
  }

  static void note(Channel channel, String verb, Throwable cause) {
    if (channel.size() > 1) {
      OPEN.put(channel, new Refusal(verb, cause));
    }
  }

  static void settle(Channel channel) {
    OPEN.remove(channel);
  }

  /** Notes that a barrier has ended. If the whole job was in it, nobody is waiting elsewhere. */
  static void passedBarrier(Channel channel) {
    if (channel.size() == CommunicatorCalls.size(Predefined.COMM_WORLD.handle())) {
      OPEN.clear();
    }
  }

  /** Runs a blocking collective, which settles its communicator's refusal by completing. */
  static void watch(Channel channel, String verb, Runnable call) {
    Refusal own = OPEN.get(channel);
    // Ranks that wait in one communicator cannot join a collective on another either.
    guard(own != null ? own : anyOpen(), verb, call);
    if (own != null) {
      settle(channel);
    }
  }

  /** Runs the end of MPI, which waits for every rank. */
  public static void watchFinish(Runnable finish) {
    guard(anyOpen(), "Mpi.finish", finish);
  }

  private static @Nullable Refusal anyOpen() {
    for (Refusal refusal : OPEN.values()) {
      return refusal;
    }
    return null;
  }

  private static void guard(@Nullable Refusal refusal, String verb, Runnable call) {
    if (refusal == null) {
      call.run();
      return;
    }
    CountDownLatch returned = new CountDownLatch(1);
    Thread.ofPlatform()
        .name("mpi-records-refusal")
        .daemon()
        .start(() -> abortUnless(returned, refusal, verb));
    try {
      call.run();
    } finally {
      returned.countDown();
    }
  }

  private static void abortUnless(CountDownLatch returned, Refusal refusal, String verb) {
    try {
      if (returned.await(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      return;
    }
    StringWriter trace = new StringWriter();
    refusal.cause().printStackTrace(new PrintWriter(trace));
    System.err.print(
        "rank %d refused its input to %s, went on, and has now waited %d s in %s. The other ranks are probably still in that %s, so the job ends. If all ranks refuse alike, call barrier() after catching. The refusal: %s"
            .formatted(
                Lifecycle.worldRank(),
                refusal.verb(),
                PATIENCE.toSeconds(),
                verb,
                refusal.verb(),
                trace));
    Lifecycle.abort(Predefined.COMM_WORLD.handle(), 1);
  }
}
