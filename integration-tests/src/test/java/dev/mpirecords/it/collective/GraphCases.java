package dev.mpirecords.it.collective;

import static dev.mpirecords.it.collective.Checks.assertRefused;
import static dev.mpirecords.it.collective.Checks.label;
import static dev.mpirecords.it.collective.Checks.listOf;
import static dev.mpirecords.it.collective.Variant.block;
import static dev.mpirecords.it.collective.Variant.picture;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.Graph;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;

/** Graphs and the exchange along their edges. */
interface GraphCases {
  /** An edge, and its place among the destinations of the rank that it leaves. */
  record Edge(int from, int place) {}

  @OnOneToFourRanks
  default void everyEdgeOfAGraphCarriesItsOwnBlock(Communicator world) {
    int size = world.size();
    int last = size - 1;
    Random random = new Random(size);
    // No edges; only rank 0 sends, and some ranks are left out; all send to one; anything.
    exchange(world, listOf(size, _ -> List.of()));
    exchange(world, listOf(size, rank -> rank == 0 ? List.of(last, 0, last, last) : List.of()));
    exchange(world, listOf(size, rank -> listOf(rank, _ -> 0)));
    exchange(world, listOf(size, rank -> listOf(5 - rank, _ -> random.nextInt(size))));
  }

  static void exchange(Communicator world, List<List<Integer>> destinations) {
    int me = world.rank();
    List<Edge> arriving = new ArrayList<>();
    for (int from = 0; from < world.size(); from++) {
      for (int place = 0; place < destinations.get(from).size(); place++) {
        if (destinations.get(from).get(place) == me) {
          arriving.add(new Edge(from, place));
        }
      }
    }
    try (Graph graph = world.graph(destinations.get(me))) {
      assertThat(graph.destinations()).isEqualTo(destinations.get(me));
      assertThat(graph.sources()).isEqualTo(arriving.stream().map(Edge::from).toList());
      assertThat(graph.communicator().rank()).isEqualTo(me);
      exchangeValues(graph, arriving, GrainMpi.TYPE, Grain::of);
      exchangeValues(graph, arriving, MpiType.STRING, n -> ("é" + n).repeat(n / 100_000 % 4 * 9));
      List<Integer> labels = listOf(graph.destinations().size(), place -> label(me, place, 0));
      assertThat(graph.neighborAllToAllAsync(MpiType.INT, labels).await())
          .isEqualTo(along(arriving, true, n -> n));
      assertThat(graph.neighborAllGatherAsync(MpiType.INT, label(me, 0, 0)).await())
          .isEqualTo(along(arriving, false, n -> n));
      for (Variant<?> variant : Variant.all()) {
        exchangeEqualBlocks(graph, arriving, variant);
        exchangeCountedBlocks(graph, arriving, variant);
      }
    }
  }

  private static <T> List<Optional<T>> along(List<Edge> edges, boolean own, IntFunction<T> of) {
    return edges.stream()
        .map(edge -> Optional.of(of.apply(label(edge.from(), own ? edge.place() : 0, 0))))
        .toList();
  }

  private static <T> void exchangeValues(
      Graph graph, List<Edge> arriving, MpiType<T> type, IntFunction<T> of) {
    int me = graph.communicator().rank();
    List<T> values = listOf(graph.destinations().size(), place -> of.apply(label(me, place, 0)));
    assertThat(graph.neighborAllGather(type, of.apply(label(me, 0, 0))))
        .isEqualTo(along(arriving, false, of));
    assertThat(graph.neighborAllToAll(type, values)).isEqualTo(along(arriving, true, of));
  }

  private static int[] expected(List<Edge> edges, Blocks blocks, int spare, boolean own) {
    return picture(
        blocks, spare, (k, i) -> label(edges.get(k).from(), own ? edges.get(k).place() : 0, i));
  }

  private static <T> void exchangeEqualBlocks(Graph graph, List<Edge> arriving, Variant<T> v) {
    int me = graph.communicator().rank();
    Blocks sent = Blocks.of(listOf(graph.destinations().size(), _ -> v.count()));
    Blocks received = Blocks.of(listOf(arriving.size(), _ -> v.count()));
    int spare = graph.destinations().isEmpty() ? 0 : 1;
    MpiBuffer<T> one = v.holding(block(v.count(), me, 0));
    MpiBuffer<T> each = v.holding(picture(sent, 0, (place, i) -> label(me, place, i)));
    MpiBuffer<T> receive = v.roomFor(expected(arriving, received, spare, false));

    v.call(
        () -> graph.neighborAllGather(one, receive),
        () -> graph.neighborAllGatherAsync(one, receive));
    v.assertHolds(receive, expected(arriving, received, spare, false));
    v.call(
        () -> graph.neighborAllToAll(each, receive),
        () -> graph.neighborAllToAllAsync(each, receive));
    v.assertHolds(receive, expected(arriving, received, spare, true));
  }

  private static <T> void exchangeCountedBlocks(Graph graph, List<Edge> arriving, Variant<T> v) {
    int me = graph.communicator().rank();
    Blocks byRank =
        Blocks.of(arriving.stream().map(edge -> Math.abs(edge.from() - 1) * v.count()).toList());
    MpiBuffer<T> one = v.holding(block((long) Math.abs(me - 1) * v.count(), me, 0));
    MpiBuffer<T> gathered = v.roomFor(expected(arriving, byRank, 1, false));
    v.call(
        () -> graph.neighborAllGather(one, gathered, byRank),
        () -> graph.neighborAllGatherAsync(one, gathered, byRank));
    v.assertHolds(gathered, expected(arriving, byRank, 1, false));

    Blocks sent = Blocks.of(listOf(graph.destinations().size(), place -> place % 3 * v.count()));
    Blocks received = Blocks.of(arriving.stream().map(e -> e.place() % 3 * v.count()).toList());
    MpiBuffer<T> each = v.holding(picture(sent, 0, (place, i) -> label(me, place, i)));
    MpiBuffer<T> receive = v.roomFor(expected(arriving, received, 1, true));
    v.call(
        () -> graph.neighborAllToAll(each, sent, receive, received),
        () -> graph.neighborAllToAllAsync(each, sent, receive, received));
    v.assertHolds(receive, expected(arriving, received, 1, true));
  }

  @MpiTest(ranks = 3)
  default void aBadDestinationOnOneRankIsRefusedOnAll(Communicator world) {
    int me = world.rank();
    assertRefused(() -> world.graph(0, me == 1 ? 3 : 0), "destination 1 is 3", "ranks 0 to 2");
    assertRefused(() -> world.graph(me == 2 ? null : Set.of(0)), "destinations is null");
    try (Graph ring = world.graph((me + 1) % 3)) {
      assertThat(ring.sources()).containsExactly((me + 2) % 3);
      assertRefused(() -> ring.neighborAllToAll(MpiType.INT, List.of()), "1 destinations");
      ring.communicator().barrier();
    }
  }
}
