package dev.mpirecords.it.types;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiType;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;

@Tag("once")
class ChangingListTest {
  @MpiTest(ranks = 2)
  void aListThatGrowsOnceItIsCountedIsScatteredAsItWas(Communicator world) {
    assertThat(world.size()).isEqualTo(2);
    List<Integer> growing =
        new CopyOnWriteArrayList<>(List.of(10, 11)) {
          @Override
          public int size() {
            int counted = super.size();
            add(0, 5);
            return counted;
          }
        };

    assertThat(world.scatter(MpiType.INT, growing, 0)).isEqualTo(10 + world.rank());
  }
}
