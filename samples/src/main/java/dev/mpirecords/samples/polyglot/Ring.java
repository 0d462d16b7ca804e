package dev.mpirecords.samples.polyglot;

import dev.mpirecords.Mpi;
import dev.mpirecords.samples.polyglot.Traveller.Language;
import dev.mpirecords.samples.polyglot.Traveller.Vec3;
import dev.mpirecords.samples.polyglot.Traveller.Visit;
import java.util.Collections;
import java.util.List;

/**
 * Rank 0 of a ring whose other ranks are ring.c, ring.f90 and ring.py. Each of them moves every
 * traveller and signs its list of visits. Run it with {@code samples/polyglot.sh}.
 */
final class Ring {
  private static final int TAG = 7;

  private Ring() {}

  static void main() {
    Mpi.run(
        world -> {
          List<Traveller> travellers = List.of(traveller(1), traveller(2), traveller(3));
          world.send(TravellerMpi.TYPE.list(), travellers, 1, TAG);
          for (Traveller back : world.receive(TravellerMpi.TYPE.list(), world.size() - 1, TAG)) {
            IO.println(back.id() + " is at " + back.position() + " after " + back.hops() + " hops");
            for (Visit visit : back.visits()) {
              IO.println("  " + visit.language() + " said " + visit.greeting());
            }
          }
        });
  }

  private static Traveller traveller(int id) {
    List<Visit> visits = Collections.nCopies(4, new Visit(Language.JAVA, "hello"));
    return new Traveller((byte) 1, new Vec3(id, id, id), visits, id);
  }
}
