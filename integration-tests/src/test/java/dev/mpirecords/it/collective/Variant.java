package dev.mpirecords.it.collective;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Blocks;
import dev.mpirecords.Request;
import dev.mpirecords.type.MpiBuffer;
import java.lang.foreign.Arena;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/**
 * One way to run a buffer verb: a kind of memory, a block size, and the blocking or the async form.
 * Elements are made from labels, and a fresh buffer is full of {@link #UNTOUCHED}.
 */
record Variant<T>(
    IntFunction<MpiBuffer<T>> memory, IntFunction<T> element, int count, boolean async) {
  static final int UNTOUCHED = 7;

  static List<Variant<?>> all() {
    IntFunction<MpiBuffer<Integer>> ints = n -> MpiBuffer.of(new int[n]);
    return List.of(
        ofGrains(Grain.MANY, false),
        ofGrains(Grain.MANY, true),
        new Variant<>(ints, Integer::valueOf, 3, false),
        new Variant<>(ints, Integer::valueOf, 1, true),
        ofGrains(0, false));
  }

  static Variant<Grain> ofGrains(int count, boolean async) {
    return new Variant<>(
        n -> GrainMpi.TYPE.wrap(Arena.ofAuto().allocate(32L * n, Long.BYTES)),
        Grain::of,
        count,
        async);
  }

  /** Gives the label of an element of a block. */
  interface Labels {
    int of(int block, long index);
  }

  /** The labels of these blocks, amid untouched elements, with {@code spare} more at the end. */
  static int[] picture(Blocks blocks, int spare, Labels labels) {
    long end = 0;
    for (int block = 0; block < blocks.size(); block++) {
      end = Math.max(end, blocks.offset(block) + blocks.count(block));
    }
    int[] picture = new int[(int) end + spare];
    Arrays.fill(picture, UNTOUCHED);
    for (int block = 0; block < blocks.size(); block++) {
      for (int i = 0; i < blocks.count(block); i++) {
        picture[(int) blocks.offset(block) + i] = labels.of(block, i);
      }
    }
    return picture;
  }

  /** The labels of one block that one rank has for another. */
  static int[] block(long count, int from, int to) {
    return picture(Blocks.of(count), 0, (block, i) -> Checks.label(from, to, i));
  }

  MpiBuffer<T> holding(int[] labels) {
    MpiBuffer<T> buffer = memory.apply(labels.length);
    for (int i = 0; i < labels.length; i++) {
      buffer.set(i, element.apply(labels[i]));
    }
    return buffer;
  }

  MpiBuffer<T> roomFor(int[] labels) {
    return holding(picture(Blocks.of(), labels.length, (block, i) -> 0));
  }

  void call(Runnable blocking, Supplier<Request<Void>> asyncForm) {
    if (async) {
      asyncForm.get().await();
    } else {
      blocking.run();
    }
  }

  void assertHolds(MpiBuffer<T> buffer, int[] labels) {
    assertThat(buffer.count()).isEqualTo(labels.length);
    for (int i = 0; i < labels.length; i++) {
      if (!buffer.get(i).equals(element.apply(labels[i]))) {
        assertThat(buffer.get(i))
            .as("element %d of a %s, async: %b", i, buffer, async)
            .isEqualTo(element.apply(labels[i]));
      }
    }
  }
}
