package dev.mpirecords.internal.device;

import dev.mpirecords.Status;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.request.Emissary;
import dev.mpirecords.internal.request.Pollable;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.internal.session.Shutdown;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Serves one mailbox on the emissary: starts what is posted, and answers what has finished. */
public final class MailboxServer extends Pollable {
  private static final Set<MailboxServer> OPEN = ConcurrentHashMap.newKeySet();

  static {
    // What they have pending is then reported like any request.
    Shutdown.addHook(Shutdown.Stage.SERVERS, _ -> OPEN.forEach(MailboxServer::stop));
  }

  private final Slots slots;
  private final Registrations catalog;
  private final ReentrantLock lock = new ReentrantLock();

  /** By call id, since a job outlives its slot when that is wanted. */
  private final Map<Long, RunningCall> jobs = new HashMap<>();

  private volatile boolean closed;
  private volatile @Nullable MpiException lastFailure;

  private MailboxServer(Slots slots, Registrations catalog) {
    this.slots = slots;
    this.catalog = catalog;
  }

  public static MailboxServer open(MemorySegment memory, Registrations catalog) {
    Gate.enter("Mailbox.open");
    try {
      Gate.requireAnyThread("A mailbox");
      MailboxServer server =
          new MailboxServer(
              new Slots(Registrations.requireShared(memory, "A mailbox's memory")), catalog);
      OPEN.add(server);
      Emissary.watch(server);
      return server;
    } finally {
      Gate.exit();
    }
  }

  public Optional<MpiException> lastFailure() {
    return Optional.ofNullable(lastFailure);
  }

  @Override
  public Progress poll() {
    if (!lock.tryLock()) {
      return Progress.WAITING;
    }
    try {
      return closed ? Progress.FINISHED : serveOrAbandon() ? Progress.MOVING : Progress.WAITING;
    } finally {
      lock.unlock();
    }
  }

  /** Once the slots are gone, a receive left posted would write to memory that may be freed too. */
  private boolean serveOrAbandon() {
    try {
      return serve();
    } catch (IllegalStateException e) {
      lastFailure =
          new MpiUsageException(
              "A mailbox's arena was closed while it was open. Close the mailbox first.", e);
      stop();
      jobs.values().removeIf(RunningCall::giveUp);
      return false;
    }
  }

  private boolean serve() {
    if (slots.isQuiet()) {
      return false;
    }
    boolean moved = false;
    for (int slot = 0; slot < slots.count(); slot++) {
      if (slots.isPosted(slot)) {
        moved |= serve(slot);
      }
    }
    return moved;
  }

  private boolean serve(int slot) {
    Long id = slots.callId(slot);
    RunningCall job = jobs.get(id);
    boolean fresh = job == null;
    if (job == null) {
      if (closed) {
        return false;
      }
      PostedCall call = slots.read(slot);
      // The entry comes first: a call that has started must not start again for lack of memory.
      jobs.put(id, RunningCall.OUT_OF_MEMORY);
      job = RunningCall.start(call, catalog);
      jobs.put(id, job);
    }
    if (job.isDone()) {
      slots.answer(slot, conclude(job, slot));
      jobs.remove(id);
    } else if (slots.isWanted(slot)) {
      slots.answer(slot, Slots.LATER);
    } else {
      return fresh;
    }
    return true;
  }

  private int conclude(RunningCall job, int slot) {
    try {
      if (job.result() instanceof Status status) {
        slots.writeStatus(slot, status);
      }
      return DeviceError.SUCCESS;
    } catch (RuntimeException | Error thrown) {
      Throwable failure =
          thrown instanceof CompletionException && thrown.getCause() != null
              ? thrown.getCause()
              : thrown;
      lastFailure =
          failure instanceof MpiException known
              ? known
              : new MpiException("A call from device code failed: " + failure, failure);
      return DeviceError.codeOf(failure);
    }
  }

  public void close() {
    lock.lock();
    try {
      if (closed) {
        return;
      }
      // A receive that has its message by now is answered as usual, so the message is not lost.
      closed = true;
      jobs.values().forEach(RunningCall::giveUp);
      serveOrAbandon();
      stop();
      jobs.values().removeIf(RunningCall::giveUp);
      if (!jobs.isEmpty()) {
        throw new MpiUsageException(
            "The mailbox was closed during "
                + jobs.size()
                + " sends or collectives, whose memory MPI still uses. Wait for the device code to finish first.");
      }
    } finally {
      lock.unlock();
    }
  }

  private void stop() {
    lock.lock();
    try {
      closed = true;
      OPEN.remove(this);
      slots.close();
      catalog.close();
    } finally {
      lock.unlock();
    }
  }
}
