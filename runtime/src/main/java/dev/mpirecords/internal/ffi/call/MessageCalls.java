package dev.mpirecords.internal.ffi.call;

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

  public static void send(
      long address, long count, long datatype, int destination, int tag, long communicator) {
    SEND.callCounted(
        address, count, datatype, Envelope.nativeRank(destination), tag, communicator, 0);
  }

  public static void sendSynchronous(
      long address, long count, long datatype, int destination, int tag, long communicator) {
    SSEND.callCounted(
        address, count, datatype, Envelope.nativeRank(destination), tag, communicator, 0);
  }

  /** Returns a request. */
  public static long startSend(
      long address,
      long count,
      long datatype,
      int destination,
      int tag,
      long communicator,
      boolean synchronous) {
    return request(
        synchronous ? ISSEND : ISEND, address, count, datatype, destination, tag, communicator);
  }

  /** Takes no wildcards. */
  public static void receive(
      long address, long count, long datatype, int source, int tag, long communicator) {
    RECV.callCounted(
        address, count, datatype, source, tag, communicator, Sentinel.STATUS_IGNORE.address());
  }

  /** Returns a request. */
  public static long startReceive(
      long address, long count, long datatype, int source, int tag, long communicator) {
    return request(IRECV, address, count, datatype, source, tag, communicator);
  }

  /** Returns a persistent request, for {@link RequestCalls#start}. */
  public static OwnedHandle prepare(
      boolean send, long address, long count, long datatype, int peer, int tag, long communicator) {
    return RequestCalls.own(
        request(send ? SEND_INIT : RECV_INIT, address, count, datatype, peer, tag, communicator));
  }

  private static long request(
      NativeFunction function,
      long address,
      long count,
      long datatype,
      int peer,
      int tag,
      long communicator) {
    Scratch scratch = Scratch.get();
    function.callCounted(
        address,
        count,
        datatype,
        Envelope.nativeRank(peer),
        Envelope.nativeTag(tag),
        communicator,
        scratch.address(1));
    return scratch.getHandle(HandleKind.REQUEST, 1);
  }

  public static void receiveMatched(long address, long count, long datatype, long message) {
    MRECV.callCounted(
        address,
        count,
        datatype,
        Scratch.get().holding(HandleKind.MESSAGE, 2, message),
        Sentinel.STATUS_IGNORE.address(),
        0,
        0);
  }

  /** Returns a request. */
  public static long startReceiveMatched(long address, long count, long datatype, long message) {
    Scratch scratch = Scratch.get();
    IMRECV.callCounted(
        address,
        count,
        datatype,
        scratch.holding(HandleKind.MESSAGE, 2, message),
        scratch.address(3),
        0,
        0);
    return scratch.getHandle(HandleKind.REQUEST, 3);
  }

  public static void probe(int source, int tag, long communicator, Envelope found) {
    Scratch scratch = Scratch.get();
    PROBE.call(
        Envelope.nativeRank(source), Envelope.nativeTag(tag), communicator, scratch.status());
    readStatus(scratch, found);
  }

  public static boolean tryProbe(int source, int tag, long communicator, Envelope found) {
    Scratch scratch = Scratch.get();
    IPROBE.call(
        Envelope.nativeRank(source),
        Envelope.nativeTag(tag),
        communicator,
        scratch.address(0),
        scratch.status());
    if (scratch.getInt(0) == 0) {
      return false;
    }
    readStatus(scratch, found);
    return true;
  }

  public static void match(int source, int tag, long communicator, Envelope found) {
    Scratch scratch = Scratch.get();
    MPROBE.call(
        Envelope.nativeRank(source),
        Envelope.nativeTag(tag),
        communicator,
        scratch.address(1),
        scratch.status());
    found.message = scratch.getHandle(HandleKind.MESSAGE, 1);
    readStatus(scratch, found);
  }

  public static boolean tryMatch(int source, int tag, long communicator, Envelope found) {
    Scratch scratch = Scratch.get();
    IMPROBE.call(
        Envelope.nativeRank(source),
        Envelope.nativeTag(tag),
        communicator,
        scratch.address(0),
        scratch.address(1),
        scratch.status());
    if (scratch.getInt(0) == 0) {
      return false;
    }
    found.message = scratch.getHandle(HandleKind.MESSAGE, 1);
    readStatus(scratch, found);
    return true;
  }

  static void readStatus(Scratch scratch, Envelope found) {
    found.source = scratch.statusSource();
    found.tag = scratch.statusTag();
    GET_COUNT.call(scratch.status(), Predefined.BYTE.handle(), scratch.address(0));
    found.bytes = scratch.getInt(0);
    if (found.bytes < 0) {
      // MPI_UNDEFINED: the size does not fit an int.
      GET_ELEMENTS.call(scratch.status(), Predefined.BYTE.handle(), scratch.address(0));
      found.bytes = scratch.getLong(0);
    }
  }
}
