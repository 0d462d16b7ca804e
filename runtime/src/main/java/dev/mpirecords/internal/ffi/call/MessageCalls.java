package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.error.MpiCallException;
import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.abi.Sentinel;

/** MPI's point-to-point functions. Ranks and tags use {@link Envelope}'s wildcards. */
public final class MessageCalls {
  private static final NativeFunction SEND = new NativeFunction("MPI_Send", "pnDiiC");
  private static final NativeFunction SSEND = new NativeFunction("MPI_Ssend", "pnDiiC");
  private static final NativeFunction ISEND = new NativeFunction("MPI_Isend", "pnDiiCp");
  private static final NativeFunction ISSEND = new NativeFunction("MPI_Issend", "pnDiiCp");
  private static final NativeFunction RECV = new NativeFunction("MPI_Recv", "pnDiiCp");
  private static final NativeFunction IRECV = new NativeFunction("MPI_Irecv", "pnDiiCp");
  private static final NativeFunction SEND_INIT = new NativeFunction("MPI_Send_init", "pnDiiCp");
  private static final NativeFunction RECV_INIT = new NativeFunction("MPI_Recv_init", "pnDiiCp");
  private static final NativeFunction MRECV = new NativeFunction("MPI_Mrecv", "pnDpp");
  private static final NativeFunction IMRECV = new NativeFunction("MPI_Imrecv", "pnDpp");
  private static final NativeFunction PROBE = new NativeFunction("MPI_Probe", "iiCp");
  private static final NativeFunction IPROBE = new NativeFunction("MPI_Iprobe", "iiCpp");
  private static final NativeFunction MPROBE = new NativeFunction("MPI_Mprobe", "iiCpp");
  private static final NativeFunction IMPROBE = new NativeFunction("MPI_Improbe", "iiCppp");
  private static final NativeFunction GET_COUNT = new NativeFunction("MPI_Get_count", "pDp");
  private static final NativeFunction GET_ELEMENTS =
      new NativeFunction("MPI_Get_elements_x", "pDp");

  // Arguments use slots from 2 up, since making a datatype for a large count overwrites 0 and 1.

  private MessageCalls() {}

  public static void send(Elements data, int peer, int tag, long comm, boolean synchronous) {
    if (synchronous) {
      SSEND.callCounted(data, Envelope.nativeRank(peer), tag, comm, 0);
    } else {
      SEND.callCounted(data, Envelope.nativeRank(peer), tag, comm, 0);
    }
  }

  /** Returns a request. */
  public static long startSend(Elements data, int peer, int tag, long comm, boolean synchronous) {
    return request(synchronous ? ISSEND : ISEND, data, peer, tag, comm);
  }

  /** Takes no wildcards. */
  public static void receive(Elements data, int peer, int tag, long comm) {
    RECV.callCounted(data, peer, tag, comm, Sentinel.STATUS_IGNORE.address());
  }

  /** Says in {@code found} what arrived. If that was too long, it says only from where. */
  public static void receive(Elements data, int peer, int tag, long comm, Envelope found) {
    Scratch scratch = Scratch.get();
    // A library that fails need not fill the status.
    scratch.setStatus(peer, tag);
    try {
      RECV.callCounted(
          data, Envelope.nativeRank(peer), Envelope.nativeTag(tag), comm, scratch.status());
    } catch (MpiCallException e) {
      found.source = scratch.statusSource();
      found.tag = scratch.statusTag();
      throw e;
    }
    readStatus(scratch, found);
  }

  /** Returns a request. */
  public static long startReceive(Elements data, int peer, int tag, long comm) {
    return request(IRECV, data, peer, tag, comm);
  }

  /** Returns a persistent request, for {@link RequestCalls#start}. */
  public static OwnedHandle prepare(boolean send, Elements data, int peer, int tag, long comm) {
    return RequestCalls.own(request(send ? SEND_INIT : RECV_INIT, data, peer, tag, comm));
  }

  private static long request(NativeFunction start, Elements data, int peer, int tag, long comm) {
    Scratch scratch = Scratch.get();
    int rank = Envelope.nativeRank(peer);
    start.callCounted(data, rank, Envelope.nativeTag(tag), comm, scratch.address(1));
    return scratch.getHandle(HandleKind.REQUEST, 1);
  }

  public static void receiveMatched(Elements data, long message) {
    long handle = Scratch.get().holding(HandleKind.MESSAGE, 2, message);
    MRECV.callCounted(data, handle, Sentinel.STATUS_IGNORE.address(), 0, 0);
  }

  /** Returns a request. */
  public static long startReceiveMatched(Elements data, long message) {
    Scratch scratch = Scratch.get();
    long handle = scratch.holding(HandleKind.MESSAGE, 2, message);
    IMRECV.callCounted(data, handle, scratch.address(3), 0, 0);
    return scratch.getHandle(HandleKind.REQUEST, 3);
  }

  public static void probe(int peer, int tag, long comm, Envelope found) {
    Scratch scratch = Scratch.get();
    PROBE.call(Envelope.nativeRank(peer), Envelope.nativeTag(tag), comm, scratch.status(), 0);
    readStatus(scratch, found);
  }

  public static boolean tryProbe(int peer, int tag, long comm, Envelope found) {
    Scratch scratch = Scratch.get();
    int rank = Envelope.nativeRank(peer);
    IPROBE.call(rank, Envelope.nativeTag(tag), comm, scratch.address(0), scratch.status());
    if (scratch.getInt(0) == 0) {
      return false;
    }
    readStatus(scratch, found);
    return true;
  }

  public static void match(int peer, int tag, long comm, Envelope found) {
    Scratch scratch = Scratch.get();
    int rank = Envelope.nativeRank(peer);
    MPROBE.call(rank, Envelope.nativeTag(tag), comm, scratch.address(1), scratch.status());
    readMatch(scratch, found);
  }

  public static boolean tryMatch(int peer, int tag, long comm, Envelope found) {
    Scratch scratch = Scratch.get();
    int rank = Envelope.nativeRank(peer);
    long flag = scratch.address(0);
    IMPROBE.call(rank, Envelope.nativeTag(tag), comm, flag, scratch.address(1), scratch.status());
    if (scratch.getInt(0) == 0) {
      return false;
    }
    readMatch(scratch, found);
    return true;
  }

  private static void readMatch(Scratch scratch, Envelope found) {
    found.message = scratch.getHandle(HandleKind.MESSAGE, 1);
    readStatus(scratch, found);
  }

  /** The bytes that the status reports, or a negative number if they do not fit an int. */
  static int byteCount(Scratch scratch) {
    GET_COUNT.call(scratch.status(), Predefined.BYTE.handle(), scratch.address(0));
    return scratch.getInt(0);
  }

  static void readStatus(Scratch scratch, Envelope found) {
    found.source = scratch.statusSource();
    found.tag = scratch.statusTag();
    found.bytes = byteCount(scratch);
    if (found.bytes < 0) {
      // MPI_UNDEFINED: the size does not fit an int.
      GET_ELEMENTS.call(scratch.status(), Predefined.BYTE.handle(), scratch.address(0));
      found.bytes = scratch.getLong(0);
    }
  }
}
