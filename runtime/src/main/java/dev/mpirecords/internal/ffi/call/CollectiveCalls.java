package dev.mpirecords.internal.ffi.call;

/**
 * MPI's collective functions. With {@code async}, each starts its async form and returns the
 * request.
 */
public final class CollectiveCalls {
  private static final CollectiveFunction BARRIER = CollectiveFunction.of("Barrier", "C");
  private static final CollectiveFunction BCAST = CollectiveFunction.of("Bcast", "pnDiC");
  private static final CollectiveFunction GATHER = CollectiveFunction.of("Gather", "pnDpnDiC");
  private static final CollectiveFunction SCATTER = CollectiveFunction.of("Scatter", "pnDpnDiC");
  private static final CollectiveFunction ALLGATHER = CollectiveFunction.of("Allgather", "pnDpnDC");
  private static final CollectiveFunction ALLTOALL = CollectiveFunction.of("Alltoall", "pnDpnDC");
  private static final CollectiveFunction NEIGHBOR_ALLGATHER =
      CollectiveFunction.of("Neighbor_allgather", "pnDpnDC");
  private static final CollectiveFunction NEIGHBOR_ALLTOALL =
      CollectiveFunction.of("Neighbor_alltoall", "pnDpnDC");
  private static final CollectiveFunction GATHERV = CollectiveFunction.of("Gatherv", "pnDpppDiC");
  private static final CollectiveFunction SCATTERV = CollectiveFunction.of("Scatterv", "pppDpnDiC");
  private static final CollectiveFunction ALLGATHERV =
      CollectiveFunction.of("Allgatherv", "pnDpppDC");
  private static final CollectiveFunction ALLTOALLV =
      CollectiveFunction.of("Alltoallv", "pppDpppDC");
  private static final CollectiveFunction NEIGHBOR_ALLGATHERV =
      CollectiveFunction.of("Neighbor_allgatherv", "pnDpppDC");
  private static final CollectiveFunction NEIGHBOR_ALLTOALLV =
      CollectiveFunction.of("Neighbor_alltoallv", "pppDpppDC");
  private static final CollectiveFunction ALLTOALLW =
      CollectiveFunction.of("Alltoallw", "ppppppppC");

  private CollectiveCalls() {}

  public static long barrier(long communicator, boolean async) {
    return BARRIER.call(async, communicator, 0, 0, 0, 0, 0, 0, 0, 0);
  }

  public static boolean hasLargeCounts() {
    return BCAST.blocking().large().exists();
  }

  public static boolean hasNeighborCollectives() {
    return NEIGHBOR_ALLTOALLV.asyncForm().exists();
  }

  /** Calls a function whose blocks are all alike. Each has its own line, to be inlined there. */
  public static long uniform(
      Movement movement, boolean wide, Operand s, Operand r, int root, long comm, boolean async) {
    return switch (movement) {
      case BROADCAST ->
          wide
              ? BCAST.large().call(async, r.address, r.count, r.datatype, root, comm, 0, 0, 0, 0)
              : BCAST.call(async, r.address, r.count, r.datatype, root, comm, 0, 0, 0, 0);
      case GATHER -> call(GATHER, wide, s, r, root, comm, async);
      case SCATTER -> call(SCATTER, wide, s, r, root, comm, async);
      case ALL_GATHER -> call(ALLGATHER, wide, s, r, comm, 0, async);
      case ALL_TO_ALL -> call(ALLTOALL, wide, s, r, comm, 0, async);
      case NEIGHBOR_ALL_GATHER -> call(NEIGHBOR_ALLGATHER, wide, s, r, comm, 0, async);
      case NEIGHBOR_ALL_TO_ALL -> call(NEIGHBOR_ALLTOALL, wide, s, r, comm, 0, async);
    };
  }

  private static long call(
      CollectiveFunction f, boolean wide, Operand s, Operand r, long x, long y, boolean async) {
    return (wide ? f.large() : f)
        .call(async, s.address, s.count, s.datatype, r.address, r.count, r.datatype, x, y, 0);
  }

  /** Calls a {@code v} function, which takes counts and offsets for each peer. */
  public static long counted(
      Movement movement, boolean wide, Operand s, Operand r, int root, long comm, boolean async) {
    return switch (movement) {
      case BROADCAST -> uniform(movement, wide, s, r, root, comm, async);
      case GATHER -> fromEach(GATHERV, wide, s, r, root, comm, async);
      case ALL_GATHER -> fromEach(ALLGATHERV, wide, s, r, comm, 0, async);
      case NEIGHBOR_ALL_GATHER -> fromEach(NEIGHBOR_ALLGATHERV, wide, s, r, comm, 0, async);
      case SCATTER -> toEach(SCATTERV, wide, s, r.address, r.count, r.datatype, root, comm, async);
      case ALL_TO_ALL -> eachToEach(ALLTOALLV, wide, s, r, comm, async);
      case NEIGHBOR_ALL_TO_ALL -> eachToEach(NEIGHBOR_ALLTOALLV, wide, s, r, comm, async);
    };
  }

  /** Calls the all-to-all that takes a datatype for each peer. */
  public static long typed(TypedOperand s, TypedOperand r, long comm, boolean async) {
    return ALLTOALLW.call(
        async,
        s.base,
        s.counts,
        s.displacements,
        s.datatypes,
        r.base,
        r.counts,
        r.displacements,
        r.datatypes,
        comm);
  }

  private static long fromEach(
      CollectiveFunction f, boolean wide, Operand s, Operand r, long x, long y, boolean async) {
    return (wide ? f.large() : f)
        .call(
            async,
            s.address,
            s.count,
            s.datatype,
            r.address,
            r.countsAddress,
            r.offsetsAddress,
            r.datatype,
            x,
            y);
  }

  private static long eachToEach(
      CollectiveFunction f, boolean wide, Operand s, Operand r, long comm, boolean async) {
    return toEach(
        f, wide, s, r.address, r.countsAddress, r.offsetsAddress, r.datatype, comm, async);
  }

  private static long toEach(
      CollectiveFunction f,
      boolean wide,
      Operand s,
      long v,
      long w,
      long x,
      long y,
      long z,
      boolean async) {
    return (wide ? f.large() : f)
        .call(async, s.address, s.countsAddress, s.offsetsAddress, s.datatype, v, w, x, y, z);
  }
}
