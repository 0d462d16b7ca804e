package dev.mpirecords.internal.hang;

import dev.mpirecords.internal.device.MailboxServer;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.request.Operation;
import dev.mpirecords.internal.request.Outstanding;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.internal.session.Patience;
import dev.mpirecords.internal.session.Waiter;
import dev.mpirecords.internal.session.Waiter.Wait;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Watches its own rank for a standstill. It counts ticks and not seconds, so that a process that
 * was suspended does not take that for a long wait.
 */
final class Lookout {
  static final int TICKS_PER_SECOND = 10;

  /** Whatever the rank sent before it stopped has this long to arrive, and a second more. */
  private static final int QUIET_TICKS = 15;

  private static final int TICKS_PER_LOOK = 5;

  private final Thread starter = Thread.currentThread();
  private final ThreadMXBean threads = ManagementFactory.getThreadMXBean();
  private List<Wait> waits = List.of();
  private List<Operation<?>> futures = List.of();
  private long quietTicks;
  private @Nullable OtherThreads others;
  private News told = new News(Lifecycle.worldRank(), 0, 0, null, null);
  private int round;
  private long ticksSinceAsked;

  /** Rank 0 asks whether this rank still stands. */
  void ask(int newRound) {
    round = newRound;
    ticksSinceAsked = 0;
  }

  Optional<News> tick() {
    ticksSinceAsked++;
    List<Wait> sample = Waiter.sample();
    List<Operation<?>> listened = Outstanding.withFutures();
    if (!isSame(sample, waits) || !isSame(listened, futures)) {
      waits = sample;
      futures = listened;
      quietTicks = 0;
      others = null;
      return tell(null);
    }
    boolean due = ++quietTicks >= QUIET_TICKS && quietTicks % TICKS_PER_LOOK == 0;
    return due ? tell(look().orElse(null)) : Optional.empty();
  }

  private static boolean isSame(List<?> now, List<?> before) {
    return new HashSet<>(now).equals(new HashSet<>(before));
  }

  private Optional<Standstill> look() {
    List<Call> awaited = new ArrayList<>();
    waits.forEach(wait -> awaited.addAll(wait.blocker().calls()));
    futures.forEach(request -> awaited.add(request.awaited()));
    if (awaited.isEmpty()) {
      return Optional.empty();
    }
    // A send or receive that has ended, though nobody has asked, can meet no further need.
    Outstanding.unfinished().stream()
        .filter(request -> !request.call().offers().isEmpty())
        .forEach(Operation::tryStep);
    if (!Gate.isOpen()) {
      // No other thread can make a call any more.
      return Standstill.of(awaited, "");
    }
    OtherThreads before = others;
    OtherThreads now = OtherThreads.beside(waits, starter, threads);
    others = now;
    String doubt = doubt(now, before);
    if (doubt.isEmpty()) {
      return Standstill.of(awaited, doubt);
    }
    // While the program's main thread works, it is normal for others to wait.
    if (before == null
        || now.computing()
        || quietTicks < (long) Patience.USUAL_SECONDS * TICKS_PER_SECOND) {
      return Optional.empty();
    }
    // The first reason stays, or every thread that comes and goes would be news.
    Standstill earlier = told.standstill();
    return Standstill.of(
        awaited, earlier == null || earlier.doubt().isEmpty() ? doubt : earlier.doubt());
  }

  private static String doubt(OtherThreads now, @Nullable OtherThreads before) {
    if (!now.active().isEmpty()) {
      return "its thread \"" + now.active().getFirst() + "\" may still make a call";
    }
    if (MailboxServer.anyIsOpen()) {
      return "its mailbox may still make a call";
    }
    if (Lifecycle.isAttached()) {
      return "the native code that started MPI may still make a call";
    }
    return now.equals(before) ? "" : "its other threads may still make a call";
  }

  private Optional<News> tell(@Nullable Standstill standstill) {
    if (!Objects.equals(standstill, told.standstill())) {
      WaitReport report = standstill == null ? null : WaitReport.of(waits, futures, Unmatched::on);
      told = new News(told.rank(), told.version() + 1, 0, standstill, report);
    } else if (standstill != null && told.round() != round && ticksSinceAsked >= TICKS_PER_SECOND) {
      told = new News(told.rank(), told.version(), round, standstill, told.report());
    } else {
      return Optional.empty();
    }
    return Optional.of(told);
  }
}
