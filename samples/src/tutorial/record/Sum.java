import dev.mpirecords.*;
import dev.mpirecords.annotation.*;
import dev.mpirecords.type.*;

@MpiSerializable
record Total(long primes, long sum, long largest) {}

class Sum {
  static void main(String[] args) {
    long limit = Long.parseLong(args[0]);
    int tag = 0;
    Mpi.run(
        world -> {
          Total mine = myShare(world, 0, limit);
          if (world.rank() == 0) {
            IO.println("Rank 0 found " + mine);
            for (int source = 1; source < world.size(); source++) {
              IO.println("Rank " + source + " found " + world.receive(Total.class, source, tag));
            }
          } else {
            world.send(mine, 0, tag);
          }
        });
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
