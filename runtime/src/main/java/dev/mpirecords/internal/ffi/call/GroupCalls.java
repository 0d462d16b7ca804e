package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.abi.Predefined;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Optional;

/** MPI's functions on groups, none of which outlives a call here. */
public final class GroupCalls {
  private static final NativeFunction GROUP = new NativeFunction("MPI_Comm_group", "Cp");
  private static final NativeFunction INCLUDE = new NativeFunction("MPI_Group_incl", "Gipp");
  private static final NativeFunction TRANSLATE =
      new NativeFunction("MPI_Group_translate_ranks", "GipGp");
  private static final NativeFunction FREE = new NativeFunction("MPI_Group_free", "p");
  private static final NativeFunction CREATE = new NativeFunction("MPI_Comm_create", "CGp");

  private GroupCalls() {}

  /** The ranks that members of one communicator have in another; negative where they have none. */
  public static int[] translate(long from, int[] ranks, long to) {
    if (ranks.length == 0) {
      return ranks;
    }
    try (OwnedHandle source = groupOf(from);
        OwnedHandle target = groupOf(to);
        Arena arena = Arena.ofConfined()) {
      MemorySegment translated = arena.allocate(ValueLayout.JAVA_INT, ranks.length);
      TRANSLATE.call(
          source.value(),
          ranks.length,
          arena.allocateFrom(ValueLayout.JAVA_INT, ranks).address(),
          target.value(),
          translated.address());
      return translated.toArray(ValueLayout.JAVA_INT);
    }
  }

  /** Makes a communicator of these ranks of the parent. */
  public static Optional<OwnedHandle> create(long parent, int[] ranks) {
    Scratch scratch = Scratch.get();
    if (ranks.length == 0) {
      CREATE.call(parent, Predefined.GROUP_EMPTY.handle(), scratch.address(0));
      return CommunicatorCalls.made(scratch);
    }
    try (OwnedHandle all = groupOf(parent);
        Arena arena = Arena.ofConfined()) {
      INCLUDE.call(
          all.value(),
          ranks.length,
          arena.allocateFrom(ValueLayout.JAVA_INT, ranks).address(),
          scratch.address(0));
      try (OwnedHandle members = OwnedHandle.made(HandleKind.GROUP, FREE)) {
        CREATE.call(parent, members.value(), scratch.address(0));
        return CommunicatorCalls.made(scratch);
      }
    }
  }

  private static OwnedHandle groupOf(long communicator) {
    Scratch scratch = Scratch.get();
    GROUP.call(communicator, scratch.address(0));
    return OwnedHandle.made(HandleKind.GROUP, FREE);
  }
}
