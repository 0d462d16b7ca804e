package dev.mpirecords.internal.collective;

import dev.mpirecords.internal.check.Note;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.datatype.BufferArgument;
import dev.mpirecords.internal.ffi.call.Movement;
import dev.mpirecords.internal.layout.Struct;
import java.util.List;

/** Moves fixed-size values in the one matching MPI call, which a C rank can join. */
final class FixedValueCollective<T, R> extends ValueCollective<T, R> {
  private final FixedCodec<T> element;

  FixedValueCollective(Arguments<T, R> arguments) {
    super(arguments);
    element = Codec.of(type()).fixed("A collective of one call");
  }

  @Override
  protected void prepare() {
    if (sends()) {
      store(outgoing());
      (movement == Movement.BROADCAST ? call.receive : call.send)
          .set(send.address(), 1, send.datatype());
    }
    if (receives()) {
      reserve(receive, receivedBlocks());
      // A value that arrives short must not end in another call's data.
      receive.clear(receive.bytes());
      call.receive.set(receive.address(), 1, receive.datatype());
      if (receive.isGapFree() && element.shape() instanceof Struct) {
        call.receivesDerived(receive.elementBytes());
      }
    }
    prepareCall(false);
  }

  @Override
  protected void describe(Note note) {
    if (isAmongNeighbors()) {
      describeBlocks(note, true, _ -> 1, send.elementBytes());
      describeBlocks(note, false, _ -> 1, receive.elementBytes());
    } else {
      note.count(1, (sends() ? send : receive).elementBytes());
    }
  }

  private void reserve(BufferArgument argument, int values) {
    argument.expect(framing, communicator.wire());
    argument.reserve(values);
  }

  private void store(List<T> values) {
    reserve(send, values.size());
    for (int i = 0; i < values.size(); i++) {
      element.write(values.get(i), send.staged(), i * send.elementBytes(), send.isGapFree());
    }
  }

  @Override
  protected R result() {
    call.complete();
    return super.result();
  }

  @Override
  T load(int block) {
    return framing.load(receive.staged(), block * receive.elementBytes(), 1, receive.isGapFree());
  }
}
