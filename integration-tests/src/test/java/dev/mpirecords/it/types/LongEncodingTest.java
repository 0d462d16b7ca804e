package dev.mpirecords.it.types;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Framing;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parts of every kind and size land on every edge of the pieces that an encoding is made in. */
@Tag("once")
class LongEncodingTest {
  @MpiSerializable
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Part(
      String text,
      double[] values,
      @Length(3) String code,
      Map<Short, String> notes,
      List<Long> numbers) {}

  private static final MpiType<List<Part>> TYPE = MpiType.of(Part.class).list();
  private static final Framing<List<Part>> MESSAGE = Codec.of(TYPE).framing();
  private static final int HEADER = 12;

  private final Random random = new Random(5);
  private final ByteBuffer expected = ByteBuffer.allocate(1 << 23).order(ByteOrder.nativeOrder());

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void arraysAndMessagesHoldTheDocumentedBytes(boolean virtual) throws Exception {
    FutureTask<Void> trials =
        new FutureTask<>(
            () -> {
              for (int trial = 0; trial < 300; trial++) {
                // The last ones pass a megabyte, in small parts and in large.
                check(
                    trial < 298 ? trial % 40 : trial == 298 ? 300 : 20_000,
                    trial == 299 ? 20 : 1 << (trial == 298 ? 13 : trial % 14));
              }
            },
            null);
    (virtual ? Thread.ofVirtual() : Thread.ofPlatform()).start(trials);
    trials.get();
  }

  private void check(int count, int longest) {
    expected.clear().putInt(count);
    List<Part> parts = Stream.generate(() -> part(longest)).limit(count).toList();
    byte[] bytes = TYPE.encode(parts);
    assertThat(
            Arrays.mismatch(bytes, HEADER, bytes.length, expected.array(), 0, expected.position()))
        .isEqualTo(-1);
    assertThat(Arrays.mismatch(TYPE.encode(TYPE.decode(bytes)), bytes)).isEqualTo(-1);
    MESSAGE.store(
        parts,
        true,
        (block, size) -> {
          MemorySegment message = block.memory().asSlice(0, size);
          assertThat(Arrays.mismatch(message.toArray(ValueLayout.JAVA_BYTE), bytes)).isEqualTo(-1);
          assertThat(Arrays.mismatch(TYPE.encode(MESSAGE.load(message, 0, size, true)), bytes))
              .isEqualTo(-1);
          long cut = random.nextLong(HEADER, size);
          assertThatThrownBy(() -> MESSAGE.load(message, 0, cut, true))
              .isInstanceOf(MpiValueException.class);
          block.release();
        });
  }

  /** Makes a part, and appends what docs/format.md says of it. */
  private Part part(int longest) {
    String text = text(longest);
    double[] values = random.doubles(random.nextInt(longest) / 8).toArray();
    expected.putInt(values.length);
    Arrays.stream(values).forEach(expected::putDouble);
    expected.put(new byte[] {'o', 'k', 0}).putInt(1).putShort((short) 9);
    String note = text(longest);
    List<Long> numbers = random.longs(random.nextInt(longest) / 16).boxed().toList();
    expected.putInt(numbers.size());
    numbers.forEach(expected::putLong);
    return new Part(text, values, "ok", Map.of((short) 9, note), numbers);
  }

  private String text(int longest) {
    String text = "abcdé".repeat(longest).substring(0, random.nextInt(longest));
    if (random.nextInt(4) > 0) {
      expected.putInt(text.length()).put(text.getBytes(ISO_8859_1));
      return text;
    }
    String wide = text + "€";
    expected.putInt(-wide.length());
    wide.chars().forEach(c -> expected.putChar((char) c));
    return wide;
  }
}
