package dev.mpirecords.error;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An exception that arrived through {@link dev.mpirecords.type.MpiType#THROWABLE}. It has the
 * original's message, stack trace, cause and suppressed exceptions, and prints like it. The
 * original's class is known by its name alone, and is never loaded.
 */
@SuppressWarnings("exports")
public final class RemoteFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The binary name of the original's class. */
  private final String className;

  /** What the original's {@code toString} gave. */
  private final String description;

  /** The original's frames. The superclass holds them in the form in which they print. */
  private StackTraceElement[] frames = {};

  /**
   * Makes a failure that has no stack trace yet, and whose cause can still be set.
   *
   * @param className the binary name of the original's class
   * @param message the original's message
   * @param description what the original's {@code toString} gave
   */
  public RemoteFailure(String className, @Nullable String message, String description) {
    super(message);
    this.className = Objects.requireNonNull(className, "className");
    this.description = Objects.requireNonNull(description, "description");
  }

  /** {@return the name of the original's class, such as {@code java.io.IOException}} */
  public String className() {
    return className;
  }

  /** {@return this, unchanged, since its stack trace is the original's} */
  @Override
  public synchronized Throwable fillInStackTrace() {
    return this;
  }

  @Override
  public synchronized StackTraceElement[] getStackTrace() {
    return frames.clone();
  }

  @Override
  public synchronized void setStackTrace(StackTraceElement[] stackTrace) {
    super.setStackTrace(
        Arrays.stream(stackTrace).map(RemoteFailure::asPrinted).toArray(StackTraceElement[]::new));
    frames = stackTrace.clone();
  }

  /** A frame that the JVM made does not print the JDK's own class loaders and version. */
  private static StackTraceElement asPrinted(StackTraceElement frame) {
    String loader = frame.getClassLoaderName();
    String module = frame.getModuleName();
    boolean inJdk = module != null && (module.startsWith("java.") || module.startsWith("jdk."));
    return new StackTraceElement(
        "app".equals(loader) || "platform".equals(loader) ? null : loader,
        module,
        inJdk ? null : frame.getModuleVersion(),
        frame.getClassName(),
        frame.getMethodName(),
        frame.getFileName(),
        frame.getLineNumber());
  }

  /** {@return what the original's {@code toString} gave} */
  @Override
  @SuppressWarnings("OverrideThrowableToString") // It must name the original's class.
  public String toString() {
    return description;
  }
}
