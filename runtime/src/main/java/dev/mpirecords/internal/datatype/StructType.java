package dev.mpirecords.internal.datatype;

import dev.mpirecords.WireMode;
import dev.mpirecords.datatype.DatatypeTree;
import dev.mpirecords.internal.datatype.model.Blueprint;
import dev.mpirecords.internal.datatype.model.Footprint;
import dev.mpirecords.internal.datatype.signature.Signatures;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.ffi.call.TypeCalls;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Struct;
import java.util.ArrayList;
import java.util.List;

/** The datatype of a fixed-size record or class, or of a selection of its fields. */
final class StructType extends NativeType {
  /** The members as a record of their own. In bytes mode a selection travels as that would. */
  private final Struct struct;

  private final long[] offsets;
  private final long extent;
  private final boolean whole;

  StructType(Struct struct) {
    this(struct, struct.displacements(), struct.extent(), true);
  }

  StructType(Struct struct, long[] offsets, long extent, boolean whole) {
    this.struct = struct;
    this.offsets = offsets;
    this.extent = extent;
    this.whole = whole;
  }

  @Override
  long commitOwn() {
    int[] blockLengths = new int[offsets.length];
    long[] members = new long[offsets.length];
    for (int i = 0; i < members.length; i++) {
      blockLengths[i] = struct.members().get(i).blockLength();
      members[i] = DatatypeCache.of(struct.members().get(i).shape()).handle();
    }
    try (OwnedHandle unsized = TypeCalls.struct(blockLengths, offsets, members)) {
      long handle = keep(TypeCalls.commit(TypeCalls.resized(unsized.value(), 0, extent)));
      DatatypeCache.remember(handle, this);
      return handle;
    }
  }

  /** A whole record needs no blueprint, which would slow the first message. */
  @Override
  long commit(Representation representation) {
    if (!whole || representation == Representation.OWN) {
      return super.commit(representation);
    }
    if (representation == Representation.PACKED) {
      return struct.size() == extent
          ? handle()
          : keep(PackedDatatypes.packed(Signatures.of(struct, false)));
    }
    return representation == Representation.BYTES
        ? keep(PackedDatatypes.byteRun(extent))
        : handle(Representation.BYTES);
  }

  @Override
  Blueprint describe() {
    List<Blueprint> parts = new ArrayList<>();
    List<DatatypeTree.Block> blocks = new ArrayList<>();
    for (Member member : struct.members()) {
      Blueprint part = DatatypeCache.of(member.shape()).blueprint();
      blocks.add(
          new DatatypeTree.Block(
              member.name(), member.blockLength(), offsets[parts.size()], part.tree()));
      parts.add(part);
    }
    // Nothing repeats the inner struct, so its own bounds do not matter.
    Blueprint inner = Blueprint.derived(new DatatypeTree.Struct(blocks), parts, 0, extent);
    Footprint asBytes = whole ? new Footprint.Run(0, extent) : selectedBytes();
    return Blueprint.derived(
            new DatatypeTree.Resized(0, extent, inner.tree()), List.of(inner), 0, extent)
        .asRecord(
            Signatures.of(struct, false), new Blueprint.Form(asBytes, Signatures.of(struct, true)));
  }

  private Footprint selectedBytes() {
    List<Footprint.Placed> sent = new ArrayList<>();
    for (int i = 0; i < offsets.length; i++) {
      sent.add(new Footprint.Placed(offsets[i], new Footprint.Run(0, bytesOf(i))));
      sent.add(new Footprint.Placed(0, new Footprint.Filler(gapAfter(i))));
    }
    return Footprint.sequence(sent);
  }

  private long bytesOf(int index) {
    Member member = struct.members().get(index);
    return member.shape().extent() * member.blockLength();
  }

  private long gapAfter(int index) {
    long next = index + 1 < offsets.length ? struct.displacement(index + 1) : struct.extent();
    return next - struct.displacement(index) - bytesOf(index);
  }

  /** A selection's padding has no place in the memory that it selects from. */
  @Override
  boolean needsStaging(WireMode wire) {
    for (int i = 0; !whole && wire == WireMode.BYTES && i < offsets.length; i++) {
      if (gapAfter(i) > 0) {
        return true;
      }
    }
    return false;
  }

  @Override
  public String toString() {
    return struct.name();
  }
}
