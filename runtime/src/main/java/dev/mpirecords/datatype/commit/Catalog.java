package dev.mpirecords.datatype.commit;

import dev.mpirecords.datatype.DatatypeTree;
import dev.mpirecords.datatype.model.Blueprint;
import dev.mpirecords.datatype.model.Footprint;
import dev.mpirecords.datatype.signature.Signatures;
import dev.mpirecords.ffi.TypeQueries;
import dev.mpirecords.type.layout.Member;
import dev.mpirecords.type.layout.Primitive;
import dev.mpirecords.type.layout.Shape;
import dev.mpirecords.type.layout.Struct;
import dev.mpirecords.type.memory.FieldSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The datatypes that last until MPI ends, each made once. Call it inside the gate. */
public final class Catalog {
  /** By shape, by the fields of a selection, and by handle. */
  private static final Map<Object, NativeType> KNOWN = new ConcurrentHashMap<>();

  private Catalog() {}

  public static NativeType of(Shape shape) {
    NativeType known = KNOWN.get(shape);
    return known != null ? known : once(shape, () -> make(shape));
  }

  public static NativeType of(FieldSelection<?> selection) {
    FieldSelection.Fields fields = selection.chosen();
    NativeType known = KNOWN.get(fields);
    return known != null ? known : once(fields, () -> make(fields));
  }

  /** The datatype of a handle from native code, with a new user unless it is permanent. */
  public static NativeType ofHandle(long handle) {
    NativeType known = KNOWN.get(handle);
    if (known != null) {
      return known;
    }
    return TypeQueries.isDerived(handle) ? NativeType.sharing(handle) : predefined(handle);
  }

  static NativeType predefined(long handle) {
    return once(
        handle,
        () -> {
          Blueprint blueprint = Decoder.predefined(handle);
          return NativeType.permanent(handle, blueprint, blueprint.tree().toString(), false);
        });
  }

  /** Not computeIfAbsent, since a struct makes its members' datatypes first. */
  private static synchronized NativeType once(Object key, Supplier<NativeType> maker) {
    NativeType type = KNOWN.get(key);
    if (type == null) {
      type = maker.get();
      KNOWN.put(key, type);
      KNOWN.put(type.handle(), type);
    }
    return type;
  }

  private static NativeType make(Shape shape) {
    return switch (shape) {
      case Primitive primitive -> predefined(CommittedTypes.own(primitive));
      case Struct struct -> {
        List<Long> offsets = new ArrayList<>();
        for (int i = 0; i < struct.members().size(); i++) {
          offsets.add(struct.displacement(i));
        }
        Footprint whole = new Footprint.Run(0, struct.extent());
        yield NativeType.permanent(
            CommittedTypes.own(struct),
            describe(struct, offsets, struct.extent(), whole),
            struct.name(),
            false);
      }
    };
  }

  /** In bytes mode a selection travels as a record of its fields would, padding included. */
  private static NativeType make(FieldSelection.Fields fields) {
    Struct struct = fields.asStruct();
    List<Footprint.Placed> wire = new ArrayList<>();
    long[] offsets = new long[fields.offsets().size()];
    boolean padded = false;
    for (int i = 0; i < offsets.length; i++) {
      Member member = struct.members().get(i);
      long bytes = member.shape().extent() * member.blockLength();
      long next = i + 1 < offsets.length ? struct.displacement(i + 1) : struct.extent();
      long gap = next - struct.displacement(i) - bytes;
      offsets[i] = fields.offsets().get(i);
      wire.add(new Footprint.Placed(offsets[i], new Footprint.Run(0, bytes)));
      wire.add(new Footprint.Placed(0, new Footprint.Filler(gap)));
      padded |= gap > 0;
    }
    return NativeType.permanent(
        CommittedTypes.commit(struct.members(), offsets, fields.extent()),
        describe(struct, fields.offsets(), fields.extent(), Footprint.sequence(wire)),
        struct.name(),
        padded && CommittedTypes.isBytesMode());
  }

  private static Blueprint describe(
      Struct struct, List<Long> offsets, long extent, Footprint asBytes) {
    List<Blueprint> parts = new ArrayList<>();
    List<DatatypeTree.Block> blocks = new ArrayList<>();
    for (Member member : struct.members()) {
      Blueprint part = of(member.shape()).blueprint();
      blocks.add(
          new DatatypeTree.Block(
              member.name(), member.blockLength(), offsets.get(parts.size()), part.tree()));
      parts.add(part);
    }
    // Nothing repeats the inner struct, so its own bounds do not matter.
    Blueprint inner = Blueprint.derived(new DatatypeTree.Struct(blocks), parts, 0, extent);
    return Blueprint.derived(
            new DatatypeTree.Resized(0, extent, inner.tree()), List.of(inner), 0, extent)
        .asRecord(
            Signatures.of(struct, false), new Blueprint.Form(asBytes, Signatures.of(struct, true)));
  }
}
