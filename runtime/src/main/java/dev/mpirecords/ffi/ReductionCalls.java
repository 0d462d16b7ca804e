package dev.mpirecords.ffi;

/** MPI's reductions. Each returns a request if {@code async}. */
public final class ReductionCalls {
  private static final CollectiveFunction REDUCE = CollectiveFunction.of("Reduce", "ppnhhih");
  private static final CollectiveFunction ALLREDUCE = CollectiveFunction.of("Allreduce", "ppnhhh");
  private static final CollectiveFunction SCAN = CollectiveFunction.of("Scan", "ppnhhh");
  private static final CollectiveFunction EXSCAN = CollectiveFunction.of("Exscan", "ppnhhh");
  private static final CollectiveFunction SCATTER_BLOCK =
      CollectiveFunction.of("Reduce_scatter_block", "ppnhhh");
  private static final CollectiveFunction SCATTER =
      CollectiveFunction.of("Reduce_scatter", "ppphhh");

  private ReductionCalls() {}

  /** MPICH crashes on a large {@code MPI_Reduce} in place at a root other than 0. */
  public static boolean canReduceInPlaceAt(int root) {
    return root == 0 || isOpenMpi();
  }

  /** MPICH aborts a large {@code MPI_Reduce_scatter} in place if a part overlaps its new place. */
  public static boolean canScatterCountsInPlace() {
    return isOpenMpi();
  }

  /**
   * Whether a reduce-scatter of equal parts works with an op that keeps rank order and a datatype
   * that ends in padding. For a power of two of ranks, MPICH's algorithm steps through the elements
   * by their true extent, and gives wrong results.
   */
  public static boolean canScatterPaddedInOrder(int ranks) {
    return Integer.bitCount(ranks) > 1 || isOpenMpi();
  }

  /** From four ranks up, Intel's {@code MPI_Reduce} misplaces the elements of a padded struct. */
  public static boolean canReducePadded(int ranks) {
    return ranks < 4 || !Library.loaded().version().contains("Intel(R) MPI");
  }

  /** Every other library derives from MPICH, and is taken to share its faults. */
  private static boolean isOpenMpi() {
    return Library.loaded().abi instanceof OpenMpiAbi;
  }

  public static long reduce(
      long send, long receive, int count, long type, long op, int root, long comm, boolean async) {
    return REDUCE.call(async, send, receive, count, type, op, root, comm);
  }

  public static long allReduce(
      long send, long receive, int count, long type, long op, long comm, boolean async) {
    return ALLREDUCE.call(async, send, receive, count, type, op, comm, 0);
  }

  public static long scan(
      long send, long receive, int count, long type, long op, long comm, boolean async) {
    return SCAN.call(async, send, receive, count, type, op, comm, 0);
  }

  public static long exclusiveScan(
      long send, long receive, int count, long type, long op, long comm, boolean async) {
    return EXSCAN.call(async, send, receive, count, type, op, comm, 0);
  }

  public static long reduceScatterBlock(
      long send, long receive, int count, long type, long op, long comm, boolean async) {
    return SCATTER_BLOCK.call(async, send, receive, count, type, op, comm, 0);
  }

  /** Takes the address of one int per rank, which must last as long as the request. */
  public static long reduceScatter(
      long send, long receive, long counts, long type, long op, long comm, boolean async) {
    return SCATTER.call(async, send, receive, counts, type, op, comm, 0);
  }

  /** MVAPICH 4 aborts on a count of 0 with an op that is not commutative. */
  public static boolean canReduceNothingInOrder() {
    return !Library.loaded().version().contains("MVAPICH");
  }
}
