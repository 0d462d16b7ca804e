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
  private final Registrations registrations;
  private final ReentrantLock lock = new ReentrantLock();

  /** By call id, since a call outlives its slot when that is wanted. */
  private final Map<Long, RunningCall> running = new HashMap<>();

  private volatile boolean closed;
  private volatile @Nullable MpiException lastFailure;

  private MailboxServer(Slots slots, Registrations registrations) {
    this.slots = slots;
    this.registrations = registrations;
  }

  public static MailboxServer open(MemorySegment memory, Registrations registrations) {
    Gate.enter("Mailbox.open");
    try {
      Gate.requireAnyThread("A mailbox");
      MailboxServer server =
          new MailboxServer(
              new Slots(Registrations.requireShared(memory, "A mailbox's memory")), registrations);
      OPEN.add(server);
      Emissary.watch(server);
      return server;
    } finally {
      Gate.exit();
    }
  }

  public static boolean anyIsOpen() {
    return !OPEN.isEmpty();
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
      running.values().removeIf(RunningCall::giveUp);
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
    RunningCall call = running.get(id);
    boolean fresh = call == null;
    if (call == null) {
      if (closed) {
        return false;
      }
      PostedCall posted = slots.read(slot);
      // The entry comes first: a call that has started must not start again for lack of memory.
      running.put(id, RunningCall.OUT_OF_MEMORY);
      call = RunningCall.start(posted, registrations);
      running.put(id, call);
    }
    if (call.isDone()) {
      slots.answer(slot, conclude(call, slot));
      running.remove(id);
    } else if (slots.isWanted(slot)) {
      slots.answer(slot, Slots.LATER);
    } else {
      return fresh;
    }
    return true;
  }

  private int conclude(RunningCall call, int slot) {
    try {
      if (call.result() instanceof Status status) {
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
      running.values().forEach(RunningCall::giveUp);
      serveOrAbandon();
      stop();
      running.values().removeIf(RunningCall::giveUp);
      if (!running.isEmpty()) {
        throw new MpiUsageException(
            "The mailbox was closed during "
                + running.size()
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
      registrations.close();
    } finally {
      lock.unlock();
    }
  }
}
