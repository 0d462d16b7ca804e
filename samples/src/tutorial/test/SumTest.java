import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.mpirecords.Communicator;
import dev.mpirecords.junit.MpiTest;

class SumTest {
  @MpiTest(ranks = {1, 3})
  void everyRankGetsThePrimesBelow20(Communicator world) {
    assertEquals(new Total(8, 2 + 3 + 5 + 7 + 11 + 13 + 17 + 19, 19), Sum.total(world, 0, 20));
  }
}
