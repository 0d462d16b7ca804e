package dev.mpirecords.internal.collective;

import dev.mpirecords.Request;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.check.CollectiveCheck;
import dev.mpirecords.internal.check.Note;
import dev.mpirecords.internal.check.Topic;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.call.Errors;
import dev.mpirecords.internal.ffi.call.RequestCalls;
import dev.mpirecords.internal.memory.ThreadCache;
import dev.mpirecords.internal.request.BlockingCallPool;
import dev.mpirecords.internal.request.OpenArenas;
import dev.mpirecords.internal.request.Operation;
import dev.mpirecords.internal.request.Waiting;
import dev.mpirecords.internal.session.Blocker;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.JobEnd;
import dev.mpirecords.internal.session.Waiter;
import dev.mpirecords.internal.trace.Trace;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One rank's part in one collective call; every collective passes through here. A subclass holds
 * the arguments and supplies three steps, from which come both the blocking verb ({@link #run}) and
 * its async form ({@link #start}). Where a warm call must allocate nothing, a {@link ThreadCache}
 * reuses it.
 */
public abstract class Collective<R extends @Nullable Object> extends ThreadCache.Entry
    implements Blocker {
  /** What {@link #communicate} returns when it has blocked. */
  protected static final long NO_REQUEST = 0;

  protected final BufferArgument send = new BufferArgument();
  protected final BufferArgument receive = new BufferArgument();

  @SuppressWarnings("NullAway.Init") // Set before any step runs.
  protected CommunicatorState communicator;

  private String verb = "";
  private boolean async;
  private @Nullable Trace trace;
  private boolean rooted;
  private int root;
  private @Nullable CollectiveCheck check;
  private long earlierRefusals;
  private boolean midway;
  private long number;
  private @Nullable MpiType<?> preparedType;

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

  /**
   * For an async form that is several requests: tests the others, and says if all have finished.
   */
  protected boolean advanceOthers() {
    return true;
  }

  /** Builds the result, on a user's thread. */
  protected abstract R result();

  /** Gives back what is held besides the two arguments. Runs however far the call came. */
  protected void release() {}

  /** The type that all ranks must agree on, if there is one. Valid once prepared. */
  protected @Nullable MpiType<?> type() {
    return null;
  }

  /** What this rank sends and receives. Valid once prepared. */
  protected long bytes() {
    return send.bytes() + receive.bytes();
  }

  /** Whether the ranks compare notes first in checked mode. */
  protected boolean isChecked() {
    return true;
  }

  /** Adds what the ranks must agree on besides the verb, root and type. Valid once prepared. */
  protected void describe(Note note) {}

  /** Says that the other ranks count on further MPI calls, so that it is too late to refuse. */
  public final void markMidway() {
    midway = true;
  }

  /** Ends the job, unless this rank is alone: the others would hang or get a wrong result. */
  public final void failMidway(Throwable cause) {
    if (communicator.size() > 1) {
      JobEnd.abortMidway(verb, cause);
    }
  }

  /** Gives the next call a root, which is checked before {@link #prepare}. */
  public final Collective<R> rootedAt(int root) {
    this.root = root;
    rooted = true;
    return this;
  }

  public final CommunicatorState communicator() {
    return communicator;
  }

  public final String verb() {
    return verb;
  }

  protected final boolean isAsync() {
    return async;
  }

  /** The root, or 0 for a verb that has none. */
  public final int root() {
    return root;
  }

  protected final boolean atRoot() {
    return rooted && communicator.rank() == root;
  }

  /** Runs the blocking verb. */
  public final R run(CommunicatorState on, String name) {
    enter(on, name, false);
    try {
      prepareOrRefuse();
      try (var _ = Waiter.on(this)) {
        if (Waiting.mustPark()
            || OpenArenas.mayClose(send.lentData())
            || OpenArenas.mayClose(receive.lentData())) {
          blockIndirectly();
        } else {
          checkAndCommunicate();
        }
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
      Refusals.completed(communicator, earlierRefusals, rooted, this instanceof Barrier);
    }
    R result = result();
    if (trace != null) {
      trace.end(verb, type(), rooted ? root : -1, bytes());
    }
    return result;
  }

  private void blockIndirectly() {
    Runnable call = () -> BlockingCallPool.runParking(this::checkAndCommunicate);
    OpenArenas.during(send.lentData(), () -> OpenArenas.during(receive.lentData(), call));
  }

  private long checkAndCommunicate() {
    try {
      if (check != null) {
        markMidway();
        check.begin();
      }
      return communicate(async);
    } catch (OutOfMemoryError | StackOverflowError noRoom) {
      if (midway) {
        failMidway(noRoom);
      } else {
        Refusals.note(communicator, verb, noRoom);
      }
      throw noRoom;
    }
  }

  /** Starts the async form, whose request then owns this object. */
  public final Request<R> start(CommunicatorState on, String name) {
    enter(on, name, true);
    try {
      on.requireInStep(name);
      prepareOrRefuse();
      return new Started(checkAndCommunicate()).begin();
    } catch (RuntimeException | Error e) {
      end();
      throw e;
    } finally {
      on.exit();
    }
  }

  private void enter(CommunicatorState on, String name, boolean async) {
    this.async = async;
    communicator = on;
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

  @Override
  public final List<Call> calls() {
    MpiType<?> type = preparedType;
    String arguments = type == null ? "" : type + (rooted ? ", root " + root : "");
    return List.of(Call.collective(verb, arguments, communicator, number));
  }

  @Override
  public final boolean isCollective() {
    return true;
  }

  private void prepareOrRefuse() {
    number = communicator.countCollective();
    try {
      if (rooted && (root < 0 || root >= communicator.size())) {
        throw Errors.refusal(
            verb,
            Constant.ERR_ROOT,
            "The root is %d, but this communicator has ranks 0 to %d."
                .formatted(root, communicator.size() - 1));
      }
      prepare();
      preparedType = type();
      if (Checks.isOn() && isChecked()) {
        check = new CollectiveCheck(note());
      }
    } catch (RuntimeException | Error refusal) {
      try {
        Refusals.note(communicator, verb, refusal);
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

  private Note note() {
    Note note = new Note(communicator, verb, async);
    if (rooted) {
      note.agree(Topic.ROOT, "root " + root);
    }
    MpiType<?> type = type();
    if (type != null) {
      note.type(type, send, receive);
    }
    describe(note);
    return note;
  }

  private void tellOtherRanks(Throwable refusal) {
    Note note = new Note(communicator, verb, async).refusing(refusal);
    // It is no collective to Refusals, which would end the job because another rank is late.
    try (var _ = Waiter.on(() -> List.of(Call.collective(verb, "", communicator, number)))) {
      BlockingCallPool.runParking(new CollectiveCheck(note)::tell);
    }
    Refusals.forget(communicator);
  }

  private void end() {
    send.release();
    receive.release();
    release();
    check = null;
    preparedType = null;
    midway = false;
    rooted = false;
    root = 0;
    giveBack();
  }

  private final class Started extends Operation<R> {
    private final String description = rooted ? verb + " with root " + root : verb;
    private final long request;

    Started(long request) {
      super(communicator);
      this.request = request;
    }

    @Override
    protected boolean advance() {
      return check == null ? testRequests() : check.advance(this::testRequests);
    }

    private boolean testRequests() {
      return advanceOthers() && RequestCalls.test(request);
    }

    @Override
    public Call call() {
      return calls().getFirst();
    }

    @Override
    protected @Nullable MpiData sentData() {
      // A broadcast's one buffer is its receiving argument, at the root too.
      MpiData sent = send.readData();
      return sent != null ? sent : receive.readData();
    }

    @Override
    protected long unseenBytes() {
      return bytes();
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
