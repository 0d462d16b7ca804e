package dev.mpirecords.type;

import static dev.mpirecords.type.Encodings.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.annotation.MpiValue;
import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Framing;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class BuiltInTypesTest {
  /** The bytes that MPI would be given. */
  private static <T> byte[] onTheWire(MpiType<T> type, T value) {
    Framing<T> framing = Codec.of(type).framing();
    List<byte[]> stored = new ArrayList<>();
    framing.store(
        value,
        true,
        (staging, count) -> {
          stored.add(
              staging
                  .memory()
                  .asSlice(0, count * framing.element().stride(true))
                  .toArray(ValueLayout.JAVA_BYTE));
          staging.release();
        });
    return stored.getFirst();
  }

  @Test
  void aClassGivesTheSameTypeAsItsConstant() {
    assertThat(MpiType.of(int.class)).isSameAs(MpiType.INT).isSameAs(MpiType.of(Integer.class));
    assertThat(MpiType.of(String[].class)).isSameAs(MpiType.STRING.array());
    assertThat(MpiType.of(Instant.class)).isSameAs(MpiType.INSTANT);
    assertThat(MpiType.mapOf(MpiType.INT, MpiType.STRING))
        .isSameAs(MpiType.mapOf(MpiType.INT, MpiType.STRING));
    assertThat(MpiType.find(Thread[].class)).isEmpty();
    assertThat(MpiType.find(void.class)).isEmpty();
    assertThatThrownBy(() -> MpiType.of(Thread.class))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("java.lang.Thread has no MPI type")
        .hasMessageNotContaining("@MpiSerializable");
  }

  @Test
  void arraysOfEveryKindComeBack() {
    assertThat(copy(MpiType.of(boolean[].class), new boolean[] {true, false}))
        .containsExactly(true, false);
    assertThat(copy(MpiType.of(int[][].class), new int[][] {{}, {1, 2}}))
        .isDeepEqualTo(new int[][] {{}, {1, 2}});
    assertThat(copy(MpiType.of(TimeUnit[].class), TimeUnit.values()))
        .containsExactly(TimeUnit.values());
    Duration[] extremes = {Duration.ofSeconds(Long.MIN_VALUE), Duration.ofNanos(-1)};
    assertThat(copy(MpiType.DURATION.array(), extremes)).containsExactly(extremes);
  }

  @Test
  void fixedSizeElementsTravelWithNoHeader() {
    assertThat(onTheWire(MpiType.of(short[].class), new short[] {1, 2}))
        .containsExactly(1, 0, 2, 0);
    assertThat(
            onTheWire(
                PairMpi.type(MpiType.BYTE, MpiType.SHORT).list(),
                List.of(new Pair<>((byte) 1, (short) 2))))
        .containsExactly(1, 2, 0);
    assertThat(
            onTheWire(
                MpiType.of(byte[].class).map(BitSet::valueOf, BitSet::toByteArray),
                BitSet.valueOf(new long[] {5})))
        .containsExactly(5);
  }

  @Test
  void cTextIsUtf8WithAClosingNul() {
    assertThat(onTheWire(MpiType.cString(), "aß€😀"))
        .isEqualTo("aß€😀\0".getBytes(StandardCharsets.UTF_8));
    try (Arena arena = Arena.ofConfined()) {
      Framing<String> framing = Codec.of(MpiType.cString()).framing();
      assertThat(framing.load(arena.allocateFrom("abc"), 0, 4, true)).isEqualTo("abc");
      assertThat(framing.load(arena.allocateFrom("abc"), 0, 2, true)).isEqualTo("ab");
    }
  }

  @Test
  @Timeout(20)
  @SuppressWarnings("JdkObsolete") // A list with no random access is the point.
  void aLongLinkedListTakesLinearTime() {
    List<Integer> numbers = new LinkedList<>(IntStream.range(0, 1_000_000).boxed().toList());
    assertThat(copy(MpiType.INT.list(), numbers).equals(numbers)).isTrue();
    List<String> words = new LinkedList<>(Collections.nCopies(1_000_000, "w"));
    assertThat(copy(MpiType.STRING.list(), words).equals(words)).isTrue();
  }

  @Test
  void aConversionMayItselfEncode() {
    MpiType<String> inner = MpiType.STRING;
    MpiType<List<String>> type = MpiType.of(byte[].class).map(inner::decode, inner::encode).list();
    assertThat(copy(type, List.of("a", "b"))).containsExactly("a", "b");
  }

  @Test
  void anArrayOfAMappedTypeNeedsItsClass() {
    assertThatThrownBy(() -> MpiType.LONG.map(Duration::ofMillis, Duration::toMillis).array())
        .hasMessageContaining("map(javaClass");
    Duration[] times = {Duration.ofMillis(3)};
    assertThat(
            copy(
                MpiType.LONG.map(Duration.class, Duration::ofMillis, Duration::toMillis).array(),
                times))
        .containsExactly(times);
  }

  enum Clash {
    A,
    B;

    @MpiValue final int code = 1;
  }

  @Test
  void constantsWithOneValueAreRefused() {
    assertThatThrownBy(() -> MpiType.of(Clash.class).encode(Clash.A))
        .isInstanceOf(MpiSetupException.class)
        .hasMessageContaining("both A and B");
  }
}
