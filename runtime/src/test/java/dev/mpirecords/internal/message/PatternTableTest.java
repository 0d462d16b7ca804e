package dev.mpirecords.internal.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PatternTableTest {
  private record Receive(int source, int tag, long sequence) implements PatternTable.Waiter {
    @Override
    public Long pattern() {
      return Patterns.of(source, tag);
    }

    boolean takes(int sender, int sentTag) {
      return (source == Communicator.ANY_SOURCE || source == sender)
          && (tag == Communicator.ANY_TAG || tag == sentTag);
    }
  }

  private final PatternTable<Receive> table = new PatternTable<>();

  @Test
  void aMessageGoesToTheEarliestReceiveThatItMatches() {
    Random random = new Random(3);
    List<Receive> posted = new ArrayList<>();
    for (int step = 0; step < 20_000; step++) {
      if (random.nextInt(5) < 2) {
        posted.add(new Receive(random.nextInt(-1, 3), random.nextInt(-1, 3), step));
        table.add(posted.getLast());
        continue;
      }
      int source = random.nextInt(3);
      int tag = random.nextInt(3);
      Receive owed = posted.stream().filter(r -> r.takes(source, tag)).findFirst().orElse(null);

      assertThat(table.earliestMatching(source, tag)).isEqualTo(owed);
      if (owed != null) {
        posted.remove(owed);
        assertThat(table.remove(owed)).isTrue();
      }
      assertThat((long) table.patternCount())
          .isEqualTo(posted.stream().map(Receive::pattern).distinct().count());
    }
  }

  @Test
  void theHeadOfAPatternIsItsEarliestReceiveThatStillWaits() {
    List<Receive> posted =
        List.of(new Receive(0, 1, 0), new Receive(0, 2, 1), new Receive(0, 1, 2));
    posted.forEach(table::add);

    assertThat(table.remove(posted.getFirst())).isTrue();
    assertThat(table.remove(posted.getFirst())).isFalse();
    assertThat(table.heads()).containsExactlyInAnyOrder(posted.get(1), posted.get(2));
  }

  @Test
  void aWildcardTagDoesNotHideTheSource() {
    assertThat(Patterns.fitting(Integer.MAX_VALUE, Integer.MAX_VALUE)).doesNotHaveDuplicates();
    assertThat(Patterns.of(1, Communicator.ANY_TAG))
        .isNotEqualTo(Patterns.of(2, Communicator.ANY_TAG));
  }
}
