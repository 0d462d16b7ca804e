package dev.mpirecords.internal.file.format;

import dev.mpirecords.error.MpiFileException;

/** The error for bytes that no writer of these formats leaves. */
public final class Damage {
  private Damage() {}

  public static MpiFileException found(String evidence) {
    return new MpiFileException(
        evidence + ". The file is damaged or cut short. Use another copy, or an earlier one.");
  }
}
