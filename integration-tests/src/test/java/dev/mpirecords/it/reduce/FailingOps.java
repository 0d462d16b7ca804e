package dev.mpirecords.it.reduce;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.mpirecords.Communicator;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BinaryOperator;

/** A function that fails leaves no rank waiting, and none with a wrong value. */
interface FailingOps {
  @MpiTest(ranks = {2, 3, 4})
  default void aFunctionThatThrowsOnOneRankFailsEveryRankThatItMisleads(Communicator world) {
    for (Workload<?> work : List.of(Workload.MAPS, Workload.HALVES, Workload.TEXTS)) {
      for (int culprit = 0; culprit < world.size(); culprit++) {
        checkFailureOn(world, work, culprit);
      }
    }
  }

  @MpiTest(ranks = {2, 4})
  default void aFunctionThatAlwaysThrowsLeavesNoRankWithAResult(Communicator world) {
    for (Workload<?> work : List.of(Workload.MAPS, Workload.HALVES, Workload.TEXTS)) {
      checkFailsEverywhere(
          world,
          work,
          (_, _) -> {
            throw new StackOverflowError("mine");
          },
          "mine");
    }
  }

  @MpiTest
  default void aFunctionThatReturnsNullIsAnError(Communicator world) {
    checkFailsEverywhere(world, Workload.MAPS, (_, _) -> null, "returned null");
    checkFailsEverywhere(world, Workload.TEXTS, (_, _) -> null, "returned null");
  }

  @MpiTest
  default void aFunctionThatCallsMpiIsRefused(Communicator world) {
    String refusal = "barrier was called inside a reduction's op";
    checkFailsEverywhere(
        world,
        Workload.MAPS,
        (a, _) -> {
          world.barrier();
          return a;
        },
        refusal);
    checkFailsEverywhere(
        world,
        Workload.TEXTS,
        (a, _) -> {
          world.barrier();
          return a;
        },
        refusal);
  }

  @MpiTest(ranks = 3)
  default void oneBadElementOfALargeBufferFailsTheRequestOnEveryRank(Communicator world) {
    Op<Long> op = Op.commutative(Math::addExact);
    long[] values = new long[5_000];
    values[4_321] = Long.MAX_VALUE;
    assertThatThrownBy(world.allReduceInPlaceAsync(MpiBuffer.of(values), op)::await)
        .isInstanceOfAny(ArithmeticException.class, MpiException.class);
    assertThat(world.allReduce(MpiType.LONG, 1L, op)).isEqualTo(3);
  }

  @MpiTest(ranks = 3)
  default void aVariableSizeValueThatCannotBeSentFailsEveryRank(Communicator world) {
    List<String> mine = Arrays.asList("a", world.rank() == 1 ? null : "b");
    assertThatThrownBy(() -> world.allReduce(MpiType.STRING.list(), mine, Op.of((a, _) -> a)))
        .isInstanceOf(world.rank() == 1 ? MpiValueException.class : MpiException.class)
        .hasMessageContaining(world.rank() == 1 ? "null" : "failed on rank 1");
  }

  /** Where the function runs is MPI's choice, so each rank must be right or else throw. */
  private static <T> void checkFailureOn(Communicator world, Workload<T> work, int culprit) {
    RuntimeException mine = new IllegalStateException("mine");
    AtomicBoolean threw = new AtomicBoolean();
    Op<T> op =
        Op.of(
            (a, b) -> {
              if (world.rank() == culprit) {
                threw.set(true);
                throw mine;
              }
              return work.java().apply(a, b);
            });
    int rank = world.rank();
    int size = world.size();
    T value = work.of(rank, 1);
    List<Runnable> checks =
        List.of(
            () ->
                assertThat(world.allReduce(work.type(), value, op))
                    .isEqualTo(work.expected(size, 1)),
            () ->
                assertThat(world.scan(work.type(), value, op))
                    .isEqualTo(work.expected(rank + 1, 1)),
            () ->
                assertThat(world.reduce(work.type(), value, op, 1))
                    .isEqualTo(rank == 1 ? Optional.of(work.expected(size, 1)) : Optional.empty()),
            () ->
                assertThat(world.reduceScatter(work.type(), work.elementsOf(rank, size), op))
                    .isEqualTo(work.expected(size, rank)));
    for (Runnable check : checks) {
      Throwable thrown = catchThrowable(check::run);
      if (threw.getAndSet(false)) {
        assertThat(thrown).isSameAs(mine);
      } else if (thrown != null) {
        assertThat(thrown).isInstanceOf(MpiException.class).hasMessageContaining("it failed on");
      }
    }
  }

  private static <T> void checkFailsEverywhere(
      Communicator world, Workload<T> work, BinaryOperator<T> function, String cause) {
    Throwable thrown =
        catchThrowable(() -> world.allReduce(work.type(), work.of(1, 1), Op.of(function)));
    assertThat(thrown).message().containsAnyOf(cause, "it failed on");
    boolean hasCause = thrown.getMessage().contains(cause);
    assertThat(world.allReduce(MpiType.of(boolean.class), hasCause, Op.logicalOr())).isTrue();
  }
}
