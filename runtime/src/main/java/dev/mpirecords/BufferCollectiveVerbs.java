package dev.mpirecords;

import dev.mpirecords.internal.session.Channel;

/** The collective verbs of {@link Communicator} that move memory (MPI 5.0, chapter 6). */
abstract class BufferCollectiveVerbs extends ValueCollectiveVerbs {
  BufferCollectiveVerbs(Channel channel) {
    super(channel);
  }
}
