package dev.mpirecords;

import dev.mpirecords.internal.collective.Barrier;
import dev.mpirecords.internal.session.Channel;
import org.jspecify.annotations.Nullable;

/** The collective verbs of {@link Communicator} that move values (MPI 5.0, chapter 6). */
abstract class ValueCollectiveVerbs extends PointToPointVerbs {
  ValueCollectiveVerbs(Channel channel) {
    super(channel);
  }

  /** Waits until every rank has called it. */
  public void barrier() {
    Barrier.SPARE.take().run(channel, "barrier");
  }

  /** {@return a request that ends once every rank has called this} */
  public Request<@Nullable Void> barrierAsync() {
    return new Barrier().start(channel, "barrierAsync");
  }
}
