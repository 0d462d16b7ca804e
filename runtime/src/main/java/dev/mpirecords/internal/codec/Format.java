package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.type.spi.Code;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.LinkedHashSet;
import java.util.Set;

/** The encoded form of a value: a header, then its fields with no gaps. See docs/format.md. */
final class Format<T> implements Framing<T> {
  private static final short MAGIC = 0x524D;
  private static final short VERSION = 1;
  private static final int HEADER_BYTES = 12;
  private static final int LARGEST_FIRST_BLOCK = 1 << 20;

  private final Codec<T> type;
  private final Code<T> code;
  private final long fingerprint;

  /** The size of a recent message, which saves growing the next. A race does no harm. */
  private int recentBytes = HEADER_BYTES;

  Format(Codec<T> type) {
    this.type = type;
    // Walking the schema also links every type that can be reached from this one.
    Set<Codec<?>> parts = new LinkedHashSet<>();
    fingerprint = Schema.fingerprint(Schema.of(type, parts));
    code = GraphCode.around(type, parts);
  }

  boolean hasSharedTypes() {
    return code instanceof GraphCode<T> graph && graph.hasSharedTypes();
  }

  long fingerprint() {
    return fingerprint;
  }

  @Override
  public FixedCodec<?> element() {
    return PrimitiveCodecs.UNSIGNED_BYTE;
  }

  @Override
  public Kind kind() {
    return Kind.ENCODED;
  }

  @Override
  public void store(T value, boolean gapFree, Sink sink) {
    Output output = Output.forMessage(recentBytes);
    try {
      try {
        write(value, output);
      } catch (StackOverflowError e) {
        output.replaceWith(DeepStack.retry(() -> encodeHere(value), e, type));
      }
      int bytes = (int) Math.min(output.size(), LARGEST_FIRST_BLOCK);
      // Threads that share the type should not fight over this field.
      if (bytes > recentBytes || bytes < recentBytes / 2) {
        recentBytes = bytes;
      }
      sink.accept(output.detach(), output.size());
    } finally {
      output.release();
    }
  }

  byte[] encode(T value) {
    try {
      return encodeHere(value);
    } catch (StackOverflowError e) {
      return DeepStack.retry(() -> encodeHere(value), e, type);
    }
  }

  private byte[] encodeHere(T value) {
    Output output = Output.forArray();
    try {
      write(value, output);
      if (output.size() > ElementSequence.MAX_LENGTH) {
        throw new MpiValueException(
            "This "
                + type
                + " takes "
                + output.size()
                + " bytes, which no byte array can hold. Send it, or encode it in parts.");
      }
      return output.toArray();
    } finally {
      output.release();
    }
  }

  private void write(T value, Output output) {
    output.putShort(MAGIC);
    output.putShort(VERSION);
    output.putLong(fingerprint);
    output.watchIfChecked();
    try {
      code.writeTo(value, output);
    } catch (RuntimeException e) {
      throw FieldError.report(e, type);
    }
  }

  @Override
  public T load(MemorySegment memory, long offset, long count, boolean gapFree) {
    Input input = Input.borrow();
    try {
      input.open(memory, offset, count);
      return read(input);
    } catch (StackOverflowError e) {
      if (count > ElementSequence.MAX_LENGTH) {
        throw FieldError.report(e, type);
      }
      byte[] bytes = memory.asSlice(offset, count).toArray(ValueLayout.JAVA_BYTE);
      return DeepStack.retry(() -> decodeHere(bytes), e, type);
    } finally {
      input.release();
    }
  }

  T decode(byte[] bytes) {
    try {
      return decodeHere(bytes);
    } catch (StackOverflowError e) {
      return DeepStack.retry(() -> decodeHere(bytes), e, type);
    }
  }

  private T decodeHere(byte[] bytes) {
    Input input = Input.borrow();
    try {
      input.open(bytes);
      return read(input);
    } finally {
      input.release();
    }
  }

  private T read(Input input) {
    checkHeader(input);
    try {
      T value = code.readFrom(input);
      if (input.remaining() > 0) {
        throw FieldError.damaged("is followed by " + input.remaining() + " more bytes");
      }
      return value;
    } catch (RuntimeException e) {
      throw FieldError.report(e, type);
    }
  }

  private void checkHeader(Input input) {
    long bytes = input.remaining();
    if (bytes < HEADER_BYTES || input.getShort() != MAGIC) {
      throw mismatch(
          "these "
              + bytes
              + " bytes do not start with the header of an encoded value."
              + " The sender used another type, or a machine with the other byte order.");
    }
    short version = input.getShort();
    if (version != VERSION) {
      throw mismatch(
          "the bytes have format version "
              + version
              + ", and this library reads version "
              + VERSION
              + ". Use the same version of mpi-records on both sides.");
    }
    long found = input.getLong();
    if (found != fingerprint) {
      throw mismatch(
          "its schema has the fingerprint "
              + Long.toHexString(fingerprint)
              + ", but the bytes have "
              + Long.toHexString(found)
              + ". The sender used another type or another version of it;"
              + " world.verify(type) compares them.");
    }
  }

  private MpiMismatchException mismatch(String reason) {
    return new MpiMismatchException("Cannot read a value of " + type + ": " + reason);
  }

  @Override
  public long capacityOf(T target) {
    throw type.cannotLoadInto();
  }

  @Override
  public void loadInto(T target, MemorySegment memory, long offset, long count, boolean gapFree) {
    throw type.cannotLoadInto();
  }
}
