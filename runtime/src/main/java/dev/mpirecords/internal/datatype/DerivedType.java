package dev.mpirecords.internal.datatype;

import dev.mpirecords.WireMode;
import dev.mpirecords.datatype.DatatypeTree;
import dev.mpirecords.internal.datatype.model.Blueprint;
import dev.mpirecords.internal.datatype.model.ConstructorCall;
import dev.mpirecords.internal.datatype.model.Footprint;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.ffi.call.SizeLimit;
import dev.mpirecords.internal.ffi.call.TypeCalls;
import dev.mpirecords.internal.ffi.call.TypeQueries;
import dev.mpirecords.internal.ffi.quirk.Quirk;
import dev.mpirecords.internal.memory.ReferenceCount;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A datatype that a constructor or native code made. It starts with one user, and its handles are
 * freed when the last has let go. Make it, and let go of it, inside the gate.
 */
public final class DerivedType extends NativeType {
  private final long handle;
  private final Blueprint blueprint;
  private final Set<WireMode> stagedIn = EnumSet.noneOf(WireMode.class);
  private final ReferenceCount users = new ReferenceCount();

  private DerivedType(OwnedHandle made, Blueprint blueprint, List<NativeType> parts) {
    SizeLimit.requireBytes(blueprint.form(false).footprint().size());
    handle = keep(TypeCalls.commit(made));
    this.blueprint = blueprint;
    boolean safe = isSafeForMpi();
    for (WireMode wire : WireMode.values()) {
      if (!safe || parts.stream().anyMatch(part -> part.needsStaging(wire))) {
        stagedIn.add(wire);
      }
    }
  }

  /** Commits what a constructor made of these parts, and takes it over. */
  public static NativeType of(OwnedHandle made, DatatypeTree tree, List<NativeType> parts) {
    try {
      TypeQueries.Measures measures = TypeQueries.measure(made.value());
      List<Blueprint> inside = parts.stream().map(NativeType::blueprint).toList();
      return new DerivedType(
          made, Blueprint.derived(tree, inside, measures.lowerBound(), measures.extent()), parts);
    } catch (RuntimeException | Error e) {
      made.close();
      throw e;
    }
  }

  /**
   * Where this is false, the copying is ours. That avoids {@link Quirk#BACKWARD_STRIDE_IS_IGNORED},
   * {@link Quirk#EMPTY_MEMBER_WIDENS_STRUCT}, {@link Quirk#OVERLAP_LOOKS_CONTIGUOUS} and {@link
   * Quirk#DARRAY_COVERS_OTHER_ELEMENTS}.
   */
  private boolean isSafeForMpi() {
    TypeQueries.Measures measures = measures();
    Footprint expected = blueprint.form(false).footprint();
    return !blueprint.isDegenerate()
        && !(blueprint.isDistributed() && Quirk.DARRAY_COVERS_OTHER_ELEMENTS.applies())
        && !(hasEmptyBlock(blueprint.tree()) && Quirk.EMPTY_BLOCK_BREAKS_STRUCT.applies())
        && measures.size() == expected.size()
        && measures.trueLowerBound() == expected.low()
        && measures.trueExtent() == expected.high() - expected.low();
  }

  private static boolean hasEmptyBlock(DatatypeTree tree) {
    return (tree instanceof DatatypeTree.Indexed indexed && indexed.blockLengths().contains(0L))
        || (tree instanceof DatatypeTree.Hindexed inBytes && inBytes.blockLengths().contains(0L));
  }

  /** Takes a reference of our own to a datatype that native code may free at any time. */
  static NativeType sharing(long foreign) {
    try (OwnedHandle dup = TypeCalls.dup(foreign)) {
      return adopt(TypeQueries.contents(dup.value()).parts().getFirst(), null, List.of());
    }
  }

  /** The datatype inside any chain of dup and contiguous(1), with a new user. */
  public static NativeType unwrap(NativeType type) {
    Blueprint core = type.blueprint();
    TypeQueries.Part part = new TypeQueries.Part(type.handle(), null);
    if (core.wrapped() == null) {
      type.retain();
      return type;
    }
    for (Blueprint inner = core.wrapped(); inner != null; inner = core.wrapped()) {
      try (TypeQueries.Part outer = part) {
        part = TypeQueries.contents(outer.handle()).parts().getFirst();
      }
      core = inner;
    }
    return adopt(part, core, List.of(type));
  }

  private static NativeType adopt(
      TypeQueries.Part part, @Nullable Blueprint known, List<NativeType> stagedLike) {
    OwnedHandle reference = part.owned();
    if (reference == null) {
      return DatatypeCache.predefined(part.handle());
    }
    try {
      Blueprint blueprint = known != null ? known : DatatypeDecoder.decode(part.handle(), null);
      return new DerivedType(reference, blueprint, stagedLike);
    } catch (RuntimeException | Error e) {
      part.close();
      throw e;
    }
  }

  @Override
  long commitOwn() {
    return handle;
  }

  @Override
  Blueprint describe() {
    return blueprint;
  }

  @Override
  boolean needsStaging(WireMode wire) {
    return stagedIn.contains(wire);
  }

  @Override
  public void retain() {
    if (!users.retain()) {
      throw closed();
    }
  }

  @Override
  public void release() {
    if (users.release()) {
      free();
    }
  }

  @Override
  public String toString() {
    return ConstructorCall.of(blueprint.tree()).constructor();
  }
}
