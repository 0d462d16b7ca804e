package dev.mpirecords.file;

import dev.mpirecords.Communicator;
import dev.mpirecords.internal.file.SingleArrays;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.nio.file.Path;

/**
 * Structs as C's {@code fwrite} leaves them, with their padding and in the machine's byte order.
 * Nothing in such a file says what it holds, so prefer {@link Npy} where you can choose.
 */
public final class RawFile {
  private RawFile() {}

  /**
   * Writes the ranks' buffers in rank order.
   *
   * @param communicator the ranks, all of which call this
   * @param path the same on every rank
   * @param buffer this rank's part, which may be empty
   */
  public static void write(Communicator communicator, Path path, MpiBuffer<?> buffer) {
    SingleArrays.writeRaw(communicator, path, buffer);
  }

  /**
   * Reads this rank's even share of a file that holds nothing but structs.
   *
   * @param <T> the elements' type
   * @param communicator the ranks, all of which call this
   * @param path the same on every rank
   * @param type a fixed-size type
   * @return a new buffer, for the caller to close
   */
  public static <T> MpiBuffer<T> read(Communicator communicator, Path path, MpiType<T> type) {
    return read(communicator, path, type, 0);
  }

  /**
   * Reads this rank's even share of the structs that follow a header.
   *
   * @param <T> the elements' type
   * @param communicator the ranks, all of which call this
   * @param path the same on every rank
   * @param type a fixed-size type
   * @param skippedBytes the length of the header; a whole number of structs must follow it
   * @return a new buffer, for the caller to close
   */
  public static <T> MpiBuffer<T> read(
      Communicator communicator, Path path, MpiType<T> type, long skippedBytes) {
    return SingleArrays.readRaw(communicator, path, type, skippedBytes);
  }
}
