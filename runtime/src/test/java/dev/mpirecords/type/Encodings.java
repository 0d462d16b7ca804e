package dev.mpirecords.type;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.error.MpiValueException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import org.assertj.core.api.AbstractThrowableAssert;

/** What tests do with the encoded form. */
final class Encodings {
  private static final int HEADER_BYTES = 12;

  private Encodings() {}

  static <T> T copy(MpiType<T> type, T value) {
    return type.decode(type.encode(value));
  }

  /** The bytes after the header. */
  static <T> String hexOf(MpiType<T> type, T value) {
    byte[] bytes = type.encode(value);
    return HexFormat.of().formatHex(bytes, HEADER_BYTES, bytes.length);
  }

  static <T> AbstractThrowableAssert<?, ?> assertRefused(MpiType<T> type, T value) {
    return assertThatThrownBy(() -> type.encode(value)).isInstanceOf(MpiValueException.class);
  }

  /** Decodes the value with an int overwritten, at an offset that counts from after the header. */
  static <T> T decodeDamaged(MpiType<T> type, T value, int offset, int damage) {
    byte[] bytes = type.encode(value);
    ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).putInt(HEADER_BYTES + offset, damage);
    return type.decode(bytes);
  }
}
