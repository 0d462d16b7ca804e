package dev.mpirecords.it.message;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.error.MpiInterruptedException;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

@Tag("once")
class AwaitEachTest {
  /** Each message is sent only when the one before it has been reported. */
  private static void reportsInTheOrderOfEnding(Communicator world) {
    List<Integer> order = new ArrayList<>(IntStream.range(0, 300).boxed().toList());
    Collections.shuffle(order, new Random(3));
    int[][] cells = new int[order.size()][1];
    List<Request<Status>> requests =
        IntStream.range(0, order.size())
            .mapToObj(tag -> world.receiveAsync(MpiBuffer.of(cells[tag]), 0, tag))
            .toList();
    List<Integer> reported = new ArrayList<>();
    world.send(MpiType.INT, 1, 0, order.getFirst());
    Request.awaitEach(
        requests,
        index -> {
          reported.add(index);
          assertThat(cells[index]).containsExactly(reported.size());
          if (reported.size() < order.size()) {
            world.send(MpiType.INT, reported.size() + 1, 0, order.get(reported.size()));
          }
        });
    assertThat(reported).isEqualTo(order);
  }

  @MpiTest(ranks = 1)
  void eachIndexComesAsItsRequestEnds(Communicator world) {
    reportsInTheOrderOfEnding(world);
  }

  @MpiTest(jvmArgs = "-Dmpirecords.threads=funneled")
  void eachIndexComesWithNoBackgroundThread() {
    reportsInTheOrderOfEnding(Mpi.self());
  }

  @MpiTest(ranks = 1)
  void anInterruptedCallCanBeTakenUpAgain(Communicator world) {
    List<Request<Integer>> requests =
        List.of(world.receiveAsync(MpiType.INT, 0, 0), world.receiveAsync(MpiType.INT, 0, 1));
    List<Integer> reported = new ArrayList<>();
    world.send(MpiType.INT, 7, 0, 1);
    assertThatThrownBy(
            () ->
                Request.awaitEach(
                    requests,
                    index -> {
                      reported.add(index);
                      Thread.currentThread().interrupt();
                    }))
        .isInstanceOf(MpiInterruptedException.class);
    assertThat(Thread.interrupted()).isTrue();
    world.send(MpiType.INT, 8, 0, 0);
    Request.awaitEach(requests, reported::add);
    assertThat(reported).containsExactly(1, 0);
    assertThat(Request.awaitAll(requests)).containsExactly(8, 7);
  }
}
