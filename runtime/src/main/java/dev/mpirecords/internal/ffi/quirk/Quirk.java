package dev.mpirecords.internal.ffi.quirk;

import static dev.mpirecords.internal.ffi.abi.Vendor.INTEL;
import static dev.mpirecords.internal.ffi.abi.Vendor.MICROSOFT;
import static dev.mpirecords.internal.ffi.abi.Vendor.MPICH;
import static dev.mpirecords.internal.ffi.abi.Vendor.MVAPICH;
import static dev.mpirecords.internal.ffi.abi.Vendor.OPEN_MPI;
import static dev.mpirecords.internal.ffi.abi.Vendor.OTHER;

import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.abi.Vendor;
import java.util.Set;

/**
 * The faults of MPI libraries that the runtime works around. Unless its comment says otherwise, a
 * fault is avoided where it {@link #applies}: on every version from its vendors.
 */
@SuppressWarnings("ImmutableEnumChecker") // Set.of is immutable.
public enum Quirk {
  /** Tried by {@link Transport}. */
  MRECV_SKIPS_GAPS(
      Set.of(OPEN_MPI),
      "4.1 and 5.0 over OFI",
      "MPI_Mrecv leaves memory with gaps untouched, and reports success.",
      "buffersOverlaysAndSelectionsArrive"),
  /** Tried by {@link Transport}. */
  MRECV_FORGETS_SSEND(
      Set.of(OPEN_MPI),
      "4.1 over OFI",
      "MPI_Mrecv never lets the sender's MPI_Ssend return.",
      "valuesArriveHoweverTheyAreSent"),
  /** Tried by {@link Transport}. */
  ANY_SOURCE_IS_OVERTAKEN(
      Set.of(OPEN_MPI),
      "5.0 over libfabric 2.6",
      "A message goes to a receive that names its sender, past an earlier one from any rank.",
      "aReceiveFromAnyRankIsNotOvertakenByOneThatNamesTheSender"),
  /** Avoided on version 5 alone. It is a race, so it cannot be tried for. */
  ANY_SOURCE_HANGS(
      Set.of(MPICH),
      "5.0 over UCX's TCP transport",
      "A posted receive from any rank may never end.",
      "valueAndBufferReceivesMatchInPostingOrder"),
  /** A receive that probes first avoids it everywhere. */
  TRUNCATION_OVERRUNS(
      Set.of(OPEN_MPI),
      "4.1 and 5.0",
      "A message that is too long is written past the end of contiguous memory.",
      "aMessageTooLongForHeapMemoryTouchesNothingWithNoBackgroundThread"),
  /** Taken to come with {@link #MRECV_SKIPS_GAPS}. */
  TRUNCATING_GAPS_CRASHES(
      Set.of(OPEN_MPI),
      "over OFI",
      "A message that is too long for a datatype with gaps crashes the receiver.",
      "aMessageTooLongForHeapMemoryTouchesNothing"),
  /** Avoided everywhere. */
  TRUNCATION_IS_SILENT(
      Set.of(INTEL),
      "2021.17",
      "A receive of a message that is too long may report success.",
      "aMessageTooLongForHeapMemoryTouchesNothingWithNoBackgroundThread"),
  /** Shows in the handle that MPI writes back. */
  FAILED_REQUEST_IS_FREED(
      Set.of(OPEN_MPI),
      "4.1",
      "A persistent request that ends in an error is freed.",
      "aPersistentReceiveThatFailedCanBeStartedAgainAndClosed"),
  /** Avoided everywhere. */
  CONTEXT_KEEPS_MESSAGES(
      Set.of(MPICH),
      "4.0",
      "A freed communicator's unreceived messages go to the next new one.",
      "theDataOfARefusedAsyncCollectiveReachesNoLaterCall"),
  /** Avoided for the messages that have arrived by the end. */
  UNMATCHED_MESSAGE_FAILS_FINALIZE(
      Set.of(MPICH, MVAPICH),
      "MPICH 5.0",
      "An unmatched message fails MPI_Finalize or MPI_Comm_free, and the other ranks wait.",
      "aMessageThatNobodyReceivesIsDropped"),
  BYTES_SPLIT_MEMBERS(
      Set.of(MPICH, MVAPICH),
      "MPICH 4.0 and 5.0, MVAPICH 4.1",
      "Gather, scatter and all-to-all in place send fragments that end inside a member of a struct. The receiver reports truncation, or in an async form gets wrong data.",
      "largeFixedSizeRecordsReachTheRightRanks"),
  /** Avoided everywhere, since a buffer always has the C struct's extent. */
  UNLIKE_EXTENTS_FAIL(
      Set.of(MPICH, MVAPICH),
      "MPICH 4.0 and 5.0, MVAPICH 4.1",
      "MPI_Allgatherv fails if the ranks' receiving datatypes differ in extent.",
      "aCRankTakesPartInEveryCollectiveAsRootAndAsAnotherRank"),
  ASYNC_IN_PLACE_RACES(
      Set.of(OPEN_MPI),
      "4.1 and 5.0",
      "MPI_Ialltoallv in place overwrites data that it is sending, if some block is empty.",
      "allToAllWithCountsInPlaceTransposesTheBlocks"),
  EMPTY_ASYNC_HANGS(
      Set.of(OPEN_MPI),
      "5.0 with UCC",
      "An async collective never ends if its equal blocks hold no predefined elements.",
      "asyncCollectivesOfEmptyBlocksEnd"),
  /** Avoided everywhere. */
  LONE_OFFSET_IS_IGNORED(
      Set.of(MPICH),
      "4.0",
      "On one rank, MPI_Allgatherv takes the offset to be 0.",
      "allGatherWithCountsGivesEveryRankEveryBlock"),
  LONE_IN_PLACE_CRASHES(
      Set.of(MICROSOFT),
      "10.1",
      "On one rank, MPI_Scatter in place crashes.",
      "scatterInPlaceLeavesTheRootUnchanged"),
  /** Avoided wherever {@link NeighborMessages} stand in, which need no edges of MPI's. */
  DEGREE_IS_LIMITED(
      Set.of(MICROSOFT),
      "10.1",
      "A graph is refused if a rank has more edges one way than the communicator has ranks.",
      "everyEdgeOfAGraphCarriesItsOwnBlock"),
  /** Shows in the library's symbols, and is made up for by {@link NeighborMessages}. */
  NO_NEIGHBOR_COLLECTIVES(
      Set.of(MICROSOFT),
      "10.1",
      "There are grids and graphs, but no neighbour collectives.",
      "messagesStandInForTheNeighborCollectivesOfALibraryThatHasNone"),
  /** Tried by {@link EdgeOrder}. */
  NEIGHBOR_BLOCKS_ARE_SWAPPED(
      Set.of(OPEN_MPI, MPICH),
      "several releases",
      "A neighbour all-to-all misplaces the blocks of a rank that is a neighbour twice.",
      "neighborsGetTheirBlocksFromTheOppositeSide"),
  /** Tried by {@link GraphEdgeOrder}. */
  DOUBLED_EDGES_ARE_REVERSED(
      Set.of(MPICH, MVAPICH),
      "MPICH 4.0, MVAPICH 4.1",
      "On a graph, a neighbour all-to-all reverses the blocks of several edges from one rank.",
      "everyEdgeOfAGraphCarriesItsOwnBlock"),
  /** Avoided everywhere. */
  UNUSED_SIDE_IS_CHECKED(
      Set.of(OPEN_MPI),
      "4.1",
      "MPI_Neighbor_alltoall fails if its two sides differ in size, even if one has no neighbours.",
      "everyEdgeOfAGraphCarriesItsOwnBlock"),
  /** Avoided everywhere. */
  EQUAL_ADDRESSES_MEAN_IN_PLACE(
      Set.of(OPEN_MPI),
      "4.1",
      "MPI_Ialltoallw takes one address on both sides for MPI_IN_PLACE.",
      "overlaysOfOneBufferAreSentAndReceivedInOneCall"),
  /** Tried by {@link NativeOps}. */
  UNSIGNED_IS_COMPARED_AS_SIGNED(
      Set.of(MPICH),
      "4.0",
      "MPI_MIN and MPI_MAX compare unsigned integers as signed.",
      "unsignedIntegersAndCharsAreComparedAsUnsigned"),
  VECTOR_SUMS_SATURATE(
      Set.of(OPEN_MPI),
      "builds with op/avx",
      "Sums of 8 and 16 bits saturate on some processors.",
      "allRanksGiveMpiTheSameOp"),
  /** Allowed for everywhere, since results must not depend on the library. */
  USER_OP_CHANGES_ALGORITHM(
      Set.of(MPICH, OPEN_MPI),
      "MPICH 4.0, Open MPI 5.0 with UCC",
      "A rank with a user's op cannot meet one with the predefined op.",
      "cRanksTakePartInEveryBufferFormSmallAndLarge"),
  REDUCE_IN_PLACE_CRASHES(
      Set.of(MPICH, MVAPICH, INTEL, MICROSOFT, OTHER),
      "MPICH 4.0",
      "A large MPI_Reduce in place crashes at a root other than 0.",
      "theAlgorithmsForLargeBuffersGiveTheSameResults"),
  SCATTER_IN_PLACE_ABORTS(
      Set.of(MPICH, MVAPICH, INTEL, MICROSOFT, OTHER),
      "MPICH 4.0",
      "A large MPI_Reduce_scatter in place aborts if a part overlaps its new place.",
      "theAlgorithmsForLargeBuffersGiveTheSameResults"),
  ORDERED_SCATTER_SKIPS_PADDING(
      Set.of(MPICH, MVAPICH, INTEL, MICROSOFT, OTHER),
      "MPICH 4.0",
      "On a power of two of ranks, a reduce-scatter of equal parts by an op that keeps rank order steps through the elements by their true extent.",
      "equalCountsKeepRankOrderOnAPaddedType"),
  REDUCE_MISPLACES_PADDED(
      Set.of(INTEL),
      "2021.17",
      "From four ranks up, MPI_Reduce misplaces the elements of a padded struct.",
      "everyBufferFormCombinesWithEveryKindOfOp"),
  EMPTY_ORDERED_REDUCTION_ABORTS(
      Set.of(MVAPICH),
      "4.1",
      "A count of 0 aborts with an op that is not commutative.",
      "emptyBuffersReduceToNothing"),
  /** Shows in the datatype's bounds. */
  BACKWARD_STRIDE_IS_IGNORED(
      Set.of(OPEN_MPI),
      "4.1",
      "A stride of -1 byte is taken for the default stride.",
      "aStrideOfOneByteBackwardsGoesBackwards"),
  /** Avoided everywhere. */
  EMPTY_MEMBER_WIDENS_STRUCT(
      Set.of(OPEN_MPI),
      "4.1",
      "An empty member widens a struct's extent, but the struct repeats without that gap.",
      "overlaysMoveExactlyTheBytesOfTheirTypeMaps"),
  /** Avoided everywhere. */
  OVERLAP_LOOKS_CONTIGUOUS(
      Set.of(INTEL),
      "2021.17",
      "Some blocks that overlap are sent as if they were contiguous.",
      "blocksThatOverlapAreEachSent"),
  EMPTY_BLOCK_BREAKS_STRUCT(
      Set.of(MICROSOFT),
      "10.1",
      "A struct cannot be sent if it holds an indexed datatype with a block of length 0.",
      "overlaysMoveExactlyTheBytesOfTheirTypeMaps"),
  /** Refused, by {@code SizeLimit}. */
  SIZES_WRAP_AROUND(
      Set.of(MICROSOFT),
      "10.1",
      "The sizes of datatypes and messages have 32 bits, and overflow in silence.",
      "whatTheLibraryCannotCountIsRefused"),
  DARRAY_COVERS_OTHER_ELEMENTS(
      Set.of(INTEL),
      "2021.17",
      "A distributed array in Fortran order can cover the wrong elements.",
      "aDistributedArrayDecodesAndCoversItsShare"),
  /** Avoided everywhere, by {@link FileAlias}. */
  COLON_NAMES_A_DRIVER(
      Set.of(MPICH, INTEL),
      "MPICH 4.0, Intel MPI 2021.17",
      "What comes before a colon in a path is taken for the name of a file system.",
      "awkwardPathsWork"),
  /** Avoided everywhere, by {@link FileAlias}. */
  LONG_PATH_ABORTS(
      Set.of(OPEN_MPI), "4.1", "Opening a path of 245 bytes aborts.", "awkwardPathsWork"),
  /** Avoided everywhere, since every count is checked. */
  FULL_DISK_IS_SILENT(
      Set.of(OPEN_MPI),
      "4.1",
      "A write to a full disk reports success, with a short count.",
      "aFullDiskFailsOnEveryRankAndLeavesTheOldFile"),
  /** Avoided everywhere. */
  WINDOW_BOUNDS_ARE_UNCHECKED(
      Set.of(OPEN_MPI, MPICH, MVAPICH, INTEL, MICROSOFT, OTHER),
      "most releases",
      "A put past the end of a rank's part overwrites the next rank's.",
      "aPlaceOutsideTheWindowIsRefusedAndNothingIsWritten"),
  /** Avoided everywhere, since a window on one machine is a shared one. */
  COMPARE_AND_SWAP_CRASHES(
      Set.of(OPEN_MPI),
      "4.1 on shared memory",
      "On a window from MPI_Win_allocate, an 8-byte compare-and-swap crashes.",
      "anEightByteCompareAndSwapHasOneWinnerForEachValue"),
  /** A shared window avoids it. Between machines, version 4 is refused where it could happen. */
  SPLIT_WINDOWS_COLLIDE(
      Set.of(OPEN_MPI),
      "4.1",
      "Windows that MPI_Win_allocate makes at once on split communicators fail or share memory.",
      "windowsMadeAtOnceOnSplitCommunicatorsAreApart"),
  /** A shared window avoids it. Between machines, it is reported. */
  NO_WINDOW_OVER_TCP(
      Set.of(OPEN_MPI),
      "4.1",
      "Over TCP alone, MPI_Win_allocate fails at MPI_THREAD_MULTIPLE.",
      "windowsAgreeWithTheirModelOnTwoHostsOfTwoRanks"),
  /** Avoided everywhere. */
  ODD_WINDOWS_ARE_MISPLACED(
      Set.of(MPICH),
      "4.0",
      "Windows of 8, 24 or 40 bytes give wrong data. A base may be unaligned, and not zeroed.",
      "smallWindowsAreAlignedZeroedAndApart"),
  /** Avoided everywhere. */
  STRUCT_ACCUMULATE_CRASHES(
      Set.of(MPICH, MVAPICH, INTEL, MICROSOFT, OTHER),
      "MPICH 4.0 and its relatives",
      "MPI_Accumulate of a struct datatype crashes.",
      "randomCallsOnEveryKindOfElementAgreeWithASequentialModel"),
  /** Between machines, every library is taken to have it. */
  TARGET_MUST_POLL(
      Set.of(MPICH, MVAPICH, INTEL, MICROSOFT, OTHER),
      "MPICH 4.0, and its relatives for some calls",
      "An access to a window does not complete while its target is outside MPI.",
      "aTargetThatIsOutsideMpiStallsNobody"),
  /** Avoided everywhere. */
  WINDOW_OUTGROWS_SHARED_MEMORY(
      Set.of(OPEN_MPI, MPICH, MVAPICH, INTEL, MICROSOFT, OTHER),
      "every release",
      "With too little room in /dev/shm, making a window hangs, or touching it ends the process.",
      "aWindowThatTheMachineCannotHoldFailsOnEveryRank"),
  /** Avoided everywhere. */
  MAKING_WINDOWS_RACES(
      Set.of(OPEN_MPI),
      "5.0 with UCX",
      "Two threads that make windows at the same time crash the process.",
      "finishFreesTheWindowsThatAreLeftAndNoWaitHoldsACarrier"),
  /** Avoided between machines. */
  NETWORK_ATOMICS_ARE_WRONG(
      Set.of(OPEN_MPI),
      "4.1 over UCX, and 5.0 over TCP",
      "Atomic calls on bytes (4.1), and some ops on longs (5.0), give wrong values and report success.",
      "windowsAgreeWithTheirModelOnTwoHostsOfTwoRanks"),
  /** A lock avoids it on one rank. On more, any thread may serve another rank, so it is refused. */
  OWN_ATOMICS_RACE(
      Set.of(MICROSOFT),
      "10.1",
      "An atomic access to a rank's own part is not atomic while another thread is inside MPI.",
      "anEightByteCompareAndSwapHasOneWinnerForEachValue"),
  LONE_WINDOW_IS_SHARED(
      Set.of(INTEL),
      "2021.17",
      "Even the window of a rank that is alone on its machine takes room in /dev/shm.",
      "aWindowThatTheMachineCannotHoldFailsOnEveryRank"),
  /** Avoided on the standard ABI. */
  ERROR_TEXT_NAMES_ANOTHER_CLASS(
      Set.of(MPICH),
      "5.0",
      "In the standard ABI, an error's text starts with the class of that number in MPICH's own.",
      "anErrorCodeBecomesAnExceptionThatNamesItsClassAndNoOther");

  /** Whose libraries have it, or share the code of one that does. */
  private final Set<Vendor> vendors;

  /** Where it has been seen. */
  private final String versions;

  private final String symptom;

  /** The integration test that covers the workaround. */
  public final String test;

  Quirk(Set<Vendor> vendors, String versions, String symptom, String test) {
    this.vendors = vendors;
    this.versions = versions;
    this.symptom = symptom;
    this.test = test;
  }

  public boolean applies() {
    return vendors.contains(Library.loaded().vendor());
  }

  @Override
  public String toString() {
    return name() + " (seen in " + versions + "): " + symptom;
  }
}
