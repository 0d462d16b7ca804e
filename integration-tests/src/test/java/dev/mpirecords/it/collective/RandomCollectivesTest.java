package dev.mpirecords.it.collective;

import static dev.mpirecords.Communicator.PROC_NULL;
import static dev.mpirecords.it.collective.Checks.label;
import static dev.mpirecords.it.collective.Checks.listOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Blocks;
import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.it.collective.Traffic.Block;
import dev.mpirecords.it.collective.Traffic.Verb;
import dev.mpirecords.it.support.Buffers;
import dev.mpirecords.it.support.Round;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Tag;

/** Compares collectives of random form, type, size and memory with sequential Java. */
@Tag("transport")
class RandomCollectivesTest {
  private enum Form {
    VALUE,
    LIST,
    BUFFER,
    BLOCKS,
    /** Every other element of a buffer, through a datatype. */
    OVERLAY,
    /** Two fields of each {@link Grain}. */
    SELECTION
  }

  /** A type, and how to make its element for a label. */
  private record Kind<T>(MpiType<T> type, IntFunction<T> of) {}

  /** UCC hangs, in plain C too, if only some ranks give a derived datatype. The manual says so. */
  private static final boolean MAY_MIX_DATATYPES =
      !"ucc".equals(System.getProperty("mpirecords.test.transport"));

  private static final Kind<Grain> GRAINS = new Kind<>(GrainMpi.TYPE, Grain::of);

  private static final List<Kind<?>> KINDS =
      List.of(
          GRAINS,
          GRAINS,
          new Kind<>(MpiType.INT, Integer::valueOf),
          new Kind<>(MpiType.DOUBLE, label -> label / 8.0));

  @MpiTest(ranks = {2, 3, 4})
  void randomCollectivesGiveWhatSequentialJavaGives(Communicator world) {
    assertThat(world.size()).isGreaterThan(1);
    try (CartesianGrid grid = world.cartesian(new int[2], new boolean[] {false, true})) {
      Round.run(
          world,
          100,
          round -> {
            Verb verb = round.oneOf(List.of(Verb.values()));
            int root = round.shared().nextInt(world.size());
            Form form = round.oneOf(List.of(Form.values()));
            boolean async = form != Form.LIST && round.shared().nextBoolean();
            Traffic traffic = new Traffic(grid, verb, root, async);
            Kind<?> kind = form == Form.SELECTION ? GRAINS : round.oneOf(KINDS);
            boolean evenOnly = form == Form.BLOCKS && verb == Verb.BROADCAST;
            new Trial<>(round, traffic, evenOnly ? Form.BUFFER : form, kind).check();
          });
    }
  }

  @MpiTest
  void asyncCollectivesOfEmptyBlocksEnd(Communicator world) {
    MpiBuffer<Integer> from = MpiBuffer.of(new int[0]);
    MpiBuffer<Integer> to = MpiBuffer.of(new int[0]);
    world.gatherAsync(from, to, 1).await();
    world.scatterAsync(from, to, 1).await();
    world.allGatherAsync(from, to).await();
    world.allToAllAsync(from, to).await();
    world.gatherInPlaceAsync(to, 1).await();
    world.scatterInPlaceAsync(to, 1).await();
    world.allGatherInPlaceAsync(to).await();
    world.allToAllInPlaceAsync(to).await();
    assertThat(world.allGatherAsync(MpiType.INT, world.rank()).await()).containsExactly(0, 1);
  }

  private static final class Trial<T> {
    private final Round round;
    private final Traffic traffic;
    private final Form form;
    private final Kind<T> kind;
    private final int count;
    private final long seed;
    private final boolean inPlace;
    private final boolean plainOnOddRanks;

    Trial(Round round, Traffic traffic, Form form, Kind<T> kind) {
      this.round = round;
      this.traffic = traffic;
      this.form = form;
      this.kind = kind;
      count = round.count(Buffers.extent(kind.type));
      seed = round.shared().nextLong();
      inPlace =
          switch (traffic.verb()) {
            case BROADCAST -> true;
            case NEIGHBOR_ALL_GATHER, NEIGHBOR_ALL_TO_ALL -> false;
            default -> round.shared().nextBoolean();
          };
      plainOnOddRanks = round.shared().nextBoolean() && MAY_MIX_DATATYPES;
    }

    /** Symmetric, as an all-to-all in place needs. A quarter of uneven blocks are empty. */
    private int length(Block block) {
      if (form != Form.BLOCKS && form != Form.LIST) {
        return count;
      }
      int quarters = new SplittableRandom(seed + block.rank() + block.index()).nextInt(4);
      return count * quarters / 3;
    }

    private List<T> elements(Block block) {
      int length = form == Form.VALUE ? 1 : length(block);
      return listOf(length, i -> kind.of.apply(label(block.rank(), block.index(), i)));
    }

    void check() {
      switch (form) {
        case VALUE -> checkValues(kind.type, block -> elements(block).getFirst());
        case LIST -> checkValues(kind.type.list(), this::elements);
        default -> {
          try (Datatype everyOther =
              Datatype.of(kind.type).resized(0, 2 * Buffers.extent(kind.type))) {
            checkBuffers(everyOther);
          }
        }
      }
    }

    private <V> void checkValues(MpiType<V> type, Function<Block, V> value) {
      assertThat(traffic.moveValues(type, traffic.sent().stream().map(value).toList()))
          .as(toString())
          .isEqualTo(
              traffic.received().stream()
                  .map(block -> Optional.of(block).filter(b -> b.rank() != PROC_NULL).map(value))
                  .toList());
    }

    private void checkBuffers(Datatype everyOther) {
      List<Block> sent = traffic.sent();
      List<Block> received = traffic.received();
      if (inPlace) {
        Area area = new Area(received.size() >= sent.size() ? received : sent, everyOther);
        int me = traffic.ranks().rank();
        for (int i = 0; i < sent.size(); i++) {
          area.put(sent.size() < received.size() ? me : i, sent.get(i));
        }
        if (form == Form.BLOCKS) {
          traffic.moveInPlace(area.buffer, area.blocks);
        } else {
          traffic.moveInPlace(area.data);
        }
        area.assertHolds(received.size() >= sent.size() ? received : sent);
        return;
      }
      Area from = new Area(sent, everyOther);
      Area to = new Area(received, everyOther);
      for (int i = 0; i < sent.size(); i++) {
        from.put(i, sent.get(i));
      }
      if (form == Form.BLOCKS) {
        traffic.move(from.buffer, from.blocks, to.buffer, to.blocks);
      } else {
        traffic.move(from.data, to.data);
      }
      from.assertHolds(sent);
      to.assertHolds(received);
    }

    /** Memory for some blocks, on the heap or off it as this rank likes. */
    private final class Area {
      final Blocks blocks;
      final MpiBuffer<T> buffer;
      final MpiData data;
      private final int stride;

      /** Differs between ranks, so that it shows if it travels. */
      private final T untouched = kind.of.apply(traffic.ranks().rank());

      Area(List<Block> content, Datatype everyOther) {
        long[] counts = content.stream().mapToLong(Trial.this::length).toArray();
        boolean scattered = form == Form.BLOCKS && counts.length > 1;
        List<Integer> order = new ArrayList<>(listOf(counts.length, i -> i));
        if (scattered) {
          Collections.shuffle(order, round.own());
        }
        long[] offsets = new long[counts.length];
        long end = 0;
        for (int block : order) {
          offsets[block] = end + (scattered ? round.own().nextInt(3) : 0);
          end = offsets[block] + counts[block];
        }
        blocks = Blocks.of(counts).at(offsets);
        boolean plain = plainOnOddRanks && traffic.ranks().rank() % 2 == 1;
        stride = form == Form.OVERLAY && !plain ? 2 : 1;
        buffer = Buffers.of(kind.type, (int) end * stride, round.own().nextBoolean());
        for (int i = 0; i < buffer.count(); i++) {
          buffer.set(i, untouched);
        }
        if (form == Form.SELECTION) {
          data = kind.type.select("id", "y").over(buffer);
        } else {
          data = stride == 2 ? everyOther.over(buffer, end) : buffer;
        }
      }

      void put(int index, Block block) {
        long at = blocks.offset(index);
        for (T element : elements(block)) {
          buffer.set(at++ * stride, visible(element));
        }
      }

      /** What a rank has of an element once the selected fields have arrived. */
      @SuppressWarnings("unchecked") // The element is a Grain.
      private T visible(T element) {
        if (form == Form.SELECTION && element instanceof Grain grain) {
          Grain rest = (Grain) untouched;
          return (T) new Grain(grain.id(), rest.x(), grain.y(), rest.mass(), rest.kind());
        }
        return element;
      }

      void assertHolds(List<Block> content) {
        Object[] expected = new Object[(int) buffer.count()];
        Arrays.fill(expected, untouched);
        for (int index = 0; index < content.size(); index++) {
          int at = (int) blocks.offset(index);
          if (content.get(index).rank() != PROC_NULL) {
            for (T element : elements(content.get(index))) {
              expected[at++ * stride] = visible(element);
            }
          }
        }
        for (int i = 0; i < expected.length; i++) {
          if (!buffer.get(i).equals(expected[i])) {
            assertThat(buffer.get(i))
                .as(
                    "element %d of %s, off the heap: %b",
                    i, Trial.this, buffer.segment().isNative())
                .isEqualTo(expected[i]);
          }
        }
      }
    }

    @Override
    public String toString() {
      return "%s of %d %s as %s, in place %b, async %b"
          .formatted(traffic.verb(), count, kind.type, form, inPlace, traffic.async());
    }
  }
}
