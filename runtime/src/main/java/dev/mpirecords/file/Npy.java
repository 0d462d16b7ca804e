package dev.mpirecords.file;

import dev.mpirecords.Communicator;
import dev.mpirecords.internal.file.SingleArrays;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.nio.file.Path;

/**
 * One array in NumPy's {@code .npy} format. Records make a structured array, whose fields are
 * matched by name on reading. The file may have more fields than the type, and narrower numbers.
 */
public final class Npy {
  private Npy() {}

  /**
   * Writes the ranks' buffers, in rank order, as one array.
   *
   * @param communicator the ranks, all of which call this
   * @param path the same on every rank
   * @param buffer this rank's part, which may be empty
   */
  public static void write(Communicator communicator, Path path, MpiBuffer<?> buffer) {
    SingleArrays.writeNpy(communicator, path, buffer);
  }

  /**
   * Writes a grid as an array of its shape.
   *
   * @param communicator the ranks, all of which call this
   * @param path the same on every rank
   * @param buffer this rank's cells, in C order
   * @param region where they lie; each cell of the grid must be in the region of exactly one rank
   */
  public static void write(
      Communicator communicator, Path path, MpiBuffer<?> buffer, Region region) {
    SingleArrays.writeNpy(communicator, path, buffer, region);
  }

  /**
   * Reads this rank's even share of an array. One of several dimensions is taken in C order.
   *
   * @param <T> the elements' type
   * @param communicator the ranks, all of which call this
   * @param path the same on every rank
   * @param type a fixed-size type
   * @return a new buffer, for the caller to close
   */
  public static <T> MpiBuffer<T> read(Communicator communicator, Path path, MpiType<T> type) {
    return SingleArrays.readNpy(communicator, path, type);
  }

  /**
   * Reads a region of a grid.
   *
   * @param communicator the ranks, all of which call this
   * @param path the same on every rank
   * @param buffer gets this rank's cells, in C order; its ghosts stay as they are
   * @param region which cells; the ranks' regions may overlap, and need not cover the grid
   */
  public static void read(
      Communicator communicator, Path path, MpiBuffer<?> buffer, Region region) {
    SingleArrays.readNpy(communicator, path, buffer, region);
  }
}
