package dev.mpirecords.it.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.Op;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.LongStream;

/** Every buffer form, run on a workload and checked. reductions.c mirrors this. */
enum BufferVerb {
  REDUCE,
  ALL_REDUCE,
  SCAN,
  EXCLUSIVE_SCAN,
  EQUAL_SCATTER,
  COUNTED_SCATTER;

  /** Runs the verb with and without a second buffer, blocking and not. */
  <T> void checkEveryForm(Communicator world, Workload<T> work, int count, int root) {
    for (boolean async : new boolean[] {false, true}) {
      check(world, work, count, root, false, async);
      check(world, work, count, root, true, async);
    }
  }

  <T> void check(
      Communicator world, Workload<T> work, int count, int root, boolean inPlace, boolean async) {
    check(world, work, count, root, inPlace, async, () -> false);
  }

  <T> void check(
      Communicator world,
      Workload<T> work,
      int count,
      int root,
      boolean inPlace,
      boolean async,
      BooleanSupplier onHeap) {
    int rank = world.rank();
    // In a counted scatter, rank 0 gets nothing and each later rank more.
    long[] counts =
        LongStream.range(0, world.size())
            .map(r -> this == COUNTED_SCATTER ? r * count : count)
            .toArray();
    boolean scatters = this == EQUAL_SCATTER || this == COUNTED_SCATTER;
    int given = scatters ? (int) Arrays.stream(counts).sum() : count;
    int first = scatters ? (int) Arrays.stream(counts, 0, rank).sum() : 0;
    int got = (int) counts[rank];
    int ranks =
        switch (this) {
          case REDUCE -> rank == root ? world.size() : 0;
          case SCAN -> rank + 1;
          case EXCLUSIVE_SCAN -> rank;
          default -> world.size();
        };
    List<T> input = work.elementsOf(rank, given);
    List<T> stale = work.elementsOf(9, got + 1);
    try (MpiBuffer<T> send = work.bufferOf(input, onHeap.getAsBoolean());
        MpiBuffer<T> receive = work.bufferOf(stale, onHeap.getAsBoolean())) {
      if (inPlace && async) {
        startInPlace(world, send, counts, work.op(), root).await();
      } else if (inPlace) {
        runInPlace(world, send, counts, work.op(), root);
      } else if (async) {
        start(world, send, receive, counts, work.op(), root).await();
      } else {
        run(world, send, receive, counts, work.op(), root);
      }
      String form =
          this + " of " + count + ", " + work + ", in place " + inPlace + ", async " + async;
      assertThat(Workload.contents((inPlace ? send : receive).slice(0, got)))
          .as(form)
          .isEqualTo(
              ranks > 0
                  ? work.expected(ranks, first, got)
                  : (inPlace ? input : stale).subList(0, got));
      assertThat(receive.get(got)).as(form).isEqualTo(stale.getLast());
      if (!inPlace) {
        assertThat(Workload.contents(send)).as(form).isEqualTo(input);
      }
    }
  }

  private <T> void run(
      Communicator world,
      MpiBuffer<T> send,
      MpiBuffer<T> receive,
      long[] counts,
      Op<T> op,
      int root) {
    switch (this) {
      case REDUCE -> world.reduce(send, receive, op, root);
      case ALL_REDUCE -> world.allReduce(send, receive, op);
      case SCAN -> world.scan(send, receive, op);
      case EXCLUSIVE_SCAN -> world.exclusiveScan(send, receive, op);
      case EQUAL_SCATTER -> world.reduceScatter(send, receive, op);
      case COUNTED_SCATTER -> world.reduceScatter(send, receive, Blocks.of(counts), op);
    }
  }

  private <T> void runInPlace(
      Communicator world, MpiBuffer<T> buffer, long[] counts, Op<T> op, int root) {
    switch (this) {
      case REDUCE -> world.reduceInPlace(buffer, op, root);
      case ALL_REDUCE -> world.allReduceInPlace(buffer, op);
      case SCAN -> world.scanInPlace(buffer, op);
      case EXCLUSIVE_SCAN -> world.exclusiveScanInPlace(buffer, op);
      case EQUAL_SCATTER -> world.reduceScatterInPlace(buffer, op);
      case COUNTED_SCATTER -> world.reduceScatterInPlace(buffer, Blocks.of(counts), op);
    }
  }

  private <T> Request<?> start(
      Communicator world,
      MpiBuffer<T> send,
      MpiBuffer<T> receive,
      long[] counts,
      Op<T> op,
      int root) {
    return switch (this) {
      case REDUCE -> world.reduceAsync(send, receive, op, root);
      case ALL_REDUCE -> world.allReduceAsync(send, receive, op);
      case SCAN -> world.scanAsync(send, receive, op);
      case EXCLUSIVE_SCAN -> world.exclusiveScanAsync(send, receive, op);
      case EQUAL_SCATTER -> world.reduceScatterAsync(send, receive, op);
      case COUNTED_SCATTER -> world.reduceScatterAsync(send, receive, Blocks.of(counts), op);
    };
  }

  private <T> Request<?> startInPlace(
      Communicator world, MpiBuffer<T> buffer, long[] counts, Op<T> op, int root) {
    return switch (this) {
      case REDUCE -> world.reduceInPlaceAsync(buffer, op, root);
      case ALL_REDUCE -> world.allReduceInPlaceAsync(buffer, op);
      case SCAN -> world.scanInPlaceAsync(buffer, op);
      case EXCLUSIVE_SCAN -> world.exclusiveScanInPlaceAsync(buffer, op);
      case EQUAL_SCATTER -> world.reduceScatterInPlaceAsync(buffer, op);
      case COUNTED_SCATTER -> world.reduceScatterInPlaceAsync(buffer, Blocks.of(counts), op);
    };
  }
}
