package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.benchmarks.data.Particle;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import dev.mpirecords.window.Window;

/** Races rank 0's calls on rank 1's part of a window against C. Each argument is VERB:COUNT. */
public final class WindowTrips {
  private static final class Moving implements Contender {
    private final boolean acts;
    private final boolean puts;
    private final Payload<Particle> payload;
    private final MpiBuffer<Particle> buffer;
    private final Window<Particle> window;

    Moving(Communicator world, boolean puts, int count) {
      this.puts = puts;
      acts = world.rank() == 0;
      payload = Payload.particles(count);
      buffer = payload.buffer(puts == acts);
      window = Window.allocate(world, payload.type(), count);
      if (!puts) {
        buffer.copyTo(window.local());
      }
      window.synchronize();
    }

    @Override
    public void run(int turns) {
      for (int turn = 0; acts && turn < turns; turn++) {
        if (puts) {
          window.put(buffer, 1, 0);
        } else {
          window.get(buffer, 1, 0);
        }
      }
    }

    @Override
    public boolean finish() {
      window.synchronize();
      boolean right = payload.matches((acts || !puts ? buffer : window.local())::get);
      window.free();
      buffer.close();
      return right;
    }
  }

  private static final class Counting implements Contender {
    private final boolean acts;
    private final Window<Long> window;
    private long added;
    private long last = -1;

    Counting(Communicator world) {
      acts = world.rank() == 0;
      window = Window.allocate(world, MpiType.LONG, 1);
    }

    @Override
    public void run(int turns) {
      for (int turn = 0; acts && turn < turns; turn++) {
        last = window.fetchAndOp(1L, Op.sum(), 1, 0);
        added++;
      }
    }

    @Override
    public boolean finish() {
      window.free();
      return last == added - 1;
    }
  }

  private WindowTrips() {}

  public static void main(String[] heats) {
    Mpi.run(
        world -> {
          for (String heat : heats) {
            String[] words = heat.split(":", -1);
            String verb = words[0];
            int count = Integer.parseInt(words[1]);
            // One element runs the same calls often enough to have them compiled.
            Contender warmUp = ours(world, verb, 1);
            warmUp.run(50_000);
            warmUp.finish();
            Race race = new Race(world, heat, 50).add("C", new Baseline(verb, "window-raw", count));
            if (count > 1) {
              race.add("STRUCT", new Baseline(verb, "window-struct", count));
            }
            race.add("OURS", ours(world, verb, count)).run();
          }
        });
  }

  private static Contender ours(Communicator world, String verb, int count) {
    return verb.equals("fetchAndOp")
        ? new Counting(world)
        : new Moving(world, verb.equals("put"), count);
  }
}
