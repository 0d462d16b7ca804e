package dev.mpirecords.internal.codec;

import dev.mpirecords.error.RemoteFailure;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exception with its causes and suppressed exceptions. They are numbered, and refer to each
 * other by number, so neither a cycle nor a long chain needs recursion.
 */
public final class ThrowableCodec extends Codec<Throwable> {
  public static final Codec<Throwable> INSTANCE = new ThrowableCodec();

  private static final int NO_CAUSE = -1;

  private ThrowableCodec() {
    super(Throwable.class, "Throwable");
  }

  @Override
  public void writeTo(Throwable root, Encoder encoder) {
    new Writer(encoder).write(Require.value(root));
  }

  @Override
  public Throwable readFrom(Decoder decoder) {
    return new Reader((Input) decoder).read();
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.line(path, toString());
  }

  private static String usualDescription(String className, @Nullable String message) {
    return message == null ? className : className + ": " + message;
  }

  private static final class Writer {
    private final Encoder encoder;
    private final List<Throwable> found = new ArrayList<>();
    private final IdentityHashMap<Throwable, Integer> numbers = new IdentityHashMap<>();

    Writer(Encoder encoder) {
      this.encoder = encoder;
    }

    void write(Throwable root) {
      numberOf(root);
      for (int i = 0; i < found.size(); i++) {
        writeOwnParts(found.get(i));
        writeLinks(found.get(i));
      }
    }

    private int numberOf(Throwable failure) {
      Integer known = numbers.putIfAbsent(failure, found.size());
      if (known != null) {
        return known;
      }
      found.add(failure);
      return found.size() - 1;
    }

    private void writeOwnParts(Throwable failure) {
      String className =
          failure instanceof RemoteFailure remote
              ? remote.className()
              : failure.getClass().getName();
      String message = failure.getMessage();
      String description = failure.toString();
      text(className);
      optionalText(message);
      optionalText(usualDescription(className, message).equals(description) ? null : description);
      StackTraceElement[] frames = failure.getStackTrace();
      encoder.putInt(frames.length);
      for (StackTraceElement frame : frames) {
        optionalText(frame.getClassLoaderName());
        optionalText(frame.getModuleName());
        optionalText(frame.getModuleVersion());
        text(frame.getClassName());
        text(frame.getMethodName());
        optionalText(frame.getFileName());
        encoder.putInt(frame.getLineNumber());
      }
    }

    @SuppressWarnings("ReferenceEquality") // To Throwable, being its own cause means having none.
    private void writeLinks(Throwable failure) {
      Throwable cause = failure.getCause();
      encoder.putInt(cause == null || cause == failure ? NO_CAUSE : numberOf(cause));
      Throwable[] suppressed = failure.getSuppressed();
      encoder.putInt(suppressed.length);
      for (Throwable other : suppressed) {
        encoder.putInt(numberOf(other));
      }
    }

    private void text(String text) {
      StringCodec.INSTANCE.writeTo(text, encoder);
    }

    private void optionalText(@Nullable String text) {
      encoder.putBoolean(text != null);
      if (text != null) {
        text(text);
      }
    }
  }

  private static final class Reader {
    private final Input input;
    private final List<RemoteFailure> failures = new ArrayList<>();

    /** For each failure, the number of its cause and then those of what it suppressed. */
    private final List<int[]> links = new ArrayList<>();

    private int numbered = 1;

    Reader(Input input) {
      this.input = input;
    }

    Throwable read() {
      while (failures.size() < numbered) {
        RemoteFailure failure = readOwnParts();
        links.add(readLinks());
        failures.add(failure);
      }
      for (int i = 0; i < numbered; i++) {
        int[] own = links.get(i);
        failures.get(i).initCause(own[0] == NO_CAUSE ? null : failures.get(own[0]));
        for (int link = 1; link < own.length; link++) {
          failures.get(i).addSuppressed(failures.get(own[link]));
        }
      }
      return failures.getFirst();
    }

    private RemoteFailure readOwnParts() {
      String className = text();
      String message = optionalText();
      String description = optionalText();
      RemoteFailure failure =
          new RemoteFailure(
              className,
              message,
              description == null ? usualDescription(className, message) : description);
      StackTraceElement[] frames = new StackTraceElement[input.getCount(Integer.BYTES)];
      for (int i = 0; i < frames.length; i++) {
        frames[i] =
            new StackTraceElement(
                optionalText(),
                optionalText(),
                optionalText(),
                text(),
                text(),
                optionalText(),
                input.getInt());
      }
      failure.setStackTrace(frames);
      return failure;
    }

    private int[] readLinks() {
      int cause = input.getInt();
      int first = cause == NO_CAUSE ? cause : checked(cause);
      int[] own = new int[1 + input.getCount(Integer.BYTES)];
      own[0] = first;
      for (int i = 1; i < own.length; i++) {
        own[i] = checked(input.getInt());
      }
      return own;
    }

    /** A number is that of another failure that is known, or else the next one. */
    private int checked(int number) {
      if (number < 0 || number > numbered || number == failures.size()) {
        throw FieldError.damaged("refers to the exception number " + number + " out of turn");
      }
      numbered = Math.max(numbered, number + 1);
      return number;
    }

    private String text() {
      return StringCodec.INSTANCE.readFrom(input);
    }

    private @Nullable String optionalText() {
      return input.getBoolean() ? text() : null;
    }
  }
}
