package dev.mpirecords.internal.session;

import dev.mpirecords.internal.ffi.call.Lifecycle;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Ends the job with the reason, when the other ranks cannot be told. */
public final class JobEnd {
  private JobEnd() {}

  /** One write keeps the trace whole when several ranks print at once. */
  public static void print(String story, Throwable cause) {
    StringWriter text = new StringWriter().append(story);
    cause.printStackTrace(new PrintWriter(text));
    System.err.print(text);
  }

  public static void abort(String story, Throwable cause) {
    try {
      print(story, cause);
    } finally {
      Session.abort(1);
    }
  }

  /** Unlike {@link #abort}, it also ends the job if there is no room to build the story. */
  public static void abortMidway(String verb, Throwable cause) {
    try {
      print(
          "rank %d failed in the middle of %s, and cannot tell the other ranks, so the job ends: "
              .formatted(Lifecycle.worldRank(), verb),
          cause);
    } finally {
      Session.abort(1);
    }
  }
}
