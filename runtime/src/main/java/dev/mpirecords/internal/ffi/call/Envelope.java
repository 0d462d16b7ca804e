package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.internal.ffi.abi.Constant;

/** What a probe or a completed receive says about a message. Its owner reuses it. */
public final class Envelope {
  /** Our wildcards and null rank, which this package translates to each library's. */
  public static final int ANY_SOURCE = -1;

  public static final int ANY_TAG = -1;
  public static final int PROC_NULL = -2;

  int source;
  int tag;
  long bytes;
  long message;
  boolean cancelled;

  public int source() {
    return source;
  }

  public int tag() {
    return tag;
  }

  public long bytes() {
    return bytes;
  }

  /** After a matched probe, the handle that must be received exactly once. */
  public long message() {
    return message;
  }

  public boolean cancelled() {
    return cancelled;
  }

  public void copyFrom(Envelope other) {
    source = other.source;
    tag = other.tag;
    bytes = other.bytes;
    message = other.message;
  }

  /** Describes the empty message that comes from {@link #PROC_NULL}. */
  public void setFromNobody() {
    source = PROC_NULL;
    tag = ANY_TAG;
    bytes = 0;
  }

  static int nativeRank(int rank) {
    return rank >= 0
        ? rank
        : (rank == ANY_SOURCE ? Constant.ANY_SOURCE : Constant.PROC_NULL).value();
  }

  static int nativeTag(int tag) {
    return tag >= 0 ? tag : Constant.ANY_TAG.value();
  }
}
