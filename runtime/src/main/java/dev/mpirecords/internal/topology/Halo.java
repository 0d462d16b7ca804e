package dev.mpirecords.internal.topology;

import dev.mpirecords.PersistentRequest;
import dev.mpirecords.Request;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.datatype.model.Copier;
import dev.mpirecords.internal.datatype.model.Footprint;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.Elements;
import dev.mpirecords.internal.ffi.call.MessageCalls;
import dev.mpirecords.internal.ffi.call.RequestCalls;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.internal.request.Operation;
import dev.mpirecords.internal.request.Repeatable;
import dev.mpirecords.internal.session.CommunicatorState;
import dev.mpirecords.internal.trace.Trace;
import dev.mpirecords.type.MpiBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The exchange of a field's ghost cells. All that goes to one peer is packed into one message of
 * plain bytes, so heap and native fields take the same path, and MPI never sees the field.
 */
public final class Halo extends Repeatable<@Nullable Void> {
  /** Cells of the field, and their place in staging memory. */
  private record Parcel(int peer, Footprint cells, long at, Elements message) {}

  private final CommunicatorState channel;
  private final int tag;
  private final Buffer<?> field;
  private final Staging staging;
  private final Copier packer;
  private final Copier unpacker;
  private final List<Parcel> outgoing = new ArrayList<>();
  private final List<Parcel> incoming = new ArrayList<>();

  /** What wraps around to this rank itself, where it is read and where it is written. */
  private final @Nullable Parcel ownCells;

  private final @Nullable Footprint ownGhosts;

  private final long[] requests;
  private int started;
  private int finished;
  private long bytes;

  private Halo(CommunicatorState channel, int tag, Buffer<?> field, HaloPlan plan) {
    super(channel, "halo of a " + field);
    this.channel = channel;
    this.tag = tag;
    this.field = field;
    int me = channel.rank();
    ownGhosts = plan.received.remove(me);
    staging = Staging.acquire(size(plan.sent) + size(plan.received));
    packer = new Copier(field, staging.memory(), true);
    unpacker = new Copier(field, staging.memory(), false);
    Footprint own = plan.sent.remove(me);
    plan.sent.forEach((peer, cells) -> outgoing.add(parcel(peer, cells)));
    plan.received.forEach((peer, cells) -> incoming.add(parcel(peer, cells)));
    ownCells = own == null ? null : parcel(me, own);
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
      HaloChannel channel = communicator.part(HaloChannel.class, HaloChannel::new);
      Buffer<?> buffer = Buffer.of(field);
      return new Halo(
          channel.communicator(),
          channel.nextTag(),
          buffer,
          new HaloPlan(grid, communicator.rank(), lengths, width, buffer.type().extent()));
    } finally {
      communicator.exit();
    }
  }

  private static long size(Map<Integer, Footprint> byPeer) {
    return byPeer.values().stream().mapToLong(Footprint::size).sum();
  }

  private Parcel parcel(int peer, Footprint cells) {
    long at = bytes;
    bytes += cells.size();
    return new Parcel(
        peer,
        cells,
        at,
        new Elements().set(staging.address() + at, cells.size(), Predefined.BYTE.handle()));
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
        Parcel parcel = incoming.get(i);
        track(MessageCalls.startReceive(parcel.message(), parcel.peer(), tag, channel.handle()));
      }
      for (int i = 0; i < outgoing.size(); i++) {
        Parcel parcel = outgoing.get(i);
        parcel.cells().move(packer, 0, parcel.at());
        track(
            MessageCalls.startSend(parcel.message(), parcel.peer(), tag, channel.handle(), false));
      }
      if (ownCells != null && ownGhosts != null) {
        ownCells.cells().move(packer, 0, ownCells.at());
        ownGhosts.move(unpacker, 0, ownCells.at());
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
    protected long unseenBytes() {
      return bytes;
    }

    @Override
    protected @Nullable Void result() {
      for (int i = 0; i < incoming.size(); i++) {
        Parcel parcel = incoming.get(i);
        parcel.cells().move(unpacker, 0, parcel.at());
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
