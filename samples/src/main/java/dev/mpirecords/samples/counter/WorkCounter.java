package dev.mpirecords.samples.counter;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import dev.mpirecords.window.Window;
import java.util.stream.LongStream;

/** Counts primes. Tasks differ in cost, so each rank takes the next one when it is free. */
final class WorkCounter {
  private static final int TASKS = 200;
  private static final int NUMBERS_PER_TASK = 5_000;

  /** There are this many below a million. */
  private static final long PRIMES = 78_498;

  private WorkCounter() {}

  static void main() {
    Mpi.run(
        world -> {
          long primes = world.allReduce(MpiType.LONG, countOwnShare(world), Op.sum());
          if (primes != PRIMES) {
            throw new IllegalStateException("A task was lost or done twice: " + primes);
          }
          if (world.rank() == 0) {
            IO.println(world.size() + " ranks found all " + primes + " primes below a million");
          }
        });
  }

  private static long countOwnShare(Communicator world) {
    long primes = 0;
    Window<Long> next = Window.allocate(world, MpiType.LONG, world.rank() == 0 ? 1 : 0);
    for (long task; (task = next.fetchAndOp(1L, Op.sum(), 0, 0)) < TASKS; ) {
      primes += countPrimes(task);
    }
    next.free();
    return primes;
  }

  private static long countPrimes(long task) {
    return LongStream.range(task * NUMBERS_PER_TASK, (task + 1) * NUMBERS_PER_TASK)
        .filter(WorkCounter::isPrime)
        .count();
  }

  private static boolean isPrime(long number) {
    for (long factor = 2; factor * factor <= number; factor++) {
      if (number % factor == 0) {
        return false;
      }
    }
    return number > 1;
  }
}
