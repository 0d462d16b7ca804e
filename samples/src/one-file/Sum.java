import dev.mpirecords.Mpi;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;

@MpiSerializable
record Total(long terms, long sum) {}

void main(String[] args) {
  long last = Long.parseLong(args[0]);
  Mpi.run(
      world -> {
        // Each rank adds up its share of the numbers from 1 to last.
        Total mine = new Total(0, 0);
        for (long n = world.rank() + 1; n <= last; n += world.size()) {
          mine = new Total(mine.terms() + 1, mine.sum() + n);
        }
        Total all = world.allReduce(MpiType.of(Total.class), mine, Op.sum());
        if (world.rank() == 0) {
          IO.println(world.size() + " ranks found " + all);
        }
      });
}
