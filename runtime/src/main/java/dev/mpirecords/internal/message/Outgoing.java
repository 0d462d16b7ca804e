package dev.mpirecords.internal.message;

import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.memory.ThreadCache;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.type.MpiData;

/** The sending end of one message. */
final class Outgoing extends Transfer {
  static final ThreadCache<Outgoing> CACHE = new ThreadCache<>(Outgoing::new);

  <T> void offer(Codec<T> type, T value) {
    begin(type);
    content.pack(type.framing(), value, wire);
    seal();
  }

  void offer(MpiData data, BufferArgument.Access access) {
    begin(data, access);
    seal();
  }

  private void seal() {
    if (checked != null) {
      checked.seal();
    }
  }

  @Override
  Call call(CommunicatorState communicator, int destination, int tag) {
    return Call.send(communicator, type(), destination, tag);
  }

  /** Notes that MPI has finished sending. */
  void sent(int destination) {
    end("send", destination, content.bytes());
  }
}
