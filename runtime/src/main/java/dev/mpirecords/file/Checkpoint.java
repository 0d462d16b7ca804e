package dev.mpirecords.file;

import dev.mpirecords.Communicator;
import dev.mpirecords.internal.file.CheckpointReader;
import dev.mpirecords.internal.file.CheckpointWriter;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A simulation's state as named entries in one {@code .npz} file, each with a checksum.
 *
 * <p>The body that is given to {@link #write} or {@link #read} must name the same entries in the
 * same order on every rank. If it throws on one rank, the call throws on all, with that failure in
 * its message. So a body should not communicate by itself: a rank that has thrown would never join.
 */
@SuppressWarnings("exports")
public final class Checkpoint {
  private Checkpoint() {}

  /** Takes the entries of a checkpoint. Each has a name of its own, and is written at once. */
  public sealed interface Writer permits CheckpointWriter {
    /**
     * Writes one value for the whole job.
     *
     * @param <T> the value's type
     * @param name the entry's name
     * @param type any type
     * @param value rank 0's counts, and the others' are ignored
     */
    <T extends @Nullable Object> void value(String name, MpiType<T> type, @Nullable T value);

    /**
     * Writes the ranks' buffers, in rank order, as one array.
     *
     * @param name the entry's name
     * @param buffer this rank's part, which may be empty
     */
    void buffer(String name, MpiBuffer<?> buffer);

    /**
     * Writes the ranks' lists in rank order. Those of a fixed-size type make the same array as
     * {@link #buffer} does. Any other element is encoded by itself, so no two share an object.
     *
     * @param <T> the elements' type
     * @param name the entry's name
     * @param type any type
     * @param values this rank's part, which may be empty
     */
    <T extends @Nullable Object> void list(String name, MpiType<T> type, List<? extends T> values);

    /**
     * Writes a grid as an array of its shape.
     *
     * @param name the entry's name
     * @param buffer this rank's cells, in C order
     * @param region where they lie; each cell of the grid must be in the region of exactly one rank
     */
    void grid(String name, MpiBuffer<?> buffer, Region region);
  }

  /**
   * Gives the entries of a checkpoint, in any order. The fields of a fixed-size type are matched by
   * name, as in {@link Npy}. A variable-size type must be the one that was written.
   */
  public sealed interface Reader permits CheckpointReader {
    /** {@return the entries' names, in the order of writing} This does not communicate. */
    List<String> names();

    /**
     * {@return the lengths of a grid, the total length of a buffer or list, or none for a value}
     *
     * @param name the entry's name
     */
    long[] shape(String name);

    /**
     * Reads one value on every rank.
     *
     * @param <T> the value's type
     * @param name the entry's name
     * @param type any type
     * @return the value
     */
    <T extends @Nullable Object> T value(String name, MpiType<T> type);

    /**
     * Reads this rank's even share of an array. One of several dimensions is taken in C order.
     *
     * @param <T> the elements' type
     * @param name the entry's name
     * @param type a fixed-size type
     * @return a new buffer for the caller to close, unless {@link Checkpoint#read} throws
     */
    <T> MpiBuffer<T> buffer(String name, MpiType<T> type);

    /**
     * Reads this rank's even share of a list, or of any array.
     *
     * @param <T> the elements' type
     * @param name the entry's name
     * @param type any type
     * @return a new list
     */
    <T extends @Nullable Object> List<T> list(String name, MpiType<T> type);

    /**
     * Reads a region of a grid. If this throws, the region's cells may hold anything.
     *
     * @param name the entry's name
     * @param buffer gets this rank's cells, in C order; its ghosts stay as they are
     * @param region which cells; the ranks' regions may overlap, and need not cover the grid
     */
    void grid(String name, MpiBuffer<?> buffer, Region region);
  }

  /**
   * Writes a checkpoint. If the body or any entry fails, the old file stays as it was.
   *
   * @param communicator the ranks, all of which call this
   * @param path the same on every rank
   * @param body gives the entries
   */
  public static void write(Communicator communicator, Path path, Consumer<? super Writer> body) {
    CheckpointWriter.run(communicator, path, body);
  }

  /**
   * Reads a checkpoint, or a file from NumPy's {@code savez} or {@code savez_compressed}.
   *
   * @param <R> the result's type
   * @param communicator the ranks, all of which call this
   * @param path the same on every rank
   * @param body reads the entries that it needs
   * @return what the body returns
   */
  public static <R extends @Nullable Object> R read(
      Communicator communicator, Path path, Function<? super Reader, ? extends R> body) {
    return CheckpointReader.<R>run(communicator, path, body);
  }
}
