package dev.mpirecords.datatype.commit;

import dev.mpirecords.datatype.model.Footprint;
import dev.mpirecords.datatype.signature.Signature;
import dev.mpirecords.datatype.signature.Signatures;
import dev.mpirecords.ffi.OwnedHandle;
import dev.mpirecords.ffi.Predefined;
import dev.mpirecords.ffi.TypeCalls;
import dev.mpirecords.type.layout.Primitive;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/** Builds the datatypes that stand in for a user's own on the wire. Call it inside the gate. */
final class Twins implements AutoCloseable {
  private final List<OwnedHandle> steps = new ArrayList<>();
  private final IdentityHashMap<Object, Long> built = new IdentityHashMap<>();

  private Twins() {}

  /** The same primitives with no gaps, as they lie in staging memory. */
  static OwnedHandle packed(Signature signature) {
    try (Twins twins = new Twins()) {
      return TypeCalls.commit(TypeCalls.resized(twins.build(signature), 0, signature.size()));
    }
  }

  /** The same places in memory as plain bytes. The footprint must hold no filler. */
  static OwnedHandle asBytes(Footprint footprint, long extent) {
    try (Twins twins = new Twins()) {
      return TypeCalls.commit(TypeCalls.resized(twins.build(footprint), 0, extent));
    }
  }

  private long build(Signature signature) {
    Long handle = built.get(signature);
    if (handle == null) {
      handle =
          switch (signature) {
            case Signature.Atom atom -> atom(atom);
            case Signature.Repeat repeat ->
                step(TypeCalls.contiguous(repeat.count, build(repeat.each)));
            case Signature.Group group -> group(group);
          };
      built.put(signature, handle);
    }
    return handle;
  }

  private long atom(Signature.Atom atom) {
    for (Primitive primitive : Primitive.values()) {
      if (Signatures.nameOf(primitive).equals(atom.name)) {
        return CommittedTypes.own(primitive);
      }
    }
    return bytes(atom.size());
  }

  private long group(Signature.Group group) {
    long[] offsets = new long[group.fields.size()];
    long[] members = new long[offsets.length];
    long end = 0;
    for (int i = 0; i < offsets.length; i++) {
      Signature field = group.fields.get(i).signature();
      offsets[i] = end;
      members[i] = build(field);
      end += field.size();
    }
    return step(TypeCalls.resized(struct(offsets, members), 0, end));
  }

  private long build(Footprint footprint) {
    Long handle = built.get(footprint);
    if (handle == null) {
      handle =
          switch (footprint) {
            case Footprint.Run run when run.low() == 0 -> bytes(run.size());
            case Footprint.Run run ->
                struct(new long[] {run.low()}, new long[] {bytes(run.size())});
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

  private long struct(long[] offsets, long[] members) {
    int[] ones = new int[members.length];
    Arrays.fill(ones, 1);
    return step(TypeCalls.struct(ones, offsets, members));
  }

  private long bytes(long count) {
    return step(TypeCalls.contiguous(count, Predefined.BYTE.handle()));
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
