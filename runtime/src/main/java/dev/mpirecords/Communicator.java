package dev.mpirecords;

import dev.mpirecords.internal.collective.Verification;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.Envelope;
import dev.mpirecords.internal.ffi.call.ForeignCommunicator;
import dev.mpirecords.internal.ffi.call.Lifecycle;
import dev.mpirecords.internal.ffi.call.Neighborhood;
import dev.mpirecords.internal.message.Receiver;
import dev.mpirecords.internal.message.Sender;
import dev.mpirecords.internal.message.Unreceived;
import dev.mpirecords.internal.session.CommunicatorRegistry;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.Session;
import dev.mpirecords.internal.topology.Derivations;
import dev.mpirecords.internal.topology.GraphEdges;
import dev.mpirecords.internal.topology.GridShape;
import dev.mpirecords.internal.topology.KeptDuplicates;
import dev.mpirecords.type.MpiType;
import java.util.Arrays;
import java.util.Collection;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A group of ranks that communicate. Its verbs are those of {@link PointToPoint}, {@link
 * Collectives} and {@link Reductions}. Each has a value form, whose first argument is an {@link
 * dev.mpirecords.type.MpiType}, and a buffer form. Arguments keep MPI's order. Any thread may use a
 * communicator, as far as the {@link ThreadLevel} allows.
 *
 * <p>Collective verbs, which include those that make a communicator, must be called by every rank
 * in the same order. A blocking one never matches an {@code Async} one.
 */
public final class Communicator implements PointToPoint, Collectives, Reductions, AutoCloseable {
  /** As a source, matches every sender. */
  public static final int ANY_SOURCE = Envelope.ANY_SOURCE;

  /** As a receive's tag, matches every tag. */
  public static final int ANY_TAG = Envelope.ANY_TAG;

  /** The rank of nobody: a send to it does nothing, and a receive from it gets no elements. */
  public static final int PROC_NULL = Envelope.PROC_NULL;

  final CommunicatorState state;
  final Sender sender;
  final Receiver receiver;
  private final boolean owner;

  private Communicator(CommunicatorState state, boolean owner) {
    this.state = state;
    this.owner = owner;
    sender = new Sender(state);
    receiver = new Receiver(state);
  }

  private static Communicator owning(CommunicatorState state) {
    return new Communicator(state, true);
  }

  static Communicator borrowing(long handle) {
    return new Communicator(CommunicatorRegistry.find(handle), false);
  }

  /**
   * Uses a communicator that native code made, and that it must keep alive and free. Its error
   * handler becomes {@code MPI_ERRORS_RETURN}.
   *
   * @param handle the value of a C {@code MPI_Comm} of the loaded library
   * @return a communicator whose {@link #close} does nothing
   * @throws dev.mpirecords.error.MpiUsageException if the handle is null, an intercommunicator, or
   *     plainly no communicator
   */
  public static Communicator wrap(long handle) {
    Communicator wrapped =
        Mpi.ask("Communicator.wrap", () -> ofHandle(ForeignCommunicator.admit(handle)));
    wrapped.state.shareWithNativeCode();
    return wrapped;
  }

  private static Communicator ofHandle(long handle) {
    if (handle == Predefined.COMM_WORLD.handle()) {
      return Mpi.world();
    }
    if (handle == Predefined.COMM_SELF.handle()) {
      return Mpi.self();
    }
    return borrowing(handle);
  }

  /** {@return the value of the C {@code MPI_Comm}, for native code, which must not free it} */
  public long handle() {
    state.enter("handle");
    state.exit();
    state.shareWithNativeCode();
    return state.handle();
  }

  /** {@return the caller's rank, from 0 to {@code size() - 1}} */
  public int rank() {
    return state.rank();
  }

  /** {@return the number of ranks} */
  public int size() {
    return state.size();
  }

  /**
   * {@return how records travel here} A communicator has the mode of the one that it was made from,
   * unless {@link #duplicate(WireMode)} made it. One that native code made has the world's.
   */
  public WireMode wireMode() {
    return state.wire();
  }

  /** {@return the ranks as a group} This does not communicate. */
  public Group group() {
    return new Group(Derivations.worldRanks(state), Lifecycle.worldRank());
  }

  /**
   * Checks that all ranks agree on these types, field by field, and on the wire mode and checked
   * mode. It is collective, and every rank must be Java. Call it once, after starting.
   *
   * @param types the same types in the same order on every rank; with none, only the modes count
   * @throws dev.mpirecords.error.MpiMismatchException on every rank, with the differences and the
   *     ranks on each side
   */
  public void verify(MpiType<?>... types) {
    new Verification(types).run(state, "verify");
  }

  /** {@return a communicator of the same ranks, whose messages never meet this one's} */
  public Communicator duplicate() {
    return owning(Derivations.duplicate(state));
  }

  /**
   * Does {@link #duplicate()}, and gives the new communicator a wire mode of its own, which those
   * made from it inherit. Every rank must be Java.
   *
   * @param mode the same on every rank
   * @return a communicator of the same ranks, whose messages never meet this one's
   * @throws dev.mpirecords.error.MpiMismatchException on every rank, if the modes differ
   * @throws dev.mpirecords.error.MpiUsageException on every rank, if any gives null
   */
  public Communicator duplicate(WireMode mode) {
    return owning(Derivations.duplicate(state, mode));
  }

  /**
   * Gives a library a duplicate for its own messages, which only the first call has to make. Every
   * rank must be Java, and make the same calls. Close the result after each use: the duplicate
   * stays until this communicator is closed. Only for a {@linkplain #wrap wrapped} handle, whose
   * end cannot be known, is it made and freed each time.
   *
   * @param owner a class of the library; each has its own duplicate
   * @param mode the same on every rank
   * @return a communicator of the same ranks, whose messages never meet this one's
   */
  public Communicator duplicateFor(Class<?> owner, WireMode mode) {
    boolean endIsKnown =
        state.isOwned()
            || state.handle() == Predefined.COMM_WORLD.handle()
            || state.handle() == Predefined.COMM_SELF.handle();
    return endIsKnown
        ? new Communicator(KeptDuplicates.of(state, owner, mode), false)
        : duplicate(mode);
  }

  /**
   * Divides the ranks into one communicator for each color.
   *
   * @param color 0 or more
   * @param key orders the ranks of a color; ties keep this communicator's order
   * @return the ranks that gave the caller's color
   */
  public Communicator split(int color, int key) {
    return split(OptionalInt.of(color), key).orElseThrow();
  }

  /**
   * Does {@link #split(int, int)}, and lets the caller opt out. The two forms match each other.
   *
   * @param color 0 or more, or empty to join no communicator
   * @param key orders the ranks of a color; ties keep this communicator's order
   * @return the ranks that gave the caller's color, if it gave one
   */
  public Optional<Communicator> split(OptionalInt color, int key) {
    return Derivations.split(state, color, key).map(Communicator::owning);
  }

  /** {@return the ranks that can share memory with the caller, in this communicator's order} */
  public Communicator splitBySharedMemory() {
    return owning(Derivations.splitBySharedMemory(state));
  }

  /**
   * Makes a communicator of a group. Every rank calls it, member or not.
   *
   * @param group ranks of this communicator; the groups that ranks give are equal or disjoint
   * @return the group's communicator, in the group's order, if the caller is a member
   */
  public Optional<Communicator> create(Group group) {
    return Derivations.create(state, group.worldRanks()).map(Communicator::owning);
  }

  /**
   * Lays all ranks out on a grid, in which they keep their numbers.
   *
   * @param dimensions the ranks along each dimension, whose product is {@link #size}; MPI chooses
   *     those that are 0, to be as equal as it can
   * @param periodic whether each dimension wraps around
   * @return the grid, which has a communicator of its own
   */
  public CartesianGrid cartesian(int[] dimensions, boolean[] periodic) {
    return gridOf(Derivations.cartesian(state, dimensions, periodic));
  }

  /**
   * Joins all ranks in a directed graph, in which they keep their numbers. Each names where its
   * edges lead, and learns which edges lead to it. Every rank must be Java.
   *
   * @param destinations a rank for each edge; there may be none, repeats, and the caller's own
   * @return the graph, which has a communicator of its own
   * @throws dev.mpirecords.error.MpiUsageException on every rank, if any names no rank of this
   *     communicator
   */
  public Graph graph(int... destinations) {
    // A null is refused where the other ranks hear of it.
    return graphTo(destinations == null ? null : Arrays.stream(destinations).boxed().toList());
  }

  /**
   * Does {@link #graph(int...)} with the destinations in a collection's order.
   *
   * @param destinations a rank for each edge; there may be none, repeats, and the caller's own
   * @return the graph, which has a communicator of its own
   */
  public Graph graph(Collection<Integer> destinations) {
    return graphTo(destinations);
  }

  private Graph graphTo(@Nullable Collection<Integer> destinations) {
    Neighborhood edges = GraphEdges.find(state, destinations);
    return new Graph(owning(Derivations.graph(state, edges)), edges);
  }

  CartesianGrid subgrid(GridShape whole, boolean[] kept) {
    return gridOf(Derivations.subgrid(state, whole, kept));
  }

  private static CartesianGrid gridOf(Derivations.Grid grid) {
    return new CartesianGrid(owning(grid.communicator()), grid.shape());
  }

  /**
   * Frees a communicator that was made from another, once its pending requests have ended. Any left
   * open are freed when MPI finishes. On the world, {@link Mpi#self} and a wrapped handle, and the
   * second time, this does nothing. Messages that nobody has received are dropped.
   *
   * @throws dev.mpirecords.error.MpiUsageException in strict mode, if there are such messages
   */
  @Override
  public void close() {
    if (owner) {
      try {
        Unreceived.requireNone(state);
      } finally {
        state.close();
      }
    }
  }

  @Override
  public String toString() {
    return "communicator (rank " + rank() + " of " + size() + ")";
  }

  /**
   * Ends the whole job at once, and does not return.
   *
   * @param exitCode what the launcher should exit with
   */
  public void abort(int exitCode) {
    Session.abort(exitCode);
  }
}
