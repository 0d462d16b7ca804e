package dev.mpirecords.samples.manual;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.mpirecords.Communicator;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;

class SumTest {
  @MpiTest(ranks = {2, 3})
  void everyRankGetsTheSum(Communicator world) {
    int sum = world.allReduce(MpiType.INT, world.rank() + 1, Op.sum());
    assertEquals(world.size() * (world.size() + 1) / 2, sum);
  }
}
