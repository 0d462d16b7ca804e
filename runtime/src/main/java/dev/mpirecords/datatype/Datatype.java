package dev.mpirecords.datatype;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.check.Checks;
import dev.mpirecords.internal.check.OverlayCheck;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.codec.Codec;
import dev.mpirecords.internal.codec.FieldSelection;
import dev.mpirecords.internal.datatype.ConstructorArguments;
import dev.mpirecords.internal.datatype.DatatypeCache;
import dev.mpirecords.internal.datatype.DatatypeDecoder;
import dev.mpirecords.internal.datatype.DerivedType;
import dev.mpirecords.internal.datatype.NativeType;
import dev.mpirecords.internal.datatype.Placement;
import dev.mpirecords.internal.datatype.model.Blueprint;
import dev.mpirecords.internal.datatype.model.Structures;
import dev.mpirecords.internal.datatype.signature.Differences;
import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.ffi.call.TypeCalls;
import dev.mpirecords.internal.ffi.call.TypeQueries;
import dev.mpirecords.internal.session.Gate;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Selection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * A committed MPI datatype (MPI 5.0, chapter 5). Start from {@link #of(MpiType)}, derive others
 * from it, and lay one {@link #over(MpiBuffer) over} a buffer to send or receive a part of that.
 *
 * <p>Datatypes are immutable and thread-safe. Making one needs a running MPI. Each constructor
 * returns a new one for the caller to {@link #close}, and throws {@link MpiUsageException} for a
 * negative count, for a size or an offset of 2^62 bytes or more, and for nesting deeper than 1,000.
 * Measuring and comparing need no MPI, and still work after closing.
 */
public final class Datatype implements AutoCloseable {
  private final NativeType type;
  private final Blueprint blueprint;
  private final TypeQueries.Measures measures;

  /** What native code knows this datatype as. MPI may have given us a copy of a wrapped one. */
  private final long publicHandle;

  private final AtomicBoolean closed = new AtomicBoolean();

  private Datatype(NativeType type, long publicHandle) {
    this.type = type;
    this.publicHandle = publicHandle;
    // Inside the gate, so that these can be asked for after MPI has finished.
    blueprint = type.blueprint();
    measures = type.measures();
  }

  private static Datatype holding(NativeType type) {
    Supplier<Datatype> maker = () -> new Datatype(type, type.handle());
    return type instanceof DerivedType ? maker.get() : type.face(maker);
  }

  /**
   * Gets the datatype of a fixed-size type, which is committed once and kept until MPI ends. That
   * of a record is a resized struct with one block per field, in either wire mode.
   *
   * @param type a fixed-size type
   * @return the same object for every call
   */
  public static Datatype of(MpiType<?> type) {
    return using(
        "Datatype.of",
        List.of(),
        () -> holding(DatatypeCache.of(Codec.of(type).fixed("A datatype").shape())));
  }

  /**
   * Gets the datatype of a selection, which is committed once and kept until MPI ends. It has one
   * block per selected field, and the extent of the whole type.
   *
   * @param selection the fields
   * @return the same object for every equal selection
   */
  public static Datatype of(Selection<?> selection) {
    FieldSelection<?> fields = (FieldSelection<?>) Objects.requireNonNull(selection, "selection");
    return using("Datatype.of", List.of(), () -> holding(DatatypeCache.of(fields)));
  }

  /**
   * Uses a datatype that native code made, committed or not. The handle stays that code's to free,
   * at any time: the result holds a reference of its own, which {@link #close} gives up. As in C, a
   * number that is no live datatype of the loaded library may crash the process.
   *
   * @param handle an {@code MPI_Datatype}
   * @return a datatype for the caller to close
   */
  public static Datatype wrap(long handle) {
    return using(
        "Datatype.wrap",
        List.of(),
        () -> {
          NativeType type = DatatypeCache.ofHandle(TypeQueries.admit(handle));
          return type instanceof DerivedType ? new Datatype(type, handle) : holding(type);
        });
  }

  /**
   * Makes a struct. As in C, its extent should be set with {@link #resized}.
   *
   * @param blockLengths the elements in each block
   * @param displacements where each block starts, in bytes
   * @param members the datatype of each block's elements
   * @return a new datatype
   */
  public static Datatype struct(int[] blockLengths, long[] displacements, Datatype... members) {
    ConstructorArguments check = new ConstructorArguments("struct");
    check.sameLength("blockLengths", blockLengths.length, "displacements", displacements.length);
    check.sameLength("blockLengths", blockLengths.length, "members", members.length);
    List<Long> lengths = check.counts("blockLengths", blockLengths);
    List<DatatypeTree.Block> blocks = new ArrayList<>();
    long[] handles = new long[members.length];
    for (int i = 0; i < members.length; i++) {
      Datatype member = Objects.requireNonNull(members[i], "members");
      blocks.add(new DatatypeTree.Block("", lengths.get(i), displacements[i], member.tree()));
      handles[i] = member.type.handle();
    }
    return build(
        new DatatypeTree.Struct(blocks),
        List.of(members),
        () -> TypeCalls.struct(blockLengths, displacements, handles));
  }

  /** {@return a new datatype with the same type map} */
  public Datatype dup() {
    return derive(new DatatypeTree.Dup(tree()), () -> TypeCalls.dup(type.handle()));
  }

  /**
   * Repeats this datatype, one extent apart.
   *
   * @param count the number of elements, which may pass 2^31
   * @return a new datatype
   */
  public Datatype contiguous(long count) {
    return derive(
        new DatatypeTree.Contiguous(
            new ConstructorArguments("contiguous").count("count", count), tree()),
        () -> TypeCalls.contiguous(count, type.handle()));
  }

  /**
   * Makes equally spaced blocks. A column of a row-major matrix is {@code vector(rows, 1,
   * columns)}.
   *
   * @param count the number of blocks
   * @param blockLength the elements in each block
   * @param stride the elements from the start of one block to the next, which may be negative
   * @return a new datatype
   */
  public Datatype vector(int count, int blockLength, int stride) {
    ConstructorArguments check = new ConstructorArguments("vector");
    return derive(
        new DatatypeTree.Vector(
            check.count("count", count), check.count("blockLength", blockLength), stride, tree()),
        () -> TypeCalls.vector(count, blockLength, stride, type.handle()));
  }

  /**
   * Does {@link #vector} with a stride in bytes.
   *
   * @param count the number of blocks
   * @param blockLength the elements in each block
   * @param stride the bytes from the start of one block to the next, which may be negative
   * @return a new datatype
   */
  public Datatype hvector(int count, int blockLength, long stride) {
    ConstructorArguments check = new ConstructorArguments("hvector");
    return derive(
        new DatatypeTree.Hvector(
            check.count("count", count), check.count("blockLength", blockLength), stride, tree()),
        () -> TypeCalls.hvector(count, blockLength, stride, type.handle()));
  }

  /**
   * Makes blocks of any lengths at any places.
   *
   * @param blockLengths the elements in each block
   * @param displacements where each block starts, in elements
   * @return a new datatype
   */
  public Datatype indexed(int[] blockLengths, int[] displacements) {
    ConstructorArguments check = new ConstructorArguments("indexed");
    check.sameLength("blockLengths", blockLengths.length, "displacements", displacements.length);
    return derive(
        new DatatypeTree.Indexed(
            check.counts("blockLengths", blockLengths),
            ConstructorArguments.list(displacements),
            tree()),
        () -> TypeCalls.indexed(blockLengths, displacements, type.handle()));
  }

  /**
   * Does {@link #indexed} with displacements in bytes.
   *
   * @param blockLengths the elements in each block
   * @param displacements where each block starts, in bytes
   * @return a new datatype
   */
  public Datatype hindexed(int[] blockLengths, long[] displacements) {
    ConstructorArguments check = new ConstructorArguments("hindexed");
    check.sameLength("blockLengths", blockLengths.length, "displacements", displacements.length);
    return derive(
        new DatatypeTree.Hindexed(
            check.counts("blockLengths", blockLengths),
            ConstructorArguments.list(displacements),
            tree()),
        () -> TypeCalls.hindexed(blockLengths, displacements, type.handle()));
  }

  /**
   * Makes blocks of one length at any places.
   *
   * @param blockLength the elements in each block
   * @param displacements where each block starts, in elements
   * @return a new datatype
   */
  public Datatype indexedBlock(int blockLength, int[] displacements) {
    long length = new ConstructorArguments("indexedBlock").count("blockLength", blockLength);
    return derive(
        new DatatypeTree.IndexedBlock(length, ConstructorArguments.list(displacements), tree()),
        () -> TypeCalls.indexedBlock(blockLength, displacements, type.handle()));
  }

  /**
   * Does {@link #indexedBlock} with displacements in bytes.
   *
   * @param blockLength the elements in each block
   * @param displacements where each block starts, in bytes
   * @return a new datatype
   */
  public Datatype hindexedBlock(int blockLength, long[] displacements) {
    long length = new ConstructorArguments("hindexedBlock").count("blockLength", blockLength);
    return derive(
        new DatatypeTree.HindexedBlock(length, ConstructorArguments.list(displacements), tree()),
        () -> TypeCalls.hindexedBlock(blockLength, displacements, type.handle()));
  }

  /**
   * Makes a box within a row-major array, such as a face of a grid. Its extent is the whole array.
   *
   * @param sizes the array's length in each dimension
   * @param subsizes the box's length in each dimension; with a 0 it covers nothing
   * @param starts the box's first index in each dimension
   * @return a new datatype
   */
  public Datatype subarray(int[] sizes, int[] subsizes, int[] starts) {
    return subarray(sizes, subsizes, starts, ArrayOrder.C);
  }

  /**
   * Makes a box within an array of either order. Its extent is the whole array.
   *
   * @param sizes the array's length in each dimension
   * @param subsizes the box's length in each dimension; with a 0 it covers nothing
   * @param starts the box's first index in each dimension
   * @param order how the array lies in memory
   * @return a new datatype
   */
  public Datatype subarray(int[] sizes, int[] subsizes, int[] starts, ArrayOrder order) {
    new ConstructorArguments("subarray").subarray(sizes, subsizes, starts);
    Constant nativeOrder =
        switch (order) {
          case C -> Constant.ORDER_C;
          case FORTRAN -> Constant.ORDER_FORTRAN;
        };
    if (Arrays.stream(subsizes).anyMatch(length -> length == 0)) {
      return emptyPartOf(sizes);
    }
    return derive(
        new DatatypeTree.Subarray(
            ConstructorArguments.list(sizes),
            ConstructorArguments.list(subsizes),
            ConstructorArguments.list(starts),
            order,
            tree()),
        () -> TypeCalls.subarray(sizes, subsizes, starts, nativeOrder, type.handle()));
  }

  /** MPI has no empty subarray, so this is no elements with the array's extent. */
  private Datatype emptyPartOf(int[] sizes) {
    long bytes = extent();
    for (int size : sizes) {
      // An overflow stays too large for resized, which refuses it.
      bytes = size == 0 || Math.abs(bytes) <= Long.MAX_VALUE / size ? bytes * size : Long.MAX_VALUE;
    }
    try (Datatype nothing = contiguous(0)) {
      return nothing.resized(0, bytes);
    }
  }

  /**
   * Keeps the data where it is and replaces the bounds, which decide where the next repeat starts.
   *
   * @param lowerBound in bytes
   * @param extent the bytes from one repeat to the next
   * @return a new datatype
   */
  public Datatype resized(long lowerBound, long extent) {
    return derive(
        new DatatypeTree.Resized(lowerBound, extent, tree()),
        () -> TypeCalls.resized(type.handle(), lowerBound, extent));
  }

  private Datatype derive(DatatypeTree tree, Supplier<OwnedHandle> constructor) {
    return build(tree, List.of(this), constructor);
  }

  private static Datatype build(
      DatatypeTree tree, List<Datatype> from, Supplier<OwnedHandle> constructor) {
    List<NativeType> parts = from.stream().map(part -> part.type).toList();
    Blueprint.checkLimits(tree, parts.stream().map(NativeType::blueprint).toList());
    return using(
        "A datatype constructor",
        from,
        () -> holding(DerivedType.of(constructor.get(), tree, parts)));
  }

  /** Runs MPI calls while no other thread can free these datatypes. */
  private static <R> R using(String action, List<Datatype> used, Supplier<R> calls) {
    Gate.enter(action);
    int retained = 0;
    try {
      for (; retained < used.size(); retained++) {
        used.get(retained).open().retain();
      }
      return calls.get();
    } finally {
      try {
        used.subList(0, retained).forEach(datatype -> datatype.type.release());
      } finally {
        Gate.exit();
      }
    }
  }

  private NativeType open() {
    if (closed.get()) {
      throw type.closed();
    }
    return type;
  }

  private DatatypeTree tree() {
    return blueprint.tree();
  }

  /**
   * Sees a buffer through this datatype, once, from its start.
   *
   * @param buffer native or heap memory, of any element type
   * @return the covered memory, to send from or receive into while this datatype is open
   * @throws MpiUsageException if the datatype covers a byte outside the buffer
   */
  public MpiData over(MpiBuffer<?> buffer) {
    return over(buffer, 0, 1);
  }

  /**
   * Sees a buffer through repeats of this datatype, one extent apart, from its start.
   *
   * @param buffer native or heap memory, of any element type
   * @param count the number of repeats, which are the elements that verbs and statuses count
   * @return the covered memory, to send from or receive into while this datatype is open
   * @throws MpiUsageException if a repeat covers a byte outside the buffer
   */
  public MpiData over(MpiBuffer<?> buffer, long count) {
    return over(buffer, 0, count);
  }

  /**
   * Sees a buffer through repeats of this datatype, one extent apart, from any element. Negative
   * strides and displacements reach the elements before that one.
   *
   * <p>The result serves communicators of either wire mode. In bytes mode records also cover their
   * padding, and a verb refuses the result if that lies outside the buffer.
   *
   * @param buffer native or heap memory, of any element type
   * @param offset the index of the buffer's element at which displacement 0 lies
   * @param count the number of repeats, which are the elements that verbs and statuses count
   * @return the covered memory, to send from or receive into while this datatype is open
   * @throws MpiUsageException if a repeat covers a byte outside the buffer, or in checked mode if
   *     neither consists of bytes, and the two have no primitive in common or a block starts in the
   *     middle of their only one
   */
  public MpiData over(MpiBuffer<?> buffer, long offset, long count) {
    Placement overlay = Placement.checked(open(), Buffer.of(buffer), offset, count);
    if (Checks.isOn()) {
      OverlayCheck.requireFit(overlay);
    }
    return overlay;
  }

  /** {@return the {@code MPI_Datatype}, for native code, which must not free one of ours} */
  public long handle() {
    if (!Gate.isOpen()) {
      throw Gate.notRunning("Datatype.handle");
    }
    open();
    return publicHandle;
  }

  /** {@return the bytes of data, without gaps} */
  public long size() {
    return measures.size();
  }

  /** {@return the bytes from one repeat to the next} */
  public long extent() {
    return measures.extent();
  }

  /** {@return the displacement, in bytes, at which the extent starts} */
  public long lowerBound() {
    return measures.lowerBound();
  }

  /** {@return the displacement of the lowest byte of data, whatever resizing says} */
  public long trueLowerBound() {
    return measures.trueLowerBound();
  }

  /** {@return the bytes from the lowest byte of data to the highest, whatever resizing says} */
  public long trueExtent() {
    return measures.trueExtent();
  }

  /** {@return the constructor calls that made this datatype, as MPI reports them} */
  public DatatypeTree decode() {
    return using(
        "Datatype.decode",
        List.of(this),
        () -> DatatypeDecoder.decode(type.handle(), tree()).tree());
  }

  /**
   * Strips any chain of {@code dup()} and {@code contiguous(1)} from the outside.
   *
   * @return what is inside, to be closed separately from this datatype
   */
  public Datatype unwrap() {
    return using("Datatype.unwrap", List.of(this), () -> holding(DerivedType.unwrap(type)));
  }

  /**
   * Compares constructors and their arguments at every depth, each after unwrapping. Field names do
   * not count. Predefined datatypes must be the very same.
   *
   * @param other any datatype
   * @return whether the two were built alike
   */
  public boolean sameStructure(Datatype other) {
    return structureMismatch(other).isEmpty();
  }

  /**
   * Explains {@link #sameStructure}.
   *
   * @param other any datatype
   * @return a sentence about the first member that differs, or nothing if none does
   */
  public Optional<String> structureMismatch(Datatype other) {
    return Structures.mismatch(tree(), other.tree());
  }

  /**
   * Counts this datatype in another. Nested calls of {@link #contiguous} multiply.
   *
   * @param element any datatype
   * @return 1 if the two have the same structure, n if this is n contiguous of it, and otherwise 0
   */
  public long countOf(Datatype element) {
    return Structures.count(tree(), element.tree());
  }

  /**
   * Compares the sequences of primitives that the two flatten to, whatever their layouts, which is
   * MPI's rule for matching a send to a receive. Primitives of one kind and size, such as {@code
   * MPI_INT} and {@code MPI_INT32_T}, count as the same. No count is expanded.
   *
   * @param other any datatype
   * @return whether the sequences are equal
   */
  public boolean sameSignature(Datatype other) {
    return Differences.same(blueprint.signature(), other.blueprint.signature());
  }

  /**
   * Explains {@link #sameSignature}.
   *
   * @param other any datatype
   * @return a sentence about the first primitive that differs, or nothing if none does
   */
  public Optional<String> signatureMismatch(Datatype other) {
    return Differences.first(
        blueprint.signature(), "this datatype has", other.blueprint.signature(), "the other has");
  }

  /**
   * Frees the datatype as soon as no request uses it. Datatypes derived from it stay valid. This
   * does nothing to a predefined or cached datatype, or the second time. What is left open is freed
   * when MPI ends.
   *
   * @throws MpiUsageException if MPI has ended
   */
  @Override
  public void close() {
    if (!(type instanceof DerivedType) || closed.get()) {
      return;
    }
    Gate.enter("Datatype.close");
    try {
      if (closed.compareAndSet(false, true)) {
        type.release();
      }
    } finally {
      Gate.exit();
    }
  }

  /** {@return the name of the type or of the outermost constructor, with the size and extent} */
  @Override
  public String toString() {
    return "Datatype[" + type + ", size=" + size() + ", extent=" + extent() + "]";
  }
}
