package dev.mpirecords.it.pattern;

import static dev.mpirecords.it.pattern.Cases.ITEM;
import static dev.mpirecords.it.support.Failures.assertAllFail;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.PersistentRequest;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.it.pattern.Cases.Item;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.pattern.Distributed;
import dev.mpirecords.type.GrowableBuffer;
import dev.mpirecords.type.MpiType;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;

/** What fails on one rank throws on all, loses nothing, and leaves no message behind. */
@Tag("per-library")
class FailingCallsTest {
  /** Cannot be rebuilt on rank 1 once that is switched on. */
  @MpiSerializable
  record Picky(int number) {
    private static boolean refusing;

    Picky {
      if (refusing) {
        throw new IllegalArgumentException("not here");
      }
    }
  }

  private static final List<Integer> NUMBERS = IntStream.range(0, 300).boxed().toList();

  @AfterEach
  void laterCallsWork(Communicator world) {
    Picky.refusing = false;
    Cases.oneOfEach(world);
  }

  private static int boomIf(boolean condition, int otherwise) {
    if (condition) {
      throw new IllegalStateException("boom");
    }
    return otherwise;
  }

  @MpiTest(ranks = 3)
  void aBufferKeepsItsElements(Communicator world) {
    int rank = world.rank();
    try (GrowableBuffer<Integer> data = MpiType.INT.growable()) {
      NUMBERS.forEach(data::add);

      assertAllFail(
              world,
              () -> Distributed.redistribute(world, data, i -> boomIf(rank == 1 && i == 9, 0)))
          .hasMessageContainingAll("redistribute", "rank 1", "boom")
          .cause()
          .hasStackTraceContaining("boomIf");
      assertAllFail(world, () -> Distributed.redistribute(world, data, i -> i == 7 ? rank + 1 : 0))
          .isInstanceOf(MpiUsageException.class)
          .hasMessageContainingAll("rank 2", "the owner of element 7 is 3");
      try (PersistentRequest<?> _ =
          world.persistentSend(data.buffer(), Communicator.PROC_NULL, 0)) {
        assertAllFail(world, () -> Distributed.redistribute(world, data, _ -> 2))
            .hasMessageContainingAll("rank 2", "cannot grow");
      }
      try (GrowableBuffer<?> unlike = (rank == 0 ? MpiType.LONG : MpiType.INT).growable()) {
        assertAllFail(world, () -> Distributed.redistribute(world, unlike, _ -> 0))
            .hasMessageContaining("one type");
      }

      assertThat(Cases.contents(data)).isEqualTo(NUMBERS);
    }
  }

  @MpiTest(ranks = 3)
  void aListsOwnerOrOrderFails(Communicator world) {
    int rank = world.rank();
    assertAllFail(world, () -> Distributed.redistribute(world, MpiType.INT, NUMBERS, _ -> rank - 1))
        .hasMessageContaining("the owner of element 0 is -1");
    assertAllFail(
            world,
            () ->
                Distributed.sort(world, MpiType.INT, rank == 1 ? null : NUMBERS, Integer::compare))
        .hasMessageContainingAll("rank 1", "values is null");
    // Rank 2 sorts its own values in 299 comparisons. Its others come in the search and the merge.
    int[] comparisons = {0};
    Comparator<Integer> counting =
        (a, b) -> {
          comparisons[0]++;
          return a.compareTo(b);
        };
    Distributed.sort(world, MpiType.INT, NUMBERS, counting);
    for (int fatal : new int[] {1, 300, comparisons[0]}) {
      int[] calls = {0};
      Comparator<Integer> order =
          (a, b) -> boomIf(rank == 2 && ++calls[0] == fatal, a.compareTo(b));
      assertAllFail(world, () -> Distributed.sort(world, MpiType.INT, NUMBERS, order))
          .hasMessageContainingAll("sort failed on rank 2", "boom");
    }
  }

  @MpiTest(ranks = 3)
  void aValueCannotBeSentOrRebuilt(Communicator world) {
    int rank = world.rank();
    Item item = new Item(1, rank == 2 ? null : "a");
    assertAllFail(world, () -> Distributed.sparseExchange(world, ITEM, Map.of(0, item, 1, item)))
        .hasMessageContainingAll("rank 2", "Item.origin");
    assertAllFail(
            world, () -> Distributed.sparseExchange(world, MpiType.INT, Map.of(0, 1, rank + 1, 2)))
        .hasMessageContaining("a destination is 3");
    assertAllFail(
            world,
            () -> Distributed.sparseExchange(world, rank == 0 ? null : MpiType.INT, Map.of(0, 1)))
        .hasMessageContaining("type is null");
    assertAllFail(world, () -> Distributed.redistribute(world, ITEM, List.of(item), _ -> 0))
        .hasMessageContaining("origin");
    assertAllFail(world, () -> Distributed.map(world, MpiType.INT, ITEM, NUMBERS, _ -> item, 0))
        .hasMessageContainingAll("rank 2", "origin");
    assertAllFail(
            world, () -> Distributed.map(world, ITEM, MpiType.INT, List.of(item), Item::key, 2))
        .hasMessageContainingAll("inputs 0 to 0", "origin");

    MpiType<Picky> picky = MpiType.of(Picky.class);
    List<Picky> values = NUMBERS.stream().map(Picky::new).toList();
    Picky.refusing = rank == 1;
    assertAllFail(
            world, () -> Distributed.sparseExchange(world, picky, Map.of(1, values.getFirst())))
        .hasMessageContainingAll("rank 1", "not here");
    assertAllFail(world, () -> Distributed.redistribute(world, picky, values, _ -> 1))
        .hasMessageContainingAll("rank 1", "not here");
    assertAllFail(
            world,
            () -> Distributed.sort(world, picky, values, Comparator.comparingInt(Picky::number)))
        .hasMessageContainingAll("rank 1", "not here");
    assertAllFail(world, () -> Distributed.map(world, picky, MpiType.INT, values, Picky::number, 0))
        .hasMessageContainingAll("rank 1", "not here");
  }

  @MpiTest(ranks = 3)
  void aFailureCannotDescribeItself(Communicator world) {
    class Speechless extends RuntimeException {
      private static final long serialVersionUID = 1;

      @Override
      public String getMessage() {
        throw new StackOverflowError();
      }
    }
    List<Integer> values = world.rank() == 1 ? NUMBERS : List.of();

    assertAllFail(
            world,
            () ->
                Distributed.redistribute(
                    world,
                    MpiType.INT,
                    values,
                    _ -> {
                      throw new Speechless();
                    }))
        .hasMessageContainingAll("rank 1", "Speechless");
  }

  @MpiTest(ranks = 3)
  void aWorkersResultsReadAsTooMany(Communicator world) {
    assertAllFail(
            world,
            () -> {
              if (world.rank() == 0) {
                Distributed.map(world, MpiType.INT, MpiType.INT, NUMBERS, i -> i, 0);
              } else {
                Distributed.map(world, MpiType.INT, MpiType.LONG, null, i -> (long) i, 0);
              }
            })
        .hasMessageContaining("same types");
  }

  @MpiTest(ranks = {1, 3})
  void aTaskThatThrowsEndsTheMapOnEveryRank(Communicator world) {
    for (int fatal : new int[] {0, 2, 150, 299}) {
      assertAllFail(
              world,
              () ->
                  Distributed.map(
                      world, MpiType.INT, MpiType.INT, NUMBERS, i -> boomIf(i == fatal, i), 0))
          .hasMessageContainingAll("input " + fatal + ":", "IllegalStateException: boom")
          .cause()
          .hasStackTraceContaining("boomIf");
    }
    assertAllFail(
            world,
            () ->
                Distributed.map(
                    world,
                    MpiType.INT,
                    MpiType.INT,
                    NUMBERS,
                    i -> i,
                    0,
                    (done, _) -> boomIf(done == 300, 0)))
        .hasMessageContaining("progress listener");
    assertAllFail(
            world,
            () ->
                Distributed.map(world, MpiType.INT, MpiType.INT, NUMBERS, i -> i, world.rank() + 1))
        .hasMessageContaining("root");
    assertAllFail(world, () -> Distributed.map(world, MpiType.INT, MpiType.INT, null, i -> i, 0))
        .hasMessageContaining("inputs is null");
  }
}
