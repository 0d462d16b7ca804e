package dev.mpirecords.it.datatype;

import dev.mpirecords.datatype.ArrayOrder;
import dev.mpirecords.datatype.DatatypeTree;
import dev.mpirecords.it.support.NativeCompiler;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The functions of foreign_types.c. */
@SuppressWarnings("restricted")
final class ForeignTypes {
  private static final int MOST = 8;
  private static final List<Long> NONE = List.of();

  private final SymbolLookup symbols;
  private final Map<String, MethodHandle> linked = new HashMap<>();

  ForeignTypes(Path library) {
    symbols = SymbolLookup.libraryLookup(library, Arena.global());
  }

  static Path compile() {
    return NativeCompiler.sharedLibrary(
        NativeCompiler.resource(ForeignTypes.class, "foreign_types.c"));
  }

  long call(String function, long... arguments) {
    MemoryLayout[] longs =
        Collections.nCopies(arguments.length, ValueLayout.JAVA_LONG).toArray(MemoryLayout[]::new);
    MethodHandle handle =
        linked.computeIfAbsent(
            function,
            _ ->
                Linker.nativeLinker()
                    .downcallHandle(
                        symbols.findOrThrow(function),
                        FunctionDescriptor.of(ValueLayout.JAVA_LONG, longs)));
    try {
      return (long) handle.invokeWithArguments(Arrays.stream(arguments).boxed().toList());
    } catch (Throwable failure) {
      throw new AssertionError(failure);
    }
  }

  long predefined(String name) {
    try (Arena arena = Arena.ofConfined()) {
      return call("predefined", arena.allocateFrom(name).address());
    }
  }

  boolean hasLargeConstructors() {
    return call("has_large_constructors") != 0;
  }

  /** What {@code MPI_Pack} makes of the memory, with displacement 0 at {@code origin}. */
  byte[] pack(MemorySegment memory, long origin, long count, long handle, int room) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment packed = arena.allocate(room + 1L);
      long bytes = call("pack", memory.address() + origin, count, handle, packed.address(), room);
      return packed.asSlice(0, bytes).toArray(ValueLayout.JAVA_BYTE);
    }
  }

  private record Call(int kind, long x, long y, long z, List<Long> a, List<Long> b, List<Long> c) {
    Call(int kind, long x, long y, long z) {
      this(kind, x, y, z, NONE, NONE, NONE);
    }

    Call(int kind, long blockLength, List<Long> lengths, List<Long> displacements) {
      this(kind, displacements.size(), blockLength, 0, lengths, displacements, NONE);
    }
  }

  /** Builds a tree in C, and frees its inner datatypes. The caller must release a derived one. */
  long build(DatatypeTree tree, boolean large) {
    if (tree instanceof DatatypeTree.Named named) {
      return predefined(named.name());
    }
    List<DatatypeTree> children = RandomTrees.children(tree);
    List<Long> parts = new ArrayList<>();
    children.forEach(child -> parts.add(build(child, large)));
    Call call = callOf(tree);
    try (Arena arena = Arena.ofConfined()) {
      return call(
          large ? "construct_large" : "construct",
          call.kind,
          call.x,
          call.y,
          call.z,
          array(arena, call.a),
          array(arena, call.b),
          array(arena, call.c),
          array(arena, parts));
    } finally {
      for (int i = 0; i < parts.size(); i++) {
        release(children.get(i), parts.get(i));
      }
    }
  }

  void release(DatatypeTree tree, long handle) {
    if (!(tree instanceof DatatypeTree.Named)) {
      call("release", handle);
    }
  }

  private static long array(Arena arena, List<Long> values) {
    long[] all = Arrays.copyOf(RandomTrees.longs(values), MOST);
    return arena.allocateFrom(ValueLayout.JAVA_LONG, all).address();
  }

  private static Call callOf(DatatypeTree tree) {
    return switch (tree) {
      case DatatypeTree.Dup _ -> new Call(0, 0, 0, 0);
      case DatatypeTree.Contiguous t -> new Call(1, t.count(), 0, 0);
      case DatatypeTree.Vector t -> new Call(2, t.count(), t.blockLength(), t.stride());
      case DatatypeTree.Hvector t -> new Call(3, t.count(), t.blockLength(), t.stride());
      case DatatypeTree.Indexed t -> new Call(4, 0, t.blockLengths(), t.displacements());
      case DatatypeTree.Hindexed t -> new Call(5, 0, t.blockLengths(), t.displacements());
      case DatatypeTree.IndexedBlock t -> new Call(6, t.blockLength(), NONE, t.displacements());
      case DatatypeTree.HindexedBlock t -> new Call(7, t.blockLength(), NONE, t.displacements());
      case DatatypeTree.Struct t ->
          new Call(8, 0, RandomTrees.lengths(t), RandomTrees.displacements(t));
      case DatatypeTree.Subarray t ->
          new Call(
              9,
              t.sizes().size(),
              t.order() == ArrayOrder.FORTRAN ? 1 : 0,
              0,
              t.sizes(),
              t.subsizes(),
              t.starts());
      case DatatypeTree.Resized t -> new Call(10, t.lowerBound(), t.extent(), 0);
      case DatatypeTree.Named _, DatatypeTree.Darray _ -> throw new AssertionError(tree);
    };
  }
}
