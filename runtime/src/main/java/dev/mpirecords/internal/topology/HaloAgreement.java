package dev.mpirecords.internal.topology;

import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.collective.ValueCollective;
import dev.mpirecords.internal.ffi.call.Movement;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows every rank the arguments of all to {@code halo}, so that all come to the same verdict. */
final class HaloAgreement {
  static final String VERB = "halo";

  // A rank's note is these numbers and then its shape, or empty if it refused its input.
  private static final int WIDTH = 0;
  private static final int TYPE = 1;
  private static final int SHAPE = 2;

  private HaloAgreement() {}

  /** Returns the number of own cells by dimension and coordinate. It is collective. */
  static long[][] lengths(
      CommunicatorState communicator,
      GridShape grid,
      @Nullable MpiBuffer<?> field,
      long @Nullable [] shape,
      int width) {
    long[] own = {};
    RuntimeException refusal = null;
    try {
      own = note(grid, field, shape, width);
    } catch (RuntimeException e) {
      refusal = e;
    }
    List<long[]> notes =
        ValueCollective.<long[]>fromRanks(
                Movement.ALL_GATHER, MpiType.of(long[].class), List.of(own))
            .run(communicator, VERB);
    for (int rank = 0; rank < notes.size(); rank++) {
      if (notes.get(rank).length == 0) {
        throw JointRefusal.of(communicator, VERB, rank, refusal);
      }
    }
    for (int rank = 1; rank < notes.size(); rank++) {
      compareWithFirst(notes, rank);
      compareFaces(grid, notes, rank);
    }
    int[] dimensions = grid.dimensions();
    long[][] lengths = new long[dimensions.length][];
    for (int d = 0; d < dimensions.length; d++) {
      lengths[d] = new long[dimensions[d]];
      for (int coordinate = 0; coordinate < dimensions[d]; coordinate++) {
        lengths[d][coordinate] = notes.get(grid.moved(0, d, coordinate))[SHAPE + d];
      }
    }
    return lengths;
  }

  private static long[] note(
      GridShape grid, @Nullable MpiBuffer<?> field, long @Nullable [] shape, int width) {
    if (field == null || shape == null) {
      throw refusal((field == null ? "field" : "shape") + " is null. Every rank must give one.");
    }
    if (width < 0) {
      throw refusal("width is " + width + ". It cannot be negative.");
    }
    if (shape.length != grid.dimensions().length || Arrays.stream(shape).anyMatch(n -> n < 0)) {
      throw refusal(
          "shape is %s on a %s. Give a length of 0 or more for each dimension of the grid."
              .formatted(Arrays.toString(shape), grid));
    }
    Buffer<?> buffer = Buffer.of(field);
    buffer.requireOpen();
    buffer.requireWritable();
    long ghostsInShape = ghostsIn(shape, width, buffer);
    long[] note = new long[SHAPE + shape.length];
    note[WIDTH] = width;
    note[TYPE] = buffer.type().fingerprint();
    for (int d = 0; d < shape.length; d++) {
      note[SHAPE + d] = shape[d] - ghostsInShape;
    }
    return note;
  }

  /** How much of each length is ghosts, which the size of the field gives away. */
  private static long ghostsIn(long[] shape, int width, Buffer<?> field) {
    long ghosts = 2L * width;
    BigInteger count = BigInteger.valueOf(field.count());
    if (cells(shape, ghosts).equals(count)) {
      return 0;
    }
    if (cells(shape, 0).equals(count) && Arrays.stream(shape).allMatch(n -> n >= ghosts)) {
      return ghosts;
    }
    throw refusal(
        "a shape of %s with %d ghosts on each side takes %d cells, but the field is a %s. Pass a buffer or slice of exactly that size."
            .formatted(Arrays.toString(shape), width, cells(shape, ghosts), field));
  }

  private static BigInteger cells(long[] shape, long margin) {
    return Arrays.stream(shape)
        .mapToObj(length -> BigInteger.valueOf(length).add(BigInteger.valueOf(margin)))
        .reduce(BigInteger.ONE, BigInteger::multiply);
  }

  private static MpiUsageException refusal(String problem) {
    return new MpiUsageException(VERB + ": " + problem);
  }

  private static void compareWithFirst(List<long[]> notes, int rank) {
    long[] first = notes.getFirst();
    long[] note = notes.get(rank);
    if (note[WIDTH] != first[WIDTH]) {
      throw new MpiMismatchException(
          "halo: rank 0 has a width of %d, and rank %d of %d. Give the same on every rank."
              .formatted(first[WIDTH], rank, note[WIDTH]));
    }
    if (note[TYPE] != first[TYPE]) {
      throw new MpiMismatchException(
          "halo: the fields of ranks 0 and %d differ in type. Communicator.verify shows how."
              .formatted(rank));
    }
  }

  private static void compareFaces(GridShape grid, List<long[]> notes, int rank) {
    int[] place = grid.coordinatesOf(rank);
    long[] shape = shapeOf(notes.get(rank));
    for (int across = 0; across < place.length; across++) {
      if (place[across] == 0) {
        continue;
      }
      int neighbor = grid.moved(rank, across, -1);
      long[] other = shapeOf(notes.get(neighbor));
      for (int d = 0; d < place.length; d++) {
        if (d != across && shape[d] != other[d]) {
          throw new MpiMismatchException(
              "halo: ranks %d and %d share a face, but their shapes without ghosts are %s and %s. Neighbors along dimension %d must be equally long in dimension %d."
                  .formatted(
                      neighbor, rank, Arrays.toString(other), Arrays.toString(shape), across, d));
        }
      }
    }
  }

  private static long[] shapeOf(long[] note) {
    return Arrays.copyOfRange(note, SHAPE, note.length);
  }
}
