package dev.mpirecords.internal.trace;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.EventType;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/** What Flight Recorder keeps of one message or collective. Its name and fields are public API. */
@Name("dev.mpirecords.Communication")
@Label("MPI Communication")
@Category("MPI")
@StackTrace(false)
final class CommunicationEvent extends Event {
  static final EventType TYPE = EventType.getEventType(CommunicationEvent.class);

  @Label("Verb")
  @Nullable String verb;

  @Label("Type")
  @Nullable String type;

  @Label("Peer")
  @Description("The other rank, a collective's root, or -1")
  int peer;

  @Label("Bytes")
  @DataAmount
  long bytes;
}
