package dev.mpirecords;

import dev.mpirecords.ffi.Envelope;
import dev.mpirecords.ffi.ForeignCommunicator;
import dev.mpirecords.ffi.Lifecycle;
import dev.mpirecords.ffi.Predefined;
import dev.mpirecords.internal.collective.Verification;
import dev.mpirecords.internal.session.Channel;
import dev.mpirecords.internal.topology.Derivations;
import dev.mpirecords.internal.topology.Lattice;
import dev.mpirecords.type.MpiType;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A group of ranks that communicate. Each verb has a value form, whose first argument is an {@link
 * dev.mpirecords.type.MpiType}, and a buffer form. Arguments keep MPI's order. Any thread may use a
 * communicator, as far as the {@link ThreadLevel} allows.
 *
 * <p>Collective verbs, which include those that make a communicator, must be called by every rank
 * in the same order. A blocking one never matches an {@code Async} one.
 */
public final class Communicator extends ReductionVerbs implements AutoCloseable {
  /** As a source, matches every sender. */
  public static final int ANY_SOURCE = Envelope.ANY_SOURCE;

  /** As a receive's tag, matches every tag. */
  public static final int ANY_TAG = Envelope.ANY_TAG;

  /** The rank of nobody: a send to it does nothing, and a receive from it gets no elements. */
  public static final int PROC_NULL = Envelope.PROC_NULL;

  /** The open communicators that were made here, so that wrapping one cannot outlive it. */
  private static final Map<Long, Channel> MADE = new ConcurrentHashMap<>();

  private final boolean owner;

  Communicator(Channel channel, boolean owner) {
    super(channel);
    this.owner = owner;
  }

  private static Communicator owning(Channel channel) {
    MADE.put(channel.handle(), channel);
    return new Communicator(channel, true);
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
        Mpi.ask("Communicator.wrap", () -> borrowing(ForeignCommunicator.admit(handle)));
    wrapped.receiver.shareWithNativeCode();
    return wrapped;
  }

  private static Communicator borrowing(long handle) {
    if (handle == Predefined.COMM_WORLD.handle()) {
      return Mpi.world();
    }
    if (handle == Predefined.COMM_SELF.handle()) {
      return Mpi.self();
    }
    Channel known = MADE.get(handle);
    return new Communicator(known != null ? known : Channel.borrowing(handle), false);
  }

  /** {@return the value of the C {@code MPI_Comm}, for native code, which must not free it} */
  public long handle() {
    channel.enter("handle");
    channel.exit();
    receiver.shareWithNativeCode();
    return channel.handle();
  }

  /** {@return the caller's rank, from 0 to {@code size() - 1}} */
  public int rank() {
    return channel.rank();
  }

  /** {@return the number of ranks} */
  public int size() {
    return channel.size();
  }

  /** {@return the ranks as a group} This does not communicate. */
  public Group group() {
    return new Group(Derivations.worldRanks(channel), Lifecycle.worldRank());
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
    new Verification(types).run(channel, "verify");
  }

  /** {@return a communicator of the same ranks, whose messages never meet this one's} */
  public Communicator duplicate() {
    return owning(Derivations.duplicate(channel));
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
    return Derivations.split(channel, color, key).map(Communicator::owning);
  }

  /** {@return the ranks that can share memory with the caller, in this communicator's order} */
  public Communicator splitBySharedMemory() {
    return owning(Derivations.splitBySharedMemory(channel));
  }

  /**
   * Makes a communicator of a group. Every rank calls it, member or not.
   *
   * @param group ranks of this communicator; the groups that ranks give are equal or disjoint
   * @return the group's communicator, in the group's order, if the caller is a member
   */
  public Optional<Communicator> create(Group group) {
    return Derivations.create(channel, group.worldRanks()).map(Communicator::owning);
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
    return gridOf(Derivations.cartesian(channel, dimensions, periodic));
  }

  CartesianGrid subgrid(Lattice whole, boolean[] kept) {
    return gridOf(Derivations.subgrid(channel, whole, kept));
  }

  private static CartesianGrid gridOf(Derivations.Grid grid) {
    return new CartesianGrid(owning(grid.channel()), grid.lattice());
  }

  /**
   * Frees a communicator that was made from another, once its pending requests have ended. Any left
   * open are freed when MPI finishes. On the world, {@link Mpi#self} and a wrapped handle, and the
   * second time, this does nothing.
   */
  @Override
  public void close() {
    if (owner) {
      MADE.remove(channel.handle(), channel);
      channel.close();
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
    // This communicator may be closed, and the whole job ends in any case.
    Lifecycle.abort(Predefined.COMM_WORLD.handle(), exitCode);
  }
}
