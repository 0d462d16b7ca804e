package dev.mpirecords.window;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.internal.window.TypedWindow;
import dev.mpirecords.internal.window.WindowMaker;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An array on each rank of a communicator, which all of them can read and write without the owner's
 * help (MPI 5.0, chapter 12). It is open to every rank from {@link #allocate} to {@link #free}.
 *
 * <p>A call names an element by its rank and its index in that rank's part. When it returns, it is
 * complete: any later call, from any rank, sees what it wrote. Only {@link #local} needs {@link
 * #synchronize}.
 *
 * <p>{@code put} and {@code get} are not atomic. {@link #accumulate(MpiBuffer, Op, int, long)
 * accumulate} and {@link #fetchAndOp} are atomic against calls with the same op, and {@link
 * #compareAndSwap} and {@link #update(int, long, UnaryOperator) update} each against calls of
 * itself.
 *
 * <p>Any thread may call. A wrong rank, index, buffer or op is an {@link
 * dev.mpirecords.error.MpiException}, and has no effect. Interrupts are ignored, and stay set.
 *
 * @param <T> the type of the elements
 */
@SuppressWarnings("exports")
public final class Window<T> {
  private final TypedWindow<T> verbs;

  private Window(TypedWindow<T> verbs) {
    this.verbs = verbs;
  }

  /**
   * Makes a window whose bytes are all zero. Collective. If an argument is wrong on one rank, or a
   * machine has no room, every rank throws.
   *
   * @param <T> the type of the elements
   * @param communicator the ranks, which keep their numbers. It may be closed before the window
   * @param type a fixed-size type, the same on every rank
   * @param count the elements of this rank's part, which may differ between ranks and be 0
   * @return the window
   */
  public static <T> Window<T> allocate(Communicator communicator, MpiType<T> type, long count) {
    return new Window<>(WindowMaker.window(communicator, type, count));
  }

  /**
   * Gives this rank's part as plain memory. Call {@link #synchronize} between writing it and a
   * window's call that reads it, and between such a call's write and reading it.
   *
   * @return a buffer that is valid until {@link #free}. Closing it does nothing
   */
  public MpiBuffer<T> local() {
    return verbs.local();
  }

  /**
   * {@return the number of elements in a rank's part}
   *
   * @param rank any rank
   */
  public long count(int rank) {
    return verbs.count(rank);
  }

  /**
   * Writes one element.
   *
   * @param value the new value
   * @param rank the element's owner
   * @param index its index there
   */
  public void put(T value, int rank, long index) {
    verbs.put(value, rank, index);
  }

  /**
   * Writes consecutive elements.
   *
   * @param buffer the new values, all of which must fit
   * @param rank the elements' owner
   * @param index the index of the first one there
   */
  public void put(MpiBuffer<T> buffer, int rank, long index) {
    verbs.move(true, buffer, rank, index);
  }

  /**
   * Starts {@link #put(Object, int, long)}. Pending calls take effect in any order.
   *
   * @param value the new value, which is copied at once
   * @param rank the element's owner
   * @param index its index there
   * @return a request that ends when the value has arrived
   */
  public Request<@Nullable Void> putAsync(T value, int rank, long index) {
    return verbs.putAsync(value, rank, index);
  }

  /**
   * Starts {@link #put(MpiBuffer, int, long)}. Pending calls take effect in any order.
   *
   * @param buffer the new values, which must not change until the request has ended
   * @param rank the elements' owner
   * @param index the index of the first one there
   * @return a request that ends when the values have arrived
   */
  public Request<@Nullable Void> putAsync(MpiBuffer<T> buffer, int rank, long index) {
    return verbs.moveAsync(true, buffer, rank, index);
  }

  /**
   * Reads one element.
   *
   * @param rank the element's owner
   * @param index its index there
   * @return a new object
   */
  public T get(int rank, long index) {
    return verbs.get(rank, index);
  }

  /**
   * Reads consecutive elements.
   *
   * @param buffer where they go. It is filled whole
   * @param rank the elements' owner
   * @param index the index of the first one there
   */
  public void get(MpiBuffer<T> buffer, int rank, long index) {
    verbs.move(false, buffer, rank, index);
  }

  /**
   * Starts {@link #get(int, long)}.
   *
   * @param rank the element's owner
   * @param index its index there
   * @return a request for the value
   */
  public Request<T> getAsync(int rank, long index) {
    return verbs.getAsync(rank, index);
  }

  /**
   * Starts {@link #get(MpiBuffer, int, long)}.
   *
   * @param buffer where the elements go, which must not be used until the request is awaited
   * @param rank the elements' owner
   * @param index the index of the first one there
   * @return the request
   */
  public Request<@Nullable Void> getAsync(MpiBuffer<T> buffer, int rank, long index) {
    return verbs.moveAsync(false, buffer, rank, index);
  }

  /**
   * Combines values into consecutive elements. Each primitive changes atomically, but not the
   * record or the range as a whole.
   *
   * @param buffer the values
   * @param op a built-in op that fits the type
   * @param rank the elements' owner
   * @param index the index of the first one there
   */
  public void accumulate(MpiBuffer<T> buffer, Op<T> op, int rank, long index) {
    verbs.accumulate(buffer, op, rank, index);
  }

  /**
   * Combines a value into one element. Each of its primitives changes atomically.
   *
   * @param value the value
   * @param op a built-in op that fits the type
   * @param rank the element's owner
   * @param index its index there
   */
  public void accumulate(T value, Op<T> op, int rank, long index) {
    verbs.accumulate(value, op, rank, index);
  }

  /**
   * Atomically combines a value into an element of a window of primitives.
   *
   * @param value the value. With the op's neutral one, such as 0 for a sum, the call only reads
   * @param op a built-in op that fits the type
   * @param rank the element's owner
   * @param index its index there
   * @return the element's value before
   */
  public T fetchAndOp(T value, Op<T> op, int rank, long index) {
    return verbs.fetchAndOp(value, op, rank, index);
  }

  /**
   * Atomically replaces an element of a window of integers, if it has the expected value.
   *
   * @param expected what the element must be
   * @param value the new value
   * @param rank the element's owner
   * @param index its index there
   * @return the element's value before, which equals {@code expected} if it was replaced
   */
  public T compareAndSwap(T expected, T value, int rank, long index) {
    return verbs.compareAndSwap(expected, value, rank, index);
  }

  /**
   * Replaces an element of any type by a function of it, atomically against other updates.
   *
   * <p>The function runs once, on this thread, while the element is locked. So it should be short,
   * must not wait for other ranks or threads, and cannot call {@code update} or a window's
   * collectives. If it throws, the element is left unchanged and unlocked, and the exception passes
   * to the caller.
   *
   * @param rank the element's owner
   * @param index its index there
   * @param function gets a copy of the value, which it may change and return
   * @return the element's value before
   */
  public T update(int rank, long index, UnaryOperator<T> function) {
    return verbs.update(rank, index, function);
  }

  /**
   * Like {@link #update(int, long, UnaryOperator)}, but combines a value into the element.
   *
   * @param value the op's second operand. The element is its first
   * @param op any op that fits the type, such as a generated {@code REDUCE}
   * @param rank the element's owner
   * @param index its index there
   * @return the element's value before
   */
  public T update(T value, Op<T> op, int rank, long index) {
    return verbs.update(value, op, rank, index);
  }

  /**
   * Returns when every rank has called it. All that any rank wrote before, through {@link #local}
   * or a pending {@code putAsync} too, is then visible to all. Collective.
   */
  public void synchronize() {
    verbs.nativeWindow().synchronize();
  }

  /**
   * Frees the window, once the calls under way have ended. Any later use throws, through an old
   * {@link #local} buffer or a view of it too, and a second {@code free} does nothing.
   *
   * <p>Collective, and so not {@code close()}: a rank that left a block with an exception would
   * hang there. {@link dev.mpirecords.Mpi#finish} frees the windows that are left.
   *
   * @throws dev.mpirecords.error.MpiUsageException on every rank, if a request on any of them still
   *     has the {@code local()} buffer. The window then stays open
   */
  public void free() {
    verbs.nativeWindow().free();
  }

  @Override
  public String toString() {
    return verbs.toString();
  }
}
