package dev.mpirecords.internal.ffi.call;

/** MPI's reductions. */
public final class ReductionCalls {
  private static final CollectiveFunction REDUCE = CollectiveFunction.of("Reduce", "ppnDOiC");
  private static final CollectiveFunction ALLREDUCE = CollectiveFunction.of("Allreduce", "ppnDOC");
  private static final CollectiveFunction SCAN = CollectiveFunction.of("Scan", "ppnDOC");
  private static final CollectiveFunction EXSCAN = CollectiveFunction.of("Exscan", "ppnDOC");
  private static final CollectiveFunction SCATTER_BLOCK =
      CollectiveFunction.of("Reduce_scatter_block", "ppnDOC");
  private static final CollectiveFunction SCATTER =
      CollectiveFunction.of("Reduce_scatter", "pppDOC");
  private static final NativeFunction LOCAL = new NativeFunction("MPI_Reduce_local", "ppnDO");

  private ReductionCalls() {}

  /** Returns a request if {@code async}. The count of a reduce-scatter is what each rank gets. */
  public static long call(
      ReductionKind kind,
      long from,
      long to,
      int count,
      long type,
      long op,
      int root,
      long comm,
      boolean async) {
    return switch (kind) {
      case REDUCE -> REDUCE.call(async, from, to, count, type, op, root, comm, 0, 0);
      case ALL_REDUCE -> ALLREDUCE.call(async, from, to, count, type, op, comm, 0, 0, 0);
      case SCAN -> SCAN.call(async, from, to, count, type, op, comm, 0, 0, 0);
      case EXCLUSIVE_SCAN -> EXSCAN.call(async, from, to, count, type, op, comm, 0, 0, 0);
      case REDUCE_SCATTER -> SCATTER_BLOCK.call(async, from, to, count, type, op, comm, 0, 0, 0);
    };
  }

  /** Takes the address of one int per rank, which must last as long as the request. */
  public static long scatterCounted(
      long from, long to, long counts, long type, long op, long comm, boolean async) {
    return SCATTER.call(async, from, to, counts, type, op, comm, 0, 0, 0);
  }

  public static void reduceLocal(long from, long into, int count, long type, long op) {
    LOCAL.call(from, into, count, type, op);
  }
}
