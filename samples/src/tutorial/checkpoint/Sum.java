import dev.mpirecords.*;
import dev.mpirecords.annotation.*;
import dev.mpirecords.type.*;
import dev.mpirecords.file.Checkpoint;
import java.nio.file.*;

@MpiSerializable
record Total(
    @Reduce(Reduction.SUM) long primes,
    @Reduce(Reduction.SUM) long sum,
    @Reduce(Reduction.MAX) long largest) {}

@MpiSerializable
record Progress(long next, Total total) {
  Progress after(long to, Total more) {
    long largest = Math.max(total.largest(), more.largest());
    return new Progress(
        to, new Total(total.primes() + more.primes(), total.sum() + more.sum(), largest));
  }
}

class Sum {
  static void main(String[] args) {
    long limit = Long.parseLong(args[0]);
    Path file = Path.of("sum.npz");
    Mpi.run(
        world -> {
          Progress progress = new Progress(0, new Total(0, 0, 0));
          if (Files.exists(file)) {
            progress = Checkpoint.read(world, file, in -> in.value("progress", ProgressMpi.TYPE));
          }
          while (progress.next() < limit) {
            long to = Math.min(progress.next() + 100_000, limit);
            Progress now = progress.after(to, total(world, progress.next(), to));
            Checkpoint.write(world, file, out -> out.value("progress", ProgressMpi.TYPE, now));
            if (world.rank() == 0) {
              IO.println("Below " + to + ": " + now.total());
            }
            progress = now;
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
