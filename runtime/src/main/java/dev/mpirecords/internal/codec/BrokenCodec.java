package dev.mpirecords.internal.codec;

import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.type.spi.Code;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a type whose generated class is out of date. Every use reports that, whereas an
 * exception from a class initializer would be clear only the first time.
 */
public final class BrokenCodec<T> extends Codec<T> {
  private final String message;
  private final @Nullable Throwable cause;

  public BrokenCodec(Class<?> javaClass, String message, @Nullable Throwable cause) {
    super(javaClass, javaClass.getSimpleName());
    this.message = message;
    this.cause = cause;
  }

  private MpiSetupException failure() {
    return new MpiSetupException(message, cause);
  }

  @Override
  public Code<T> code() {
    throw failure();
  }

  @Override
  public FixedCodec<T> fixed(String purpose) {
    throw failure();
  }

  @Override
  public void describe(String path, Schema schema) {
    throw failure();
  }
}
