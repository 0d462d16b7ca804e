package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiException;
import dev.mpirecords.error.MpiValueException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A bad value on its way out of nested code. Each level adds its step of the field path, and the
 * outermost calls {@link #report}. So values that are good pay nothing for the path.
 */
public final class FieldError extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** A longer path is shown by this many steps from each end. */
  private static final int STEPS_SHOWN = 8;

  private final ArrayList<String> stepsOutward = new ArrayList<>();

  /** The problem continues a sentence that starts with the path. */
  public FieldError(String problem) {
    this(problem, null);
  }

  public FieldError(String problem, @Nullable Throwable cause) {
    super(problem, cause, false, false);
  }

  public static FieldError damaged(String problem) {
    return new FieldError(
        problem + ". The bytes are damaged or cut short; send or encode them again.");
  }

  /** For parts that the value's own class refused. */
  static FieldError invalid(Codec<?> type, RuntimeException refusal, String remedy) {
    return new FieldError("holds no valid " + type + " (" + refusal + "). " + remedy, refusal);
  }

  public static FieldError wrongLength(int actual, int expected) {
    return new FieldError(
        "has "
            + actual
            + " elements, but its @Length is "
            + expected
            + ". Give it exactly that many, or change the @Length.");
  }

  /** Notes that the failure came from a field, or from the object itself if the name is empty. */
  public static RuntimeException inField(Throwable failure, String name) {
    return at(failure, name.isEmpty() ? "" : "." + name);
  }

  public static RuntimeException inElement(Throwable failure, long index) {
    return at(failure, "[" + index + "]");
  }

  private static RuntimeException at(Throwable failure, String step) {
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure instanceof MpiException reported) {
      return reported;
    }
    FieldError fieldError = of(failure);
    fieldError.stepsOutward.add(step);
    return fieldError;
  }

  private static FieldError of(Throwable failure) {
    if (failure instanceof FieldError fieldError) {
      return fieldError;
    }
    if (failure instanceof StackOverflowError) {
      return new FieldError(
          "is nested too deep for this thread's stack. Use shared = true for a cycle or a long"
              + " chain, and keep hashCode from following it, or raise -Xss.");
    }
    return new FieldError(
        "failed in its constructor, accessor or conversion: " + failure + ". See the cause.",
        failure);
  }

  /** The exception that the user sees, whose path starts with the name of {@code root}. */
  public static MpiException report(Throwable failure, Object root) {
    if (failure instanceof MpiException reported) {
      return reported;
    }
    FieldError fieldError = of(failure);
    return new MpiValueException(
        fieldError.pathFrom(root) + " " + fieldError.getMessage(), fieldError.getCause());
  }

  String pathFrom(Object root) {
    StringBuilder message = new StringBuilder().append(root);
    List<String> steps = stepsOutward.reversed();
    for (int i = 0; i < steps.size(); i++) {
      if (i < STEPS_SHOWN || i >= steps.size() - STEPS_SHOWN) {
        message.append(steps.get(i));
      } else if (i == STEPS_SHOWN) {
        message.append("(...)");
      }
    }
    return message.toString();
  }
}
