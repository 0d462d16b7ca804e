package dev.mpirecords.internal.collective;

import dev.mpirecords.ffi.Lifecycle;
import dev.mpirecords.ffi.Predefined;
import java.io.PrintWriter;
import java.io.StringWriter;

/** Ends the job with the reason, when the other ranks of a collective cannot be told. */
final class JobEnd {
  private JobEnd() {}

  /** One write keeps the trace whole when several ranks print at once. */
  static void print(String story, Throwable cause) {
    StringWriter text = new StringWriter().append(story);
    cause.printStackTrace(new PrintWriter(text));
    System.err.print(text);
  }

  static void abort(String story, Throwable cause) {
    try {
      print(story, cause);
    } finally {
      Lifecycle.abort(Predefined.COMM_WORLD.handle(), 1);
    }
  }

  /** Unlike {@link #abort}, it also ends the job if there is no room to build the story. */
  static void abortMidway(String verb, Throwable cause) {
    try {
      print(
          "rank %d failed in the middle of %s, and cannot tell the other ranks, so the job ends: "
              .formatted(Lifecycle.worldRank(), verb),
          cause);
    } finally {
      Lifecycle.abort(Predefined.COMM_WORLD.handle(), 1);
    }
  }
}
