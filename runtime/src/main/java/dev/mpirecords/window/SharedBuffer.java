package dev.mpirecords.window;

import dev.mpirecords.Communicator;
import dev.mpirecords.internal.window.WindowMaker;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;

/**
 * One array that all the ranks of a machine read and write as plain memory, so that the machine
 * holds it once (MPI 5.0, section 12.2.3). Nothing about it is atomic: let each element have one
 * writer, and call {@link #synchronize} before others read it.
 *
 * @param <T> the type of the elements
 */
public final class SharedBuffer<T> {
  private final WindowMaker.Shared<T> shared;

  private SharedBuffer(WindowMaker.Shared<T> shared) {
    this.shared = shared;
  }

  /**
   * Makes an array whose bytes are all zero. Collective. If an argument is wrong on one rank, or
   * the machine has no room, every rank throws.
   *
   * @param <T> the type of the elements
   * @param node ranks of one machine, as from {@link Communicator#splitBySharedMemory}. It may be
   *     closed before the array is freed
   * @param type a fixed-size type, the same on every rank
   * @param count the elements of the whole array, the same on every rank
   * @return the array
   */
  public static <T> SharedBuffer<T> allocate(Communicator node, MpiType<T> type, long count) {
    return new SharedBuffer<>(WindowMaker.shared(node, type, count));
  }

  /** {@return the whole array, which is valid until {@link #free}; closing it does nothing} */
  public MpiBuffer<T> buffer() {
    shared.window().requireOpen("buffer");
    return shared.buffer();
  }

  /**
   * Returns when every rank has called it. All that any rank wrote before is then visible to all.
   * Collective.
   */
  public void synchronize() {
    shared.window().synchronize();
  }

  /** Frees the array, as {@link Window#free} does a window. Collective. */
  public void free() {
    shared.window().free();
  }

  @Override
  public String toString() {
    return "shared " + shared.buffer();
  }
}
