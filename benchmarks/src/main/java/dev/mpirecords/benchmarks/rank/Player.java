package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.Communicator;

/** Plays ping-pong. Rank 0 starts with the data, and each rank returns what it received. */
abstract class Player implements Contender {
  static final int TAG = 1;

  final Communicator world;
  final int peer;

  Player(Communicator world) {
    this.world = world;
    peer = 1 - world.rank();
  }

  final boolean serves() {
    return peer == 1;
  }

  abstract void send() throws Exception;

  abstract void receive() throws Exception;

  @Override
  public final void run(int turns) throws Exception {
    for (int turn = 0; turn < turns; turn++) {
      if (serves()) {
        send();
        receive();
      } else {
        receive();
        send();
      }
    }
  }
}
