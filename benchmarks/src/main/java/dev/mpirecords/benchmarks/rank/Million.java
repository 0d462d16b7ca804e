package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.Mpi;

/** Plays ping-pong with a million of the named record, for long enough that collections count. */
public final class Million {
  private static final int COUNT = 1_000_000;
  private static final int PIECE = 10_000;

  private Million() {}

  public static void main(String[] arguments) {
    Mpi.run(
        world -> {
          String record = arguments[0];
          Payload.of(record, 1).makeBusy();
          ObjectPlayer.of(world, Payload.of(record, 100)).run(3000);
          new Race(world, COUNT, 0)
              .add("C", new Baseline(record, "struct", COUNT))
              .add("OBJECTS", ObjectPlayer.of(world, Payload.of(record, COUNT)))
              .add("PIECES", inPieces(ObjectPlayer.of(world, Payload.of(record, PIECE))))
              .runSingleTurns(2, 14);
        });
  }

  private static Contender inPieces(Player player) {
    return new Contender() {
      @Override
      public void run(int turns) throws Exception {
        player.run(turns * (COUNT / PIECE));
      }

      @Override
      public boolean finish() {
        return player.finish();
      }
    };
  }
}
