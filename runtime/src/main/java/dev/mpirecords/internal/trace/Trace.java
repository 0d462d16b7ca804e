package dev.mpirecords.internal.trace;

import jdk.jfr.FlightRecorder;
import org.jspecify.annotations.Nullable;

/** One timed communication. With no recording it costs one flag test, and loads no event class. */
public final class Trace {
  private final CommunicationEvent event = new CommunicationEvent();

  private Trace() {}

  /** Starts the clock, or returns null if nothing is recording. */
  public static @Nullable Trace begin() {
    if (!FlightRecorder.isInitialized() || !CommunicationEvent.TYPE.isEnabled()) {
      return null;
    }
    Trace trace = new Trace();
    trace.event.begin();
    return trace;
  }

  public void end(String verb, @Nullable Object type, int peer, long bytes) {
    event.end();
    if (event.shouldCommit()) {
      event.verb = verb;
      event.type = type == null ? null : type.toString();
      event.peer = peer;
      event.bytes = bytes;
      event.commit();
    }
  }
}
