package dev.mpirecords.it.reduce;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Request;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.function.Supplier;

/** MPI calls back into Java with whatever stack the caller has left. */
interface DeepStacks {
  /** Overflows the stack, and on the way back tries a call with ever more room until it works. */
  final class Climb<T> {
    /** Frames to unwind first, which leaves room to get as far as MPI but not into a callback. */
    private static final int HEAD_START = 30;

    private final Supplier<T> call;
    private int unwound;
    private int overflows;

    private Climb(Supplier<T> call) {
      this.call = call;
    }

    static <T> T fromTheBottom(Supplier<T> call) {
      Climb<T> climb = new Climb<>(call);
      T result = climb.descend();
      assertThat(climb.overflows).isPositive();
      return result;
    }

    @SuppressWarnings("InfiniteRecursion") // The overflow ends it.
    private T descend() {
      try {
        return descend();
      } catch (StackOverflowError overflow) {
        if (unwound++ < HEAD_START || unwound % 8 != 0) {
          throw overflow;
        }
        overflows++;
        T result = call.get();
        overflows--;
        return result;
      }
    }
  }

  @MpiTest
  default void aReductionWithTooLittleStackThrowsAndWorksWithMore(Communicator world) {
    double mine = world.rank();
    Stats stats = new Stats(1, 0, 0, false);
    Op<Long> add = Op.of(Long::sum);
    Supplier<Double> builtIn = () -> world.allReduce(MpiType.DOUBLE, mine, Op.max());
    Supplier<Long> generated = () -> world.allReduce(StatsMpi.TYPE, stats, StatsMpi.REDUCE).count();
    Supplier<Long> function = () -> world.allReduce(MpiType.LONG, 3L, add);

    assertThat(builtIn.get()).isEqualTo(1).isEqualTo(Climb.fromTheBottom(builtIn));
    assertThat(generated.get()).isEqualTo(2).isEqualTo(Climb.fromTheBottom(generated));
    assertThat(function.get()).isEqualTo(6).isEqualTo(Climb.fromTheBottom(function));
    world.barrier();
  }

  @MpiTest
  default void awaitingAReductionWithTooLittleStackLeavesItPending(Communicator world) {
    Op<Long> add = Op.of(Long::sum);
    assertThat(world.allReduceAsync(MpiType.LONG, 1L, add).await()).isEqualTo(2);
    Request<Long> request = world.allReduceAsync(MpiType.LONG, 3L, add);

    assertThat(Climb.fromTheBottom(() -> request.await())).isEqualTo(6);
  }
}
