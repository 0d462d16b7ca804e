package dev.mpirecords.internal.topology;

import dev.mpirecords.PersistentRequest;
import dev.mpirecords.Request;
import dev.mpirecords.WireMode;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.Elements;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.ffi.call.RequestCalls;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.request.Operation;
import dev.mpirecords.internal.request.Repeatable;
import dev.mpirecords.internal.session.Call;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.session.Need;
import dev.mpirecords.internal.trace.Trace;
import dev.mpirecords.type.MpiBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The exchange of a field's ghost cells. All that goes to one peer is packed into one message of
 * plain bytes, so heap and native fields take the same path, and MPI never sees the field.
 */
public final class Halo<T> extends Repeatable<@Nullable Void> {
  /** A parcel, and the cell of the staging memory at which it starts. */
  private record Message(int peer, CellCopy copy, long first, Elements bytes) {}

  private final CommunicatorState channel;
  private final int tag;
  private final Buffer<T> field;
  private final long bytes;
  private final Staging staging;
  private final RowCopy<T> packing;
  private final RowCopy<T> unpacking;
  private final RowCopy<T> inPlace;
  private final List<Message> outgoing;
  private final List<Message> incoming;
  private final @Nullable CellCopy wrapped;

  private final long[] requests;
  private int started;
  private int finished;

  private Halo(CommunicatorState channel, int tag, Buffer<T> field, HaloPlan plan) {
    super(channel, "halo of a " + field);
    this.channel = channel;
    this.tag = tag;
    this.field = field;
    bytes = (cells(plan.sent) + cells(plan.received)) * field.type().extent();
    staging = Staging.acquire(bytes);
    Buffer<T> staged =
        bytes == 0 ? field : Buffer.over(field.type(), staging.memory().asSlice(0, bytes));
    boolean byAddress = field.isNative() && !field.isInUsersSharedArena();
    packing = new RowCopy<>(field, staged, field.type().extent(), byAddress);
    unpacking = new RowCopy<>(staged, field, field.type().extent(), byAddress);
    inPlace = new RowCopy<>(field, field, field.type().extent(), byAddress);
    outgoing = layOut(plan.sent, 0);
    incoming = layOut(plan.received, cells(plan.sent));
    wrapped = plan.wrapped;
    requests = new long[outgoing.size() + incoming.size()];
    field.pin(true);
  }

  /** Sets up the exchange on a grid's communicator. It is collective. */
  public static PersistentRequest<@Nullable Void> of(
      CommunicatorState communicator,
      GridShape grid,
      MpiBuffer<?> field,
      long @Nullable [] shape,
      int width) {
    communicator.enter(HaloAgreement.VERB);
    try {
      long[][] lengths = HaloAgreement.lengths(communicator, grid, field, shape, width);
      HaloPlan plan = new HaloPlan(grid, communicator.rank(), lengths, width);
      CommunicatorState channel = KeptDuplicates.of(communicator, Halo.class, WireMode.BYTES);
      int tag = communicator.part(HaloTags.class, _ -> new HaloTags()).next();
      return new Halo<>(channel, tag, Buffer.of(field), plan);
    } finally {
      communicator.exit();
    }
  }

  private static long cells(List<HaloPlan.Parcel> parcels) {
    return parcels.stream().mapToLong(HaloPlan.Parcel::cells).sum();
  }

  private List<Message> layOut(List<HaloPlan.Parcel> parcels, long start) {
    long extent = field.type().extent();
    List<Message> messages = new ArrayList<>();
    long first = start;
    for (HaloPlan.Parcel parcel : parcels) {
      long address = staging.address() + first * extent;
      Elements run = new Elements().set(address, parcel.cells() * extent, Predefined.BYTE.handle());
      messages.add(new Message(parcel.peer(), parcel.copy(), first, run));
      first += parcel.cells();
    }
    return messages;
  }

  @Override
  protected Request<@Nullable Void> nextRound() {
    if (isBroken()) {
      throw new MpiUsageException(
          "The " + this + " cannot be started, because its last round failed. Make a new one.");
    }
    field.requireOpen();
    return new Round().begin();
  }

  /** Whether a round that is over has left requests behind, which may still use the staging. */
  private boolean isBroken() {
    return finished < started;
  }

  @Override
  protected void release() {
    field.unpin();
    if (!isBroken()) {
      staging.release();
    }
  }

  private final class Round extends Operation<@Nullable Void> {
    private final @Nullable Trace trace = Trace.begin();

    Round() {
      super(channel);
    }

    @Override
    protected void launch() {
      started = 0;
      finished = 0;
      for (int i = 0; i < incoming.size(); i++) {
        Message message = incoming.get(i);
        track(MessageCalls.startReceive(message.bytes(), message.peer(), tag, channel.handle()));
      }
      for (int i = 0; i < outgoing.size(); i++) {
        Message message = outgoing.get(i);
        message.copy().run(packing, 0, message.first());
        track(
            MessageCalls.startSend(message.bytes(), message.peer(), tag, channel.handle(), false));
      }
      if (wrapped != null) {
        wrapped.run(inPlace, 0, 0);
      }
    }

    private void track(long request) {
      requests[started++] = request;
    }

    @Override
    protected boolean advance() {
      while (finished < started && RequestCalls.test(requests[finished])) {
        finished++;
      }
      return finished == started;
    }

    @Override
    public Call call() {
      List<Need> needs = new ArrayList<>();
      incoming.forEach(from -> needs.add(Need.of(Need.Kind.RECEIVE, channel, from.peer(), tag)));
      outgoing.forEach(to -> needs.add(Need.of(Need.Kind.SEND, channel, to.peer(), tag)));
      int next = finished;
      Need need = next < needs.size() ? needs.get(next) : Need.NOTHING;
      return new Call(HaloAgreement.VERB, field.type().toString(), channel, need, needs);
    }

    @Override
    protected long unseenBytes() {
      return bytes;
    }

    @Override
    protected @Nullable Void result() {
      // This throws if the field's arena was closed during the round. Any thread may get here.
      field.pin(true);
      field.unpin();
      for (int i = 0; i < incoming.size(); i++) {
        Message message = incoming.get(i);
        message.copy().run(unpacking, message.first(), 0);
      }
      if (trace != null) {
        trace.end(HaloAgreement.VERB, field.type(), -1, bytes);
      }
      return null;
    }

    @Override
    protected void release() {}

    @Override
    public String toString() {
      return Halo.this.toString();
    }
  }
}
