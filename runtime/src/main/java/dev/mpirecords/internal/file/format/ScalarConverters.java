package dev.mpirecords.internal.file.format;

import static dev.mpirecords.type.spi.Memory.getByte;
import static dev.mpirecords.type.spi.Memory.getInt;
import static dev.mpirecords.type.spi.Memory.getLong;
import static dev.mpirecords.type.spi.Memory.getShort;
import static dev.mpirecords.type.spi.Memory.putByte;
import static dev.mpirecords.type.spi.Memory.putDouble;
import static dev.mpirecords.type.spi.Memory.putFloat;
import static dev.mpirecords.type.spi.Memory.putInt;
import static dev.mpirecords.type.spi.Memory.putLong;
import static dev.mpirecords.type.spi.Memory.putShort;

import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.internal.file.format.Dtype.Scalar;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Widens numbers and text, and swaps bytes. A number's type decides, never its value. */
final class ScalarConverters {
  private static final List<String> NUMBERS =
      List.of("b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f2", "f4", "f8", "c8", "c16");

  private ScalarConverters() {}

  static Converter between(Scalar stored, Scalar wanted, String path) {
    if (stored.equals(wanted)) {
      return new Converter.Copy(wanted.size());
    }
    if (wanted.kind() == 'S' && stored.kind() == 'U') {
      return (from, at, to, place) ->
          putText(utf8(stored, from, at, path), wanted, to, place, path);
    }
    if (wanted.kind() == 'S' && stored.kind() == 'S' && stored.size() < wanted.size()) {
      return (from, at, to, place) ->
          putText(from.asSlice(at, stored.size()), wanted, to, place, path);
    }
    if (!widens(stored, wanted)) {
      throw new MpiFileException(
          "%s is %s, which cannot hold every %s, as the file has it. Give it a type that can, or convert the file with NumPy's astype."
              .formatted(path, wanted, stored));
    }
    return number(stored, wanted);
  }

  private static boolean widens(Scalar from, Scalar to) {
    if (!NUMBERS.contains(String.valueOf(from.kind()) + from.size())) {
      return false;
    }
    long fromBytes = from.kind() == 'c' ? from.size() / 2 : from.size();
    long toBytes = to.kind() == 'c' ? to.size() / 2 : to.size();
    return switch (String.valueOf(from.kind()) + to.kind()) {
      case "bi", "bu", "bf", "bc", "ii", "uu", "ff", "fc", "cc" -> fromBytes <= toBytes;
      case "ui", "if", "ic", "uf", "uc" -> fromBytes < toBytes;
      default -> false;
    };
  }

  private static Converter number(Scalar stored, Scalar wanted) {
    if (wanted.kind() == 'c') {
      Scalar part = half(wanted);
      Converter each = number(stored.kind() == 'c' ? half(stored) : stored, part);
      return (from, at, to, place) -> {
        each.convert(from, at, to, place);
        if (stored.kind() == 'c') {
          each.convert(from, at + stored.size() / 2, to, place + part.size());
        } else {
          putBits(0, part, to, place + part.size());
        }
      };
    }
    if (wanted.kind() != 'f' || (stored.kind() == 'f' && stored.size() == wanted.size())) {
      return (from, at, to, place) -> putBits(integer(stored, from, at), wanted, to, place);
    }
    return wanted.size() == Float.BYTES
        ? (from, at, to, place) -> putFloat(to, place, (float) real(stored, from, at))
        : (from, at, to, place) -> putDouble(to, place, real(stored, from, at));
  }

  private static Scalar half(Scalar complex) {
    return new Scalar('f', complex.size() / 2, complex.swapped());
  }

  /** An integer's value, or the bits of any other number. */
  private static long integer(Scalar type, MemorySegment memory, long offset) {
    int unused = Long.SIZE - Byte.SIZE * (int) type.size();
    long bits =
        switch ((int) type.size()) {
          case Byte.BYTES -> getByte(memory, offset);
          case Short.BYTES -> getShort(memory, offset);
          case Integer.BYTES -> getInt(memory, offset);
          default -> getLong(memory, offset);
        };
    if (type.kind() == 'b') {
      return bits == 0 ? 0 : 1;
    }
    long highest = type.swapped() ? Long.reverseBytes(bits) : bits << unused;
    return type.kind() == 'i' ? highest >> unused : highest >>> unused;
  }

  /** A number that is narrower than a double. */
  private static double real(Scalar type, MemorySegment memory, long offset) {
    int bits = (int) integer(type, memory, offset);
    if (type.kind() != 'f') {
      return type.kind() == 'u' ? (double) Integer.toUnsignedLong(bits) : bits;
    }
    return type.size() == Short.BYTES
        ? Float.float16ToFloat((short) bits)
        : Float.intBitsToFloat(bits);
  }

  private static void putBits(long bits, Scalar type, MemorySegment memory, long offset) {
    switch ((int) type.size()) {
      case Byte.BYTES -> putByte(memory, offset, (byte) bits);
      case Short.BYTES -> putShort(memory, offset, (short) bits);
      case Integer.BYTES -> putInt(memory, offset, (int) bits);
      default -> putLong(memory, offset, bits);
    }
  }

  private static MemorySegment utf8(Scalar type, MemorySegment memory, long offset, String path) {
    StringBuilder text = new StringBuilder();
    boolean ended = false;
    for (long i = 0; i < type.size(); i += Integer.BYTES) {
      int raw = getInt(memory, offset + i);
      int point = type.swapped() ? Integer.reverseBytes(raw) : raw;
      if (point == 0) {
        ended = true;
      } else if (ended
          || !Character.isValidCodePoint(point)
          || Character.getType(point) == Character.SURROGATE) {
        throw new MpiFileException(
            path + " has a NUL inside, or a number that is no character. Mend it in NumPy.");
      } else {
        text.appendCodePoint(point);
      }
    }
    return MemorySegment.ofArray(text.toString().getBytes(StandardCharsets.UTF_8));
  }

  private static void putText(
      MemorySegment text, Scalar type, MemorySegment memory, long offset, String path) {
    if (text.byteSize() > type.size()) {
      throw new MpiFileException(
          "%s has a @Length of %s, but a text in the file takes %s bytes in UTF-8. Raise the @Length."
              .formatted(path, type.size(), text.byteSize()));
    }
    memory.asSlice(offset, type.size()).fill((byte) 0).copyFrom(text);
  }
}
