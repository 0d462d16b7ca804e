package dev.mpirecords.internal.collective;

import dev.mpirecords.datatype.commit.CommittedTypes;
import dev.mpirecords.datatype.commit.WireType;
import dev.mpirecords.ffi.Movement;
import dev.mpirecords.internal.wire.Parcel;
import dev.mpirecords.type.codec.Codec;
import dev.mpirecords.type.codec.FixedCodec;
import dev.mpirecords.type.layout.Struct;
import java.util.List;

/** Moves fixed-size values in the one matching MPI call, which a C rank can join. */
final class FixedValueCollective<T, R> extends ValueCollective<T, R> {
  private final FixedCodec<T> element;
  private boolean gapFree;

  FixedValueCollective(Arguments<T, R> arguments) {
    super(arguments);
    element = Codec.of(type()).fixed("A collective of one call");
  }

  @Override
  protected void prepare() {
    WireType wire = CommittedTypes.forObjects(element);
    gapFree = wire.gapFree();
    if (sends()) {
      store(outgoing());
      (movement == Movement.BROADCAST ? call.receive : call.send)
          .set(send.address(), 1, wire.handle());
    }
    if (receives()) {
      reserve(receive, receivedBlocks());
      // A value that arrives short must not end in another call's data.
      receive.staged().fill((byte) 0);
      call.receive.set(receive.address(), 1, wire.handle());
      if (gapFree && element.shape() instanceof Struct) {
        call.receivesDerived(wire.bytes());
      }
    }
    prepareCall(false);
  }

  private void reserve(Parcel parcel, int values) {
    parcel.expect(framing);
    parcel.reserve(values);
  }

  private void store(List<T> values) {
    reserve(send, values.size());
    for (int i = 0; i < values.size(); i++) {
      if (gapFree) {
        element.pack(values.get(i), send.staged(), i * send.elementBytes());
      } else {
        element.write(values.get(i), send.staged(), i * send.elementBytes());
      }
    }
  }

  @Override
  protected R result() {
    call.complete();
    return super.result();
  }

  @Override
  T load(int block) {
    return framing.load(receive.staged(), block * receive.elementBytes(), 1, gapFree);
  }
}
