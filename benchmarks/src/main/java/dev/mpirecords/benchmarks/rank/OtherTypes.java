package dev.mpirecords.benchmarks.rank;

import dev.mpirecords.Communicator;
import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.benchmarks.data.Body;
import dev.mpirecords.benchmarks.data.Order;
import dev.mpirecords.benchmarks.data.Reading;
import dev.mpirecords.benchmarks.data.Stats;
import dev.mpirecords.benchmarks.data.Vec3;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Plays with nine types other than {@code Particle}, alone and in lists. The JIT then sees the
 * library's shared code as it does in a real program.
 */
final class OtherTypes implements Contender {
  enum Phase {
    SOLID,
    LIQUID
  }

  @MpiSerializable
  record Edge(long from, long to, float weight) {}

  @MpiSerializable
  record Site(short layer, Phase phase, boolean fixed, Vec3 spin) {}

  @MpiSerializable
  @SuppressWarnings("ArrayRecordComponent") // Its encoding is compared.
  record Cell(@Length(8) String name, @Length(5) double[] state) {}

  private static final class Echo<T> extends Player {
    private final MpiType<T> type;
    private final T first;
    private T held;

    Echo(Communicator world, MpiType<T> type, T first) {
      super(world);
      this.type = type;
      this.first = first;
      held = first;
    }

    @Override
    void send() {
      world.send(type, held, peer, TAG);
    }

    @Override
    void receive() {
      held = world.receive(type, peer, TAG);
    }

    @Override
    public boolean finish() {
      return Arrays.equals(type.encode(held), type.encode(first));
    }
  }

  private final List<Player> players = new ArrayList<>();

  OtherTypes(Communicator world) {
    add(world, Vec3.class, Vec3.numbered(1));
    add(world, Stats.class, new Stats(1, 2, 3, 4));
    add(world, Body.class, new Body());
    add(world, Edge.class, new Edge(1, 2, 3));
    add(world, Site.class, new Site((short) 1, Phase.LIQUID, true, Vec3.numbered(2)));
    add(world, Cell.class, new Cell("inlet", new double[5]));
    add(world, Reading.class, Reading.numbered(3));
    add(world, Order.Customer.class, Order.sample().customer());
    add(world, Order.Line.class, Order.sample().lines().getFirst());
  }

  private <T> void add(Communicator world, Class<T> javaClass, T value) {
    MpiType<T> type = MpiType.of(javaClass);
    players.add(new Echo<>(world, type, value));
    players.add(new Echo<>(world, type.list(), Collections.nCopies(20, value)));
  }

  @Override
  public void run(int turns) throws Exception {
    for (Player player : players) {
      player.run(turns);
    }
  }

  @Override
  public boolean finish() {
    return players.stream().allMatch(Player::finish);
  }
}
