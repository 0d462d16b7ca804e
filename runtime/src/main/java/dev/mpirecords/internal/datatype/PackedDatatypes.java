package dev.mpirecords.internal.datatype;

import dev.mpirecords.internal.datatype.model.Footprint;
import dev.mpirecords.internal.datatype.signature.Signature;
import dev.mpirecords.internal.datatype.signature.Signatures;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.ffi.call.TypeCalls;
import dev.mpirecords.internal.layout.Primitive;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Builds the datatypes of every {@link Representation} but a type's own. Call it inside the gate.
 */
final class PackedDatatypes implements AutoCloseable {
  /** A larger group stays a datatype of its own, since it may be a part of many others. */
  private static final int MOST_FLATTENED_PRIMITIVES = 1024;

  private record Block(Signature element, long count) {}

  private final List<OwnedHandle> steps = new ArrayList<>();
  private final IdentityHashMap<Object, Long> built = new IdentityHashMap<>();

  private PackedDatatypes() {}

  /** The same primitives with no gaps, as they lie in staging memory. */
  static OwnedHandle packed(Signature signature) {
    try (PackedDatatypes builder = new PackedDatatypes()) {
      return TypeCalls.commit(TypeCalls.resized(builder.blocksOf(signature), 0, signature.size()));
    }
  }

  /** The same places in memory as plain bytes. The footprint must hold no filler. */
  static OwnedHandle asBytes(Footprint footprint, long extent) {
    try (PackedDatatypes builder = new PackedDatatypes()) {
      return TypeCalls.commit(TypeCalls.resized(builder.build(footprint), 0, extent));
    }
  }

  static OwnedHandle byteRun(long bytes) {
    return TypeCalls.commit(TypeCalls.contiguous(bytes, Predefined.BYTE.handle()));
  }

  private long build(Signature signature) {
    Long handle = built.get(signature);
    if (handle == null) {
      handle =
          signature instanceof Signature.Atom atom
              ? atom(atom)
              : step(TypeCalls.resized(blocksOf(signature), 0, signature.size()));
      built.put(signature, handle);
    }
    return handle;
  }

  private long atom(Signature.Atom atom) {
    for (Primitive primitive : Primitive.values()) {
      if (Signatures.nameOf(primitive).equals(atom.name)) {
        return DatatypeCache.predefined(primitive).handle();
      }
    }
    return bytes(atom.size());
  }

  /** Uses as few blocks as it can: MPI pays for each. */
  private long blocksOf(Signature signature) {
    List<Block> blocks = new ArrayList<>();
    addBlocks(signature, 1, true, blocks);
    if (blocks.size() <= 1) {
      return blocks.isEmpty() ? bytes(0) : contiguous(blocks.getFirst());
    }
    int[] lengths = new int[blocks.size()];
    long[] offsets = new long[lengths.length];
    long[] members = new long[lengths.length];
    long end = 0;
    for (int i = 0; i < lengths.length; i++) {
      Block block = blocks.get(i);
      boolean plain = block.count() <= Integer.MAX_VALUE;
      lengths[i] = plain ? (int) block.count() : 1;
      offsets[i] = end;
      members[i] = plain ? build(block.element()) : contiguous(block);
      end += block.count() * block.element().size();
    }
    return step(TypeCalls.struct(lengths, offsets, members));
  }

  private long contiguous(Block block) {
    return step(TypeCalls.contiguous(block.count(), build(block.element())));
  }

  private static void addBlocks(Signature part, long count, boolean outermost, List<Block> blocks) {
    if (part.size() == 0) {
      return;
    }
    if (part instanceof Signature.Repeat repeat) {
      addBlocks(repeat.each, count * repeat.count, false, blocks);
    } else if (part instanceof Signature.Group group
        && (outermost || (count == 1 && group.length() <= MOST_FLATTENED_PRIMITIVES))) {
      for (Signature.Field field : group.fields) {
        addBlocks(field.signature(), 1, false, blocks);
      }
    } else {
      boolean joins =
          !blocks.isEmpty()
              && blocks.getLast().element() instanceof Signature.Atom last
              && part instanceof Signature.Atom atom
              && last.name.equals(atom.name);
      blocks.add(new Block(part, joins ? blocks.removeLast().count() + count : count));
    }
  }

  private long build(Footprint footprint) {
    Long handle = built.get(footprint);
    if (handle == null) {
      handle =
          switch (footprint) {
            case Footprint.Run run when run.low() == 0 -> bytes(run.size());
            case Footprint.Run run ->
                step(
                    TypeCalls.struct(
                        new int[] {1}, new long[] {run.low()}, new long[] {bytes(run.size())}));
            case Footprint.Repeat repeat -> repeat(repeat);
            case Footprint.Sequence sequence -> sequence(sequence.parts());
            case Footprint.Filler _ -> throw new IllegalArgumentException("Filler has no place");
          };
      built.put(footprint, handle);
    }
    return handle;
  }

  private long repeat(Footprint.Repeat repeat) {
    long each = build(repeat.each());
    return step(
        repeat.count() <= Integer.MAX_VALUE
            ? TypeCalls.hvector((int) repeat.count(), 1, repeat.stride(), each)
            : TypeCalls.contiguous(
                repeat.count(), step(TypeCalls.resized(each, 0, repeat.stride()))));
  }

  private long sequence(List<Footprint.Placed> parts) {
    int[] lengths = new int[parts.size()];
    long[] offsets = new long[lengths.length];
    long[] members = new long[lengths.length];
    for (int i = 0; i < lengths.length; i++) {
      Footprint part = parts.get(i).footprint();
      // A long list of runs must not cost a handle each.
      boolean plain = part instanceof Footprint.Run && part.size() <= Integer.MAX_VALUE;
      lengths[i] = plain ? (int) part.size() : 1;
      offsets[i] = parts.get(i).offset() + (plain ? part.low() : 0);
      members[i] = plain ? Predefined.BYTE.handle() : build(part);
    }
    return step(TypeCalls.struct(lengths, offsets, members));
  }

  private long bytes(long count) {
    return step(byteRun(count));
  }

  private long step(OwnedHandle handle) {
    steps.add(handle);
    return handle.value();
  }

  @Override
  public void close() {
    steps.forEach(OwnedHandle::close);
  }
}
