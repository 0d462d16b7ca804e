import dev.mpirecords.*;
import dev.mpirecords.annotation.*;
import dev.mpirecords.type.*;

@MpiSerializable
record Total(
    @Reduce(Reduction.SUM) long primes,
    @Reduce(Reduction.SUM) long sum,
    @Reduce(Reduction.MAX) long largest) {}

class Sum {
  static void main(String[] args) {
    long limit = Long.parseLong(args[0]);
    Mpi.run(
        world -> {
          Total all = total(world, 0, limit);
          if (world.rank() == 0) {
            IO.println(all);
          }
        });
  }

  static Total total(Communicator world, long from, long to) {
    return world.allReduce(TotalMpi.TYPE, myShare(world, from, to), TotalMpi.REDUCE);
  }

  /** Cuts the range into one piece for each rank, and searches this rank's piece. */
  static Total myShare(Communicator world, long from, long to) {
    long start = from + (to - from) * world.rank() / world.size();
    long end = from + (to - from) * (world.rank() + 1) / world.size();
    Total total = new Total(0, 0, 0);
    for (long n = start; n < end; n++) {
      if (isPrime(n)) {
        total = new Total(total.primes() + 1, total.sum() + n, n);
      }
    }
    return total;
  }

  static boolean isPrime(long n) {
    for (long divisor = 2; divisor * divisor <= n; divisor++) {
      if (n % divisor == 0) {
        return false;
      }
    }
    return n > 1;
  }
}
