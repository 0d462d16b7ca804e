package dev.mpirecords.it.types;

import static dev.mpirecords.Communicator.PROC_NULL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Tag;

@Tag("once")
class NullableTest {
  private static final MpiType<Integer> MAYBE = MpiType.INT.nullable();

  @MpiTest(ranks = 2)
  void everyReceiveFromProcNullGivesNull(Communicator world) {
    assertThat(world.receive(MAYBE, PROC_NULL, 1)).isNull();
    assertThat(world.receive(MpiType.INT.list().nullable(), PROC_NULL, 1)).isNull();
    assertThat(world.receiveMessage(MAYBE, PROC_NULL, 1).value()).isNull();
    assertThat(world.receiveMessageAsync(MAYBE, PROC_NULL, 1).await().source())
        .isEqualTo(PROC_NULL);
    assertThat(world.receiveAsync(MAYBE, PROC_NULL, 1).toFuture().join()).isNull();
    assertThat(Request.awaitAll(List.of(world.receiveAsync(MAYBE, PROC_NULL, 1))))
        .containsOnlyNulls();
    assertThat(world.matchProbe(PROC_NULL, 1).receive(MAYBE)).isNull();
  }

  @MpiTest(ranks = 2)
  void ranksAtAGridsEdgeNeedNoBranch(Communicator world) {
    assertThat(world.size()).isEqualTo(2);
    try (CartesianGrid line = world.cartesian(new int[] {2}, new boolean[] {false})) {
      Communicator ranks = line.communicator();
      CartesianGrid.Shift up = line.shift(0, 1);
      boolean first = ranks.rank() == 0;

      assertThat(ranks.sendReceive(MAYBE, 7, up.destination(), 1, MAYBE, up.source(), 1))
          .isEqualTo(first ? null : 7);
      assertThat(line.neighborAllGather(MAYBE, first ? null : 8))
          .containsExactly(Optional.empty(), first ? Optional.of(8) : Optional.empty());
    }
  }

  @MpiTest(ranks = 2)
  void nullTravelsLikeAnyValueButIsNotReduced(Communicator world) {
    assertThat(world.size()).isEqualTo(2);
    int other = 1 - world.rank();
    Integer own = world.rank() == 0 ? null : 1;

    assertThat(world.sendReceive(MAYBE, null, other, 1, MAYBE, other, 1)).isNull();
    assertThat(world.broadcast(MAYBE, own, 0)).isNull();
    assertThat(world.allGather(MAYBE, own)).containsExactly(null, 1);
    assertThat(world.scatter(MAYBE, Arrays.asList(null, 1), 1)).isEqualTo(own);
    assertThatThrownBy(() -> world.allReduce(MAYBE, own, Op.of(Integer::sum)))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("cannot combine values of @Nullable int");
  }
}
