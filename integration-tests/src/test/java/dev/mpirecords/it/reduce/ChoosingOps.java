package dev.mpirecords.it.reduce;

import static java.util.Comparator.comparingInt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** {@code minBy} and {@code maxBy}, against a stable sort of all ranks' values. */
interface ChoosingOps {
  @MpiTest(ranks = {1, 2, 3, 4})
  default void tiesBetweenVariableSizeValuesGoToTheLowerRank(Communicator world) {
    Comparator<String> byLength = comparingInt(String::length);
    for (List<String> words : List.of(List.of("b", "a", "dd", "cc"), List.of("z", "", "", "y"))) {
      String mine = words.get(world.rank());
      assertThat(world.allReduce(MpiType.STRING, mine, Op.minBy(byLength)))
          .isEqualTo(words.stream().limit(world.size()).sorted(byLength).toList().getFirst());
      assertThat(world.scan(MpiType.STRING, mine, Op.maxBy(byLength)))
          .isEqualTo(
              words.stream()
                  .limit(world.rank() + 1)
                  .sorted(byLength.reversed())
                  .toList()
                  .getFirst());
    }
  }

  /** Over the 81 elements, four ranks have every combination of three keys. */
  @MpiTest(ranks = {1, 2, 3, 4})
  default void tiesBetweenElementsGoToTheLowerRank(Communicator world) {
    Comparator<Integer> byKey = comparingInt(value -> value / 10);
    for (boolean least : new boolean[] {true, false}) {
      int[] values = new int[81];
      int[] expected = new int[81];
      Arrays.setAll(values, i -> keyed(i, world.rank()));
      Arrays.setAll(
          expected,
          i ->
              IntStream.range(0, world.size())
                  .mapToObj(rank -> keyed(i, rank))
                  .sorted(least ? byKey : byKey.reversed())
                  .toList()
                  .getFirst());
      world.allReduceInPlace(MpiBuffer.of(values), least ? Op.minBy(byKey) : Op.maxBy(byKey));
      assertThat(values).isEqualTo(expected);
    }
  }

  private static int keyed(int element, int rank) {
    return element / Math.powExact(3, rank) % 3 * 10 + rank;
  }
}
