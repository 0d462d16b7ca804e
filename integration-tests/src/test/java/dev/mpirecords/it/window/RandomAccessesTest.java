package dev.mpirecords.it.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.it.support.Buffers;
import dev.mpirecords.it.support.Round;
import dev.mpirecords.it.window.Element.Kind;
import dev.mpirecords.it.window.Element.Rule;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.window.SharedBuffer;
import dev.mpirecords.window.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Every rank plays all ranks' calls on lists, and makes its own on the window too. */
@Tag("per-library")
@Tag("transport")
class RandomAccessesTest {
  private static final int PHASES = 3;
  private static final int CALLS_PER_PHASE = 12;

  @MpiTest(ranks = {1, 2, 3, 4})
  void randomCallsOnEveryKindOfElementAgreeWithASequentialModel(Communicator world) {
    AtomicInteger rounds = new AtomicInteger();
    Round.run(
        world,
        Element.ALL.size(),
        round -> {
          Element<?> element = Element.ALL.get(rounds.getAndIncrement() % Element.ALL.size());
          new Game<>(world, round, element).play();
        });
  }

  /** For the test between hosts. */
  static void main() {
    Mpi.run(
        world -> {
          assertThat(world.size()).isEqualTo(4);
          new RandomAccessesTest().randomCallsOnEveryKindOfElementAgreeWithASequentialModel(world);
          ContentionTest contention = new ContentionTest();
          contention.contendedCountersLoseNothing(world);
          contention.contendedUpdatesOfARecordLoseNothing(world);
          contention.contendedAccumulationsLoseNothing(world);
          contention.aMachinesRanksSeeEachOthersWritesToASharedBuffer(world);
          assertThatThrownBy(() -> SharedBuffer.allocate(world, MpiType.INT, 1))
              .hasMessageContaining("several machines");
        });
  }

  private static final class Game<T> {
    private final Communicator world;
    private final Round round;
    private final SplittableRandom random;
    private final Element<T> element;
    private final List<List<T>> parts = new ArrayList<>();
    private final Window<T> window;
    private boolean acts;

    Game(Communicator world, Round round, Element<T> element) {
      this.world = world;
      this.round = round;
      this.element = element;
      random = round.shared();
      for (int rank = 0; rank < world.size(); rank++) {
        int count = Math.min(round.count(element.type().extent()), 3_000) + random.nextInt(2);
        parts.add(new ArrayList<>(Collections.nCopies(count, element.zero())));
      }
      window = Window.allocate(world, element.type(), parts.get(world.rank()).size());
    }

    /** In each phase a part has one user, so the order between the ranks does not matter. */
    void play() {
      for (int phase = 0; phase < PHASES; phase++) {
        int shift = random.nextInt(world.size());
        for (int target = 0; target < world.size(); target++) {
          assertThat(window.count(target)).isEqualTo(parts.get(target).size());
          acts = (target + shift) % world.size() == world.rank();
          for (int call = 0; call < CALLS_PER_PHASE; call++) {
            callOnRange(target);
            callOnElement(target);
          }
        }
        window.synchronize();
        assertThat(listOf(window.local())).as("%s", window).isEqualTo(parts.get(world.rank()));
        writeLocally();
        window.synchronize();
      }
      window.free();
    }

    private void writeLocally() {
      for (int rank = 0; rank < world.size(); rank++) {
        List<T> part = parts.get(rank);
        if (!part.isEmpty()) {
          int index = random.nextInt(part.size());
          part.set(index, any());
          if (rank == world.rank()) {
            window.local().set(index, part.get(index));
          }
        }
      }
    }

    private void callOnRange(int rank) {
      List<T> part = parts.get(rank);
      int first = random.nextInt(part.size() + 1);
      List<T> range = part.subList(first, random.nextInt(first, part.size() + 1));
      List<T> values = Stream.generate(this::any).limit(range.size()).toList();
      MpiBuffer<T> buffer = Buffers.of(element.type(), range.size(), random.nextBoolean());
      for (int i = 0; acts && i < values.size(); i++) {
        buffer.set(i, values.get(i));
      }
      boolean async = random.nextBoolean();
      switch (random.nextInt(element.rules().isEmpty() ? 2 : 4)) {
        case 0 -> {
          act(
              async
                  ? () -> window.putAsync(buffer, rank, first).await()
                  : () -> window.put(buffer, rank, first));
          Collections.copy(range, values);
        }
        case 1 -> {
          act(
              async
                  ? () -> window.getAsync(buffer, rank, first).await()
                  : () -> window.get(buffer, rank, first));
          expect(range, () -> listOf(buffer));
        }
        default -> {
          Rule<T> rule = round.oneOf(element.rules());
          act(() -> window.accumulate(buffer, rule.op(), rank, first));
          for (int i = 0; i < range.size(); i++) {
            range.set(i, rule.model().apply(range.get(i), values.get(i)));
          }
        }
      }
    }

    private void callOnElement(int rank) {
      List<T> part = parts.get(rank);
      if (part.isEmpty()) {
        return;
      }
      int index = random.nextInt(part.size());
      T old = part.get(index);
      T value = any();
      boolean either = random.nextBoolean();
      int choice = random.nextInt(element.rules().isEmpty() ? 3 : 7);
      if (choice == 0) {
        expect(old, () -> either ? window.get(rank, index) : window.getAsync(rank, index).await());
      } else if (choice == 1) {
        act(
            either
                ? () -> window.put(value, rank, index)
                : () -> window.putAsync(value, rank, index).await());
        part.set(index, value);
      } else if (choice == 2) {
        expect(old, () -> window.update(rank, index, seen -> seen.equals(old) ? value : seen));
        part.set(index, value);
      } else if (choice == 3 && element.kind() == Kind.INTEGER) {
        T expected = either ? old : any();
        expect(old, () -> window.compareAndSwap(expected, value, rank, index));
        part.set(index, expected.equals(old) ? value : old);
      } else {
        Rule<T> rule = round.oneOf(element.rules());
        if (choice > 4 && element.kind() != Kind.RECORD) {
          expect(old, () -> window.fetchAndOp(value, rule.op(), rank, index));
        } else if (either) {
          expect(old, () -> window.update(value, rule.op(), rank, index));
        } else {
          act(() -> window.accumulate(value, rule.op(), rank, index));
        }
        part.set(index, rule.model().apply(old, value));
      }
    }

    private T any() {
      return element.any().apply(random);
    }

    private void act(Runnable call) {
      if (acts) {
        call.run();
      }
    }

    private void expect(Object expected, Supplier<Object> call) {
      act(() -> assertThat(call.get()).as("%s", window).isEqualTo(expected));
    }

    private List<T> listOf(MpiBuffer<T> buffer) {
      return LongStream.range(0, buffer.count()).mapToObj(buffer::get).toList();
    }
  }
}
