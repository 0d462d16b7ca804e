package dev.mpirecords.internal.file.format;

import dev.mpirecords.error.MpiFileException;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.layout.Shape;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What an {@code .npy} file says of its array.
 *
 * @param fortranOrder whether the first index runs fastest in the file, instead of the last
 * @param length the bytes before the first item
 */
public record ArrayHeader(Dtype type, List<Long> shape, boolean fortranOrder, int length) {
  /** As in NumPy 2. */
  public static final int MAX_DIMENSIONS = 64;

  private static final int MAX_TEXT_BYTES = 1 << 20;
  private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
  private static final int LONGEST_PREFIX = MAGIC.length + 2 + Integer.BYTES;
  private static final int ALIGNMENT = 64;

  public long items() {
    return product(shape);
  }

  public long dataBytes() {
    return Math.multiplyExact(items(), type.size());
  }

  public Converter converterTo(Shape layout, String name) {
    return Converter.between(type, Dtype.of(layout), name);
  }

  public String shapeText() {
    return PythonLiteral.tuple(shape);
  }

  /**
   * The items of an array of this shape.
   *
   * @throws ArithmeticException if the lengths that are not 0 multiply past a long
   */
  public static long product(List<Long> shape) {
    long product = 1;
    for (long length : shape) {
      product = Math.multiplyExact(product, Math.max(length, 1));
    }
    return shape.contains(0L) ? 0 : product;
  }

  /** The header of an array in C order. */
  public static byte[] write(Dtype type, List<Long> shape) {
    String text =
        "{'descr': %s, 'fortran_order': False, 'shape': %s, }"
            .formatted(Descr.write(type), PythonLiteral.tuple(shape));
    if (text.length() > MAX_TEXT_BYTES - ALIGNMENT) {
      throw new MpiUsageException(
          "the description of its fields takes more than 1 MiB. Put like fields into an array.");
    }
    boolean wide = text.length() > Character.MAX_VALUE - ALIGNMENT;
    int prefix = wide ? LONGEST_PREFIX : LONGEST_PREFIX - Short.BYTES;
    int length = Math.ceilDiv(prefix + text.length() + 1, ALIGNMENT) * ALIGNMENT;
    String padded = text + " ".repeat(length - prefix - text.length() - 1) + "\n";
    return ByteBuffer.allocate(length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(MAGIC)
        .putShort((short) (wide ? 2 : 1))
        .putInt(padded.length())
        .put(prefix, padded.getBytes(StandardCharsets.US_ASCII))
        .array();
  }

  public static boolean begins(ByteSource file) {
    return file.size() >= MAGIC.length
        && file.bytes(0, MAGIC.length, "the header").equals(ByteBuffer.wrap(MAGIC));
  }

  /** Reads a header whose items all lie inside the source. */
  public static ArrayHeader read(ByteSource file) {
    if (!begins(file)) {
      throw new MpiFileException(
          ZipDirectory.begins(file)
              ? "it is an .npz archive. Read it with Checkpoint.read."
              : "it does not start like an .npy array. If it has no header, use RawFile.read.");
    }
    ByteBuffer prefix = file.bytes(0, LONGEST_PREFIX, "the header").position(MAGIC.length);
    int version = prefix.getShort();
    if (version < 1 || version > 3) {
      throw new MpiFileException(
          "it has version %s.%s of the .npy format. Save it as version 1.0, 2.0 or 3.0."
              .formatted(version & 0xff, version >> Byte.SIZE & 0xff));
    }
    long textBytes = version == 1 ? prefix.getChar() : Integer.toUnsignedLong(prefix.getInt());
    if (textBytes > MAX_TEXT_BYTES) {
      throw Damage.found("its header claims %s bytes, and the limit is 1 MiB".formatted(textBytes));
    }
    String text =
        (version == 3 ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1)
            .decode(file.bytes(prefix.position(), (int) textBytes, "the header"))
            .toString();
    try {
      ArrayHeader header = parse(text, prefix.position() + (int) textBytes);
      file.requireInside(header.length, header.dataBytes(), "the array");
      return header;
    } catch (ArithmeticException _) {
      throw Damage.found("its header claims more bytes than any file holds");
    }
  }

  /** Does {@link #read} for a member of an archive, whose checksum must cover no other bytes. */
  public static ArrayHeader readMember(ByteSource member) {
    ArrayHeader header = read(member);
    if (header.length + header.dataBytes() != member.size()) {
      throw Damage.found("it holds more bytes than its header says");
    }
    return header;
  }

  private static ArrayHeader parse(String text, int length) {
    if (PythonLiteral.parse(text) instanceof Map<?, ?> entries
        && entries.keySet().equals(Set.of("descr", "fortran_order", "shape"))
        && entries.get("fortran_order") instanceof Boolean fortranOrder) {
      return new ArrayHeader(
          Descr.read(Objects.requireNonNull(entries.get("descr"))),
          Descr.shape(Objects.requireNonNull(entries.get("shape"))),
          fortranOrder,
          length);
    }
    throw Damage.found("its header is no dictionary of descr, fortran_order and shape");
  }
}
