package dev.mpirecords.it.models;

import static dev.mpirecords.it.models.Trips.copy;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Whole models as people write them. The one with Lombok is in {@code OtherProcessorsTest}. */
@Tag("once")
class ModelsTest {
  private static final int SIDE = 40;

  @MpiSerializable
  record Place(int x, int y) {}

  @MpiSerializable(shared = true)
  static final class Agent {
    private final Set<Agent> friends = new HashSet<>();
    private Place place;
    private Grid grid;

    private Agent() {}

    Agent(Grid grid, Place place) {
      this.grid = grid;
      this.place = place;
      grid.agents.put(place, this);
    }

    void befriend(Agent other) {
      friends.add(other);
      other.friends.add(this);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Agent agent && place.equals(agent.place);
    }

    @Override
    public int hashCode() {
      return place.hashCode();
    }
  }

  @MpiSerializable(shared = true)
  static final class Grid {
    private final Map<Place, Agent> agents = new HashMap<>();

    Agent at(int x, int y) {
      return requireNonNull(agents.get(new Place(Math.floorMod(x, SIDE), Math.floorMod(y, SIDE))));
    }
  }

  @MpiSerializable(shared = true)
  record Individual(int id, @Nullable Individual mother, @Nullable Individual father) {}

  private static Grid torus() {
    Grid grid = new Grid();
    List<Agent> agents = new ArrayList<>();
    for (int i = 0; i < SIDE * SIDE; i++) {
      agents.add(new Agent(grid, new Place(i / SIDE, i % SIDE)));
    }
    for (Agent agent : agents) {
      agent.befriend(grid.at(agent.place.x() + 1, agent.place.y()));
      agent.befriend(grid.at(agent.place.x(), agent.place.y() + 1));
    }
    return grid;
  }

  private static void assertIsTorus(Grid grid) {
    assertThat(grid.agents).hasSize(SIDE * SIDE);
    grid.agents.forEach(
        (place, agent) -> {
          assertThat(agent.place).isEqualTo(place);
          assertThat(agent.grid).isSameAs(grid);
          assertThat(agent.friends).hasSize(4).contains(grid.at(place.x() - 1, place.y()));
          for (Agent friend : agent.friends) {
            assertThat(friend).isSameAs(grid.agents.get(friend.place));
            assertThat(friend.friends.contains(agent)).isTrue();
          }
        });
  }

  /** Each has the two before it as its parents, so the paths to the first grow as Fibonacci's. */
  static Individual youngestOf(int count) {
    Individual older = null;
    Individual youngest = new Individual(0, null, null);
    for (int id = 1; id < count; id++) {
      Individual child = new Individual(id, youngest, older);
      older = youngest;
      youngest = child;
    }
    return youngest;
  }

  private static void assertIsPedigree(Individual youngest, int count) {
    Individual next = youngest;
    for (int id = count - 1; id > 0; id--) {
      assertThat(next.id()).isEqualTo(id);
      Individual mother = requireNonNull(next.mother());
      assertThat(System.identityHashCode(next.father()))
          .isEqualTo(System.identityHashCode(mother.mother()));
      next = mother;
    }
    assertThat(next).isEqualTo(new Individual(0, null, null));
  }

  @MpiTest(ranks = 2)
  void agentsOnAGridKeepTheirMutualFriends(Communicator world) {
    MpiType<Grid> type = MpiType.of(Grid.class);
    int other = 1 - world.rank();
    assertIsTorus(world.sendReceive(type, torus(), other, 1, type, other, 1));
    assertIsTorus(world.broadcast(type, torus(), 0));
    MpiType<Agent> agents = MpiType.of(Agent.class);
    for (Agent agent : world.allGather(agents, torus().at(1, 2))) {
      assertThat(agent).isSameAs(agent.grid.at(1, 2));
      assertIsTorus(agent.grid);
    }
  }

  @MpiTest(ranks = 2)
  void eachIndividualOfAPopulationKnowsBothParents(Communicator world) {
    assertIsPedigree(world.broadcast(MpiType.of(Individual.class), youngestOf(5000), 0), 5000);
  }

  @Test
  void fortyFiveIndividualsTakeUnderAKilobyte() {
    assertThat(MpiType.of(Individual.class).encode(youngestOf(45))).hasSizeLessThan(1000);
    assertIsPedigree(copy(youngestOf(45)), 45);
  }
}
