package dev.mpirecords.type;

import dev.mpirecords.internal.codec.Growable;

/**
 * Elements off the heap whose number can change, from {@link MpiType#growable}. Like an {@code
 * ArrayList}, it is for one thread at a time.
 *
 * <p>It grows by moving to larger memory. That is refused while a request uses the old, and ends
 * the life of every {@link #buffer} from before, whose later use throws.
 *
 * @param <T> the elements' type
 */
public sealed interface GrowableBuffer<T> extends AutoCloseable permits Growable {
  /** {@return the elements' type} */
  MpiType<T> type();

  /** {@return the number of elements} */
  long count();

  /**
   * {@return the present elements, for views, cursors and messages} It shares their memory, and is
   * valid until the next growth. Its count stays what it is now, and closing it does nothing.
   */
  MpiBuffer<T> buffer();

  /**
   * {@return a new object with an element's value}
   *
   * @param index from 0 to {@code count() - 1}
   */
  T get(long index);

  /**
   * Overwrites an element.
   *
   * @param index from 0 to {@code count() - 1}
   * @param value the new value
   */
  void set(long index, T value);

  /**
   * Appends an element. If the value does not fit its type, nothing is appended.
   *
   * @param value the new last element
   */
  void add(T value);

  /**
   * Appends zeroed elements.
   *
   * @param more how many
   * @return the new elements alone, valid until the next growth
   */
  MpiBuffer<T> extend(long more);

  /**
   * Removes an element in constant time, by moving the last one into its place.
   *
   * @param index from 0 to {@code count() - 1}
   */
  void swapRemove(long index);

  /**
   * Removes elements from the end. Their memory is kept for later ones.
   *
   * @param count how many stay, from 0 to {@link #count}
   */
  void truncate(long count);

  /** Removes all elements. Their memory is kept for later ones. */
  void clear();

  /**
   * Grows now if need be, so that it will not until it has more than this many elements.
   *
   * @param count the number of elements to have room for
   */
  void reserve(long count);

  /** Frees the memory. This is refused while a request uses it, and does nothing a second time. */
  @Override
  void close();
}
