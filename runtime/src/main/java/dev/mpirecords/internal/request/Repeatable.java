package dev.mpirecords.internal.request;

import dev.mpirecords.PersistentRequest;
import dev.mpirecords.Request;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.internal.session.Resource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The life of a persistent request: one round at a time, until it is closed. */
public abstract non-sealed class Repeatable<T extends @Nullable Object>
    implements PersistentRequest<T> {
  private final Resource resource;
  private final String description;
  private @Nullable Request<T> round;
  private boolean closed;

  protected Repeatable(Resource resource, String description) {
    this.resource = resource;
    this.description = description;
  }

  /** Starts a round, with the resource entered and the last round over. */
  protected abstract Request<T> nextRound();

  /** Gives back memory and handles, once, inside the gate. */
  protected abstract void release();

  /** Checks all before it starts any, since the caller could not await those that had started. */
  public static <T extends @Nullable Object> List<Request<? extends T>> startAll(
      Collection<? extends PersistentRequest<? extends T>> given) {
    List<PersistentRequest<? extends T>> requests = new ArrayList<>(given);
    Set<PersistentRequest<?>> seen = new HashSet<>();
    for (PersistentRequest<?> request : requests) {
      if (request == null || !seen.add(request)) {
        throw new MpiUsageException(
            "startAll: request %d is %s. Give each request once."
                .formatted(seen.size(), request == null ? "null" : "the " + request + " again"));
      }
      ((Repeatable<?>) request).requireStartable();
    }
    List<Request<? extends T>> rounds = new ArrayList<>(requests.size());
    for (PersistentRequest<? extends T> request : requests) {
      rounds.add(request.start());
    }
    return Collections.unmodifiableList(rounds);
  }

  private synchronized void requireStartable() {
    resource.enter("startAll");
    try {
      requireOpenAndIdle();
    } finally {
      resource.exit();
    }
  }

  @Override
  public final synchronized Request<T> start() {
    resource.enter("start");
    try {
      requireOpenAndIdle();
      Request<T> started = nextRound();
      round = started;
      return started;
    } finally {
      resource.exit();
    }
  }

  private void requireOpenAndIdle() {
    if (closed) {
      throw new MpiUsageException(
          "The " + description + " is closed. Close it only after its last round.");
    }
    requireIdle("started");
  }

  private void requireIdle(String action) {
    if (round != null && !round.test()) {
      throw new MpiUsageException(
          "The "
              + description
              + " cannot be "
              + action
              + " while its last round is pending. Await that round first.");
    }
  }

  @Override
  public final synchronized void close() {
    if (closed) {
      return;
    }
    requireIdle("closed");
    Gate.enter("close");
    try {
      closed = true;
      release();
    } finally {
      Gate.exit();
    }
  }

  @Override
  public final String toString() {
    return description;
  }
}
