package dev.mpirecords.internal.datatype.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.type.MpiBuffer;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FootprintTest {
  private static final int ORIGIN = 1 << 14;

  /** A footprint, and the offset of each of its bytes in the order of sending. */
  private record Sample(Footprint footprint, List<Long> offsets) {}

  private static Sample random(Random random, int depth) {
    List<Long> offsets = new ArrayList<>();
    return switch (depth == 0 ? 0 : random.nextInt(3)) {
      case 0 -> {
        long low = random.nextInt(-8, 9);
        int size = random.nextInt(10);
        LongStream.range(low, low + size).forEach(offsets::add);
        yield new Sample(new Footprint.Run(low, size), offsets);
      }
      case 1 -> {
        Sample each = random(random, depth - 1);
        int count = random.nextInt(4);
        long stride = random.nextBoolean() ? each.offsets.size() : random.nextInt(-20, 21);
        for (int i = 0; i < count; i++) {
          for (long offset : each.offsets) {
            offsets.add(offset + i * stride);
          }
        }
        yield new Sample(each.footprint.repeated(count, stride), offsets);
      }
      default -> {
        List<Footprint.Placed> parts = new ArrayList<>();
        for (int left = random.nextInt(4); left > 0; left--) {
          Sample part = random(random, depth - 1);
          long shift = random.nextInt(-12, 13);
          parts.add(new Footprint.Placed(shift, part.footprint));
          part.offsets.forEach(offset -> offsets.add(offset + shift));
        }
        yield new Sample(Footprint.sequence(parts), offsets);
      }
    };
  }

  private static byte[] gather(Footprint footprint, byte[] memory) {
    byte[] packed = new byte[(int) footprint.size()];
    Arrays.fill(packed, (byte) -1);
    footprint.move(
        new Copier(Buffer.of(MpiBuffer.of(memory)), MemorySegment.ofArray(packed), true),
        ORIGIN,
        0);
    return packed;
  }

  @Test
  void randomFootprintsCoverAndCopyWhatTheirPlainExpansionsDo() {
    Random random = new Random(11);
    byte[] memory = new byte[2 * ORIGIN];
    random.nextBytes(memory);
    for (int round = 0; round < 2_000; round++) {
      Sample sample = random(random, 4);
      byte[] expected = new byte[sample.offsets.size()];
      for (int i = 0; i < expected.length; i++) {
        expected[i] = memory[ORIGIN + sample.offsets.get(i).intValue()];
      }

      assertThat(gather(sample.footprint, memory)).isEqualTo(expected);
      if (expected.length > 0) {
        assertThat(sample.footprint.low()).isEqualTo(Collections.min(sample.offsets));
        assertThat(sample.footprint.high()).isEqualTo(Collections.max(sample.offsets) + 1);
      }
    }
  }

  @Test
  void runsThatTouchBecomeOne() {
    Footprint run = new Footprint.Run(4, 8);

    assertThat(run.repeated(1L << 40, 8)).isEqualTo(new Footprint.Run(4, 1L << 43));
    assertThat(
            Footprint.sequence(List.of(new Footprint.Placed(0, run), new Footprint.Placed(8, run))))
        .isEqualTo(new Footprint.Run(4, 16));
  }

  @Test
  void fillerTravelsAsZerosAndCoversNoMemory() {
    Footprint padded =
        Footprint.sequence(
            List.of(
                new Footprint.Placed(5, new Footprint.Run(0, 1)),
                new Footprint.Placed(0, new Footprint.Filler(3))));
    byte[] memory = new byte[2 * ORIGIN];
    Arrays.fill(memory, (byte) 7);

    assertThat(gather(padded, memory)).containsExactly(7, 0, 0, 0);
    assertThat(List.of(padded.low(), padded.high())).containsExactly(5L, 6L);
  }

  @Test
  void anOffsetPastALongIsAnErrorAndDoesNotWrapAround() {
    assertThatThrownBy(() -> new Footprint.Run(0, 1).repeated(5, Long.MAX_VALUE / 2))
        .isInstanceOf(ArithmeticException.class);
  }
}
