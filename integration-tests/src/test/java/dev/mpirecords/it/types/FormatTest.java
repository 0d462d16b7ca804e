package dev.mpirecords.it.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Nullable;
import dev.mpirecords.annotation.Unsigned;
import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.Framing;
import dev.mpirecords.type.MpiType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Pins version 1 of the encoded form. The expected bytes were worked out from docs/format.md. */
@Tag("once")
class FormatTest {
  enum Side {
    BUY,
    SELL
  }

  @MpiSerializable
  record Item(@Length(3) String code, Side side) {}

  @MpiSerializable
  sealed interface Step {}

  record Halt() implements Step {}

  record Go(double speed) implements Step {}

  @MpiSerializable
  record Order(
      int id,
      String note,
      List<Item> items,
      Map<String, @Unsigned Short> tags,
      Optional<Item> best,
      Step step) {}

  private static final MpiType<Order> TYPE = MpiType.of(Order.class);
  private static final Order ORDER =
      new Order(
          258,
          "né",
          List.of(new Item("ß", Side.SELL)),
          Map.of("€", (short) -1),
          Optional.empty(),
          new Go(1));
  private static final byte[] GOLDEN =
      HexFormat.of()
          .parseHex(
              """
              4d52 0100 f9c3e923f39d98b1
              02010000
              02000000 6ee9
              01000000 c39f00 01000000
              01000000 ffffffff ac20 ffff
              00
              00000000 000000000000f03f
              """
                  .replaceAll("\\s", ""));

  @Test
  void theBytesOfVersionOneNeverChange() {
    assertThat(TYPE.encode(ORDER)).isEqualTo(GOLDEN);
    assertThat(TYPE.decode(GOLDEN)).isEqualTo(ORDER);
  }

  @Test
  void theSchemaHasALineForEachPath() {
    assertThat(String.join("\n", Codec.of(TYPE).schema()))
        .isEqualTo(
            """
            value: struct Order
            value.id: int32
            value.note: string
            value.items: list
            value.items[]: struct Item
            value.items[].code: string of 3 bytes
            value.items[].side: enum Side as int32
            value.items[].side.BUY: 0
            value.items[].side.SELL: 1
            value.tags: map
            value.tags[].key: string
            value.tags[].value: uint16
            value.best: optional
            value.best?: struct Item, as at value.items[]
            value.step: sealed Step
            value.step.Go: struct Go
            value.step.Go.speed: double
            value.step.Halt: struct Halt\
            """);
  }

  interface Before {
    @MpiSerializable
    record Name(String first, String last) {}
  }

  interface After {
    @MpiSerializable
    record Name(String last, String first) {}
  }

  @Test
  void swappedFieldsAreAnotherSchema() {
    byte[] bytes = MpiType.of(Before.Name.class).encode(new Before.Name("a", "b"));
    assertThatThrownBy(() -> MpiType.of(After.Name.class).decode(bytes))
        .isInstanceOf(MpiMismatchException.class)
        .hasMessageContainingAll("Name", "fingerprint");
  }

  @Test
  void aLaterVersionIsNamed() {
    byte[] bytes = GOLDEN.clone();
    bytes[2] = 2;
    assertThatThrownBy(() -> TYPE.decode(bytes))
        .isInstanceOf(MpiMismatchException.class)
        .hasMessageContaining("version 2");
  }

  @Test
  void everyOneByteChangeGivesAValueOrOurException() {
    for (int at = 0; at < GOLDEN.length; at++) {
      for (int value = 0; value < 256; value++) {
        byte[] bytes = GOLDEN.clone();
        bytes[at] = (byte) value;
        Order order;
        try {
          order = TYPE.decode(bytes);
        } catch (MpiValueException | MpiMismatchException e) {
          assertThat(e).hasMessageContaining("Order").hasNoCause();
          continue;
        }
        assertThat(TYPE.decode(TYPE.encode(order))).isEqualTo(order);
      }
    }
  }

  @MpiSerializable
  record Tree(List<Tree> children) {}

  @Test
  void nestedCountsThatClaimAllTheBytesGetLittleMemory() {
    MpiType<Tree> type = MpiType.of(Tree.class);
    ByteBuffer bytes = ByteBuffer.allocate(1 << 20).order(ByteOrder.nativeOrder());
    bytes.put(type.encode(new Tree(List.of())), 0, 12);
    while (bytes.hasRemaining()) {
      bytes.putInt(bytes.remaining() - 4);
    }
    long allocated =
        Allocations.of(
            () ->
                assertThatThrownBy(() -> type.decode(bytes.array()))
                    .isInstanceOf(MpiValueException.class));
    // Believing the counts would take 4 GB.
    assertThat(allocated).isLessThan(32 << 20);
  }

  @MpiSerializable
  sealed interface Expression {}

  record Negate(Map<String, List<Optional<Expression>>> operands) implements Expression {}

  @MpiSerializable
  static final class Link {
    @Nullable Link next;
  }

  private static Expression nested(int depth) {
    Expression expression = new Negate(Map.of());
    for (int i = 1; i < depth; i++) {
      expression = new Negate(Map.of("x", List.of(Optional.of(expression))));
    }
    return expression;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nestingWorksUpToTheLimitOnADefaultStack(boolean virtual) throws Exception {
    MpiType<Expression> type = MpiType.of(Expression.class);
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              byte[] bytes = type.encode(nested(1024));
              assertThatThrownBy(() -> type.encode(nested(1025)))
                  .hasMessageContaining("more than 1024 deep");
              Framing<Expression> framing = Codec.of(type).framing();
              List<Expression> received = new ArrayList<>();
              framing.store(
                  type.decode(bytes),
                  true,
                  (staging, count) -> {
                    received.add(framing.load(staging.memory(), 0, count, true));
                    staging.release();
                  });
              return Arrays.equals(bytes, type.encode(received.getFirst()));
            });
    (virtual ? Thread.ofVirtual() : Thread.ofPlatform()).start(task);
    assertThat(task.get()).isTrue();
  }

  @Test
  void aCycleIsAShortClearError() {
    Link link = new Link();
    link.next = link;
    assertThatThrownBy(() -> MpiType.of(Link.class).encode(link))
        .isInstanceOf(MpiValueException.class)
        .hasMessageStartingWith("Link.next.next")
        .hasMessageContaining("cycle")
        .message()
        .hasSizeLessThan(300);
  }

  @MpiSerializable
  record Nest<T>(T value, Optional<Nest<List<T>>> deeper) {}

  @Test
  @Timeout(20)
  void aTypeWithNoFiniteSchemaIsRefused() {
    assertThatThrownBy(
            () -> FormatTest_NestMpi.type(MpiType.INT).encode(new Nest<>(1, Optional.empty())))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("ever larger type arguments");
  }
}
