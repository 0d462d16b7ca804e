package dev.mpirecords.internal.collective;

import dev.mpirecords.Request;
import dev.mpirecords.ffi.Constant;
import dev.mpirecords.ffi.Errors;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.check.CollectiveCheck;
import dev.mpirecords.internal.progress.NativeOperation;
import dev.mpirecords.internal.progress.Waiting;
import dev.mpirecords.internal.session.Channel;
import dev.mpirecords.internal.session.Waits;
import dev.mpirecords.internal.trace.Trace;
import dev.mpirecords.internal.wire.OpenArenas;
import dev.mpirecords.internal.wire.Parcel;
import dev.mpirecords.type.MpiType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part in one collective call; every collective passes through here. A subclass holds
 * the arguments and supplies three steps, from which come both the blocking verb ({@link #run}) and
 * its twin ({@link #start}). Where a warm call must allocate nothing, a {@link Spare} reuses it.
 */
public abstract class Collective<R extends @Nullable Object> {
  /** What {@link #communicate} returns when it has blocked. */
  protected static final long NO_REQUEST = 0;

  protected final Parcel send = new Parcel();
  protected final Parcel receive = new Parcel();

  @SuppressWarnings("NullAway.Init") // Set before any step runs.
  protected Channel channel;

  private String verb = "";
  private boolean async;
  private @Nullable Trace trace;
  private boolean rooted;
  private int root;
  private @Nullable CollectiveCheck check;
  private long earlierRefusals;
  private boolean midway;

  /** Whether a {@link Spare} has lent this out. */
  boolean lent;

  /**
   * Checks and stages the input, on the caller's thread and inside the gate, without communicating.
   * Whatever it throws is a refusal, which {@link Refusals} keeps from hanging the other ranks.
   */
  protected abstract void prepare();

  /**
   * Makes the MPI calls. For a virtual thread, a blocking call runs on another thread.
   *
   * @param async whether to start the non-blocking function and return its request
   */
  protected abstract long communicate(boolean async);

  /** For a twin that is several requests: tests the others, and says if all have finished. */
  protected boolean advanceOthers() {
    return true;
  }

  /** Builds the result, on a user's thread. */
  protected abstract R result();

  /** Gives back what is held besides the two parcels. Runs however far the call came. */
  protected void release() {}

  /** The type that all ranks must agree on, if there is one. Valid once prepared. */
  protected @Nullable MpiType<?> type() {
    return null;
  }

  /** Whether the ranks compare notes first in checked mode. */
  protected boolean isChecked() {
    return true;
  }

  /** Says that the other ranks count on further MPI calls, so that it is too late to refuse. */
  protected final void markMidway() {
    midway = true;
  }

  /** Ends the job, unless this rank is alone: the others would hang or get a wrong result. */
  protected final void failMidway(Throwable cause) {
    if (channel.size() > 1) {
      JobEnd.abortMidway(verb, cause);
    }
  }

  /** Gives the next call a root, which is checked before {@link #prepare}. */
  public final Collective<R> rootedAt(int root) {
    this.root = root;
    rooted = true;
    return this;
  }

  protected final String verb() {
    return verb;
  }

  protected final boolean isAsync() {
    return async;
  }

  /** The root, or 0 for a verb that has none. */
  protected final int root() {
    return root;
  }

  protected final boolean atRoot() {
    return rooted && channel.rank() == root;
  }

  /** Runs the blocking verb. */
  public final R run(Channel on, String name) {
    enter(on, name, false);
    try {
      prepareOrRefuse();
      if (OpenArenas.mayClose(send.lentData()) || OpenArenas.mayClose(receive.lentData())) {
        OpenArenas.during(
            send.lentData(), () -> OpenArenas.during(receive.lentData(), this::block));
      } else {
        block();
      }
      return tracedResult();
    } finally {
      try {
        end();
      } finally {
        on.exit();
      }
    }
  }

  private R tracedResult() {
    if (Refusals.any()) {
      Refusals.completed(channel, earlierRefusals, rooted, this instanceof Barrier);
    }
    R result = result();
    if (trace != null) {
      trace.end(verb, type(), rooted ? root : -1, send.bytes() + receive.bytes());
    }
    return result;
  }

  private void block() {
    Waits.setCollective(true);
    try {
      if (Waiting.mustPark()) {
        StandIn.run(() -> checkAndCommunicate(false));
      } else {
        checkAndCommunicate(false);
      }
    } finally {
      Waits.setCollective(false);
    }
  }

  private long checkAndCommunicate(boolean twin) {
    try {
      if (check != null) {
        check.begin(twin);
        markMidway();
      }
      return communicate(twin);
    } catch (OutOfMemoryError | StackOverflowError noRoom) {
      if (midway) {
        failMidway(noRoom);
      } else {
        Refusals.note(channel, verb, noRoom);
      }
      throw noRoom;
    }
  }

  /** Starts the non-blocking twin, whose request then owns this object. */
  public final Request<R> start(Channel on, String name) {
    enter(on, name, true);
    try {
      on.requireInStep(name);
      prepareOrRefuse();
      return new Started(checkAndCommunicate(true)).begin();
    } catch (RuntimeException | Error e) {
      end();
      throw e;
    } finally {
      on.exit();
    }
  }

  private void enter(Channel on, String name, boolean twin) {
    async = twin;
    channel = on;
    verb = name;
    earlierRefusals = Refusals.count();
    trace = Trace.begin();
    try {
      on.enter(name);
    } catch (RuntimeException | Error e) {
      end();
      throw e;
    }
  }

  private void prepareOrRefuse() {
    try {
      if (rooted && (root < 0 || root >= channel.size())) {
        throw Errors.refusal(
            verb,
            Constant.ERR_ROOT,
            "The root is %d, but this communicator has ranks 0 to %d."
                .formatted(root, channel.size() - 1));
      }
      prepare();
      if (Checks.isOn() && isChecked()) {
        check = new CollectiveCheck(channel, verb, type(), send, receive);
      }
    } catch (RuntimeException | Error refusal) {
      try {
        Refusals.note(channel, verb, refusal);
        if (Checks.isOn() && isChecked()) {
          tellOtherRanks(refusal);
        }
      } catch (RuntimeException | Error untold) {
        // The JVM may throw one and the same OutOfMemoryError twice.
        if (!untold.equals(refusal)) {
          refusal.addSuppressed(untold);
        }
      }
      throw refusal;
    }
  }

  private void tellOtherRanks(Throwable refusal) {
    check = new CollectiveCheck(channel, verb, refusal);
    Runnable telling = () -> Objects.requireNonNull(check).tell(async);
    if (Waiting.mustPark()) {
      StandIn.run(telling);
    } else {
      telling.run();
    }
    Refusals.forget(channel);
  }

  private void end() {
    send.release();
    receive.release();
    release();
    if (check != null) {
      check.close();
      check = null;
    }
    midway = false;
    rooted = false;
    root = 0;
    lent = false;
  }

  private final class Started extends NativeOperation<R> {
    private final String description = rooted ? verb + " with root " + root : verb;

    Started(long request) {
      super(Collective.this.channel, request);
    }

    @Override
    protected boolean advance() {
      return check == null ? super.advance() : check.advance(super::advance);
    }

    @Override
    protected boolean advanceOthers() {
      return Collective.this.advanceOthers();
    }

    @Override
    protected long unseenBytes() {
      return send.bytes() + receive.bytes();
    }

    @Override
    protected R result() {
      return tracedResult();
    }

    @Override
    protected void release() {
      if (check == null || !check.keepsIfAbandoned(this)) {
        end();
      }
    }

    @Override
    public String toString() {
      return description;
    }
  }
}
