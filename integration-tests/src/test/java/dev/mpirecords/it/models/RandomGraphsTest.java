package dev.mpirecords.it.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.type.MpiType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Graphs with cycles through every kind of collection, and through records. */
@Tag("once")
@SuppressWarnings("ReferenceEquality")
class RandomGraphsTest {
  private static final MpiType<List<Node>> TYPE = MpiType.of(Node.class).list();
  private static final Comparator<Node> BY_WEIGHT =
      Comparator.comparingInt(node -> -node.name.hashCode());

  /** Its hash and order fail while it has no fields. */
  @MpiSerializable(shared = true)
  static final class Node implements Comparable<Node> {
    @Nullable Node next;
    Optional<Edge> edge = Optional.empty();
    Node[] array = {};
    List<Node> list = new ArrayList<>();
    Set<Node> set = new LinkedHashSet<>();
    final Set<Node> ownSet = new HashSet<>();
    final Collection<Node> ownSorted = new TreeSet<>(Comparator.<Node>reverseOrder());
    SortedSet<Node> sorted = new TreeSet<>();
    final PriorityQueue<Node> ownHeap = new PriorityQueue<>(BY_WEIGHT);
    Queue<Node> heap;
    Deque<Node> deque = new ArrayDeque<>();
    final Map<Node, Node> ownMap = new HashMap<>();
    ConcurrentMap<Node, Node> concurrent = new ConcurrentHashMap<>();
    NavigableMap<Node, Node> skipList = new ConcurrentSkipListMap<>();
    Set<Set<Node>> sets = new LinkedHashSet<>();
    Group group;
    String name;

    @Override
    public int compareTo(Node other) {
      return name.compareTo(other.name);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Node node && name.equals(node.name);
    }

    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  @MpiSerializable(shared = true)
  record Edge(Node target, @Nullable Edge earlier) {}

  /** Not shared, and its constructor copies. */
  @MpiSerializable
  static final class Group {
    final Set<Node> members;

    Group(Set<Node> members) {
      this.members = new TreeSet<>(members);
    }
  }

  private static List<Node> graph(Random random) {
    List<Node> nodes = Stream.generate(Node::new).limit(random.nextInt(1, 14)).toList();
    nodes.forEach(node -> node.name = Integer.toString(random.nextInt(), 36));
    List<Edge> edges = new ArrayList<>();
    // Sparse graphs have several cycles, and parts with none.
    int sparseness = random.nextInt(1, 40);
    for (Node node : nodes) {
      List<Node> inSet = new ArrayList<>();
      List<Node> inGroup = new ArrayList<>();
      node.heap = new PriorityQueue<>();
      for (int kind = 0; kind < 16 * 3; kind++) {
        if (random.nextInt(sparseness) > 0) {
          continue;
        }
        Node other = nodes.get(random.nextInt(nodes.size()));
        switch (kind % 16) {
          case 0 -> node.next = other;
          case 1 -> {
            edges.add(
                new Edge(other, edges.isEmpty() ? null : edges.get(random.nextInt(edges.size()))));
            node.edge = Optional.of(edges.get(random.nextInt(edges.size())));
          }
          case 2 -> node.array = new Node[] {other, node};
          case 3 -> node.list.add(other);
          case 4 -> node.set.add(other);
          case 5 -> node.ownSet.add(other);
          case 6 -> node.ownSorted.add(other);
          case 7 -> node.sorted.add(other);
          case 8 -> node.ownHeap.add(other);
          case 9 -> node.heap.add(other);
          case 10 -> node.deque.add(other);
          case 11 -> node.ownMap.put(other, nodes.getFirst());
          case 12 -> node.concurrent.put(other, node);
          case 13 -> node.skipList.put(other, other);
          case 14 -> {
            inSet.add(other);
            node.sets.add(new LinkedHashSet<>(inSet));
          }
          default -> inGroup.add(other);
        }
      }
      node.group = new Group(new HashSet<>(inGroup));
    }
    return nodes.subList(0, random.nextInt(nodes.size()) + 1);
  }

  /** Numbers objects as it meets them, so that only isomorphic graphs have the same text. */
  private static final class Drawing {
    private final IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    private final List<Object> found = new ArrayList<>();

    static List<String> of(List<Node> roots) {
      Drawing drawing = new Drawing();
      List<String> lines = new ArrayList<>(List.of(drawing.text(roots)));
      for (int i = 0; i < drawing.found.size(); i++) {
        lines.add(drawing.text(partsOf(drawing.found.get(i))));
      }
      return lines;
    }

    private static List<@Nullable Object> partsOf(Object object) {
      if (object instanceof Edge edge) {
        return Arrays.asList(edge.target(), edge.earlier());
      }
      Node n = (Node) object;
      return Arrays.asList(
          n.name,
          n.next,
          n.edge.orElse(null),
          List.of(n.array),
          n.list,
          n.set,
          n.ownSet,
          n.ownSorted,
          n.sorted,
          n.ownHeap,
          n.heap,
          n.deque,
          n.ownMap,
          n.concurrent,
          n.skipList,
          n.sets,
          n.group.members);
    }

    private String text(@Nullable Object part) {
      return switch (part) {
        case null -> "null";
        case String name -> name;
        case Map<?, ?> map ->
            text(map.keySet()) + text(inOrder(map.keySet()).stream().map(map::get).toList());
        case List<?> list -> list.stream().map(this::text).toList().toString();
        case Collection<?> members -> {
          assertThat(members.containsAll(new ArrayList<>(members)))
              .as("finds its members")
              .isTrue();
          yield members.getClass().getSimpleName() + text(inOrder(members));
        }
        default -> {
          if (numbers.putIfAbsent(part, found.size()) == null) {
            found.add(part);
          }
          yield "#" + numbers.get(part);
        }
      };
    }

    private static List<?> inOrder(Collection<?> members) {
      List<Object> ordered = new ArrayList<>();
      if (members instanceof PriorityQueue<?> heap) {
        for (PriorityQueue<?> left = new PriorityQueue<>(heap); !left.isEmpty(); ) {
          ordered.add(left.remove());
        }
      } else if (members instanceof SortedSet
          || members instanceof Deque
          || members instanceof LinkedHashSet) {
        ordered.addAll(members);
      } else {
        ordered.addAll(new TreeSet<>(members));
      }
      return ordered;
    }
  }

  @Test
  void graphsComeBackIsomorphic() {
    Random random = new Random(Long.getLong("seed", 1));
    for (int trial = 0; trial < 400; trial++) {
      List<Node> graph = graph(random);
      assertThat(Drawing.of(Trips.copy(TYPE, graph)))
          .as("trial %d", trial)
          .isEqualTo(Drawing.of(graph));
    }
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void damagedReferencesGiveAWholeGraphOrOurException() {
    Random random = new Random(Long.getLong("seed", 2));
    int accepted = 0;
    int refused = 0;
    for (int trial = 0; trial < 100; trial++) {
      byte[] good = TYPE.encode(graph(random));
      byte[] cut = Arrays.copyOf(good, random.nextInt(12, good.length));
      assertThatThrownBy(() -> TYPE.decode(cut)).isInstanceOf(MpiValueException.class);
      for (int damage = 0; damage < 40; damage++) {
        List<Node> received;
        try {
          received = TYPE.decode(damaged(good, random));
        } catch (MpiValueException _) {
          refused++;
          continue;
        }
        // Drawing it needs every field, and sets that find their members.
        assertThat(Drawing.of(received)).hasSizeLessThan(good.length);
        accepted++;
      }
    }
    assertThat(accepted).isGreaterThan(100);
    assertThat(refused).isGreaterThan(100);
  }

  /** Mostly changes a small number, as references, counts and the numbers of types are. */
  private static byte[] damaged(byte[] good, Random random) {
    ByteBuffer bytes = ByteBuffer.wrap(good.clone()).order(ByteOrder.nativeOrder());
    int offset = 12;
    for (int tries = random.nextInt(1, 60); tries > 0; tries--) {
      offset = random.nextInt(12, good.length - 3);
      if (bytes.getInt(offset) != 0 && Math.abs((long) bytes.getInt(offset)) < 30) {
        break;
      }
    }
    return bytes
        .putInt(offset, random.nextInt(8) == 0 ? random.nextInt() : random.nextInt(-2, 12))
        .array();
  }
}
