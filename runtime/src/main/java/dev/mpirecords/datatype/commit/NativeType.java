package dev.mpirecords.datatype.commit;

import dev.mpirecords.datatype.DatatypeTree;
import dev.mpirecords.datatype.model.Blueprint;
import dev.mpirecords.datatype.model.Call;
import dev.mpirecords.datatype.model.Footprint;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.ffi.OwnedHandle;
import dev.mpirecords.ffi.TypeCalls;
import dev.mpirecords.ffi.TypeQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A committed datatype with its stand-ins for the wire. It starts with one user, and its handles
 * are freed when the last has let go. Make it, and let go of it, inside the gate.
 */
public final class NativeType {
  private final long handle;
  private final Blueprint blueprint;
  private final TypeQueries.Measures measures;
  private final String name;
  private final boolean needsStaging;
  private final boolean permanent;
  private final AtomicInteger users = new AtomicInteger(1);
  private final List<OwnedHandle> owned = new ArrayList<>();

  private volatile @Nullable OwnedHandle bytesTwin;
  private volatile @Nullable OwnedHandle packedTwin;

  private NativeType(
      long handle,
      @Nullable OwnedHandle made,
      Blueprint blueprint,
      TypeQueries.Measures measures,
      String name,
      boolean staged) {
    this.handle = handle;
    this.blueprint = blueprint;
    this.measures = measures;
    this.name = name;
    needsStaging = staged;
    permanent = made == null;
    if (made != null) {
      owned.add(made);
    }
  }

  /** A predefined or cached datatype, whose users are not counted. */
  static NativeType permanent(long handle, Blueprint blueprint, String name, boolean staged) {
    return new NativeType(handle, null, blueprint, TypeQueries.measure(handle), name, staged);
  }

  /** Commits what a constructor made of these parts, and takes it over. */
  public static NativeType derived(OwnedHandle made, DatatypeTree tree, List<NativeType> parts) {
    try {
      TypeQueries.Measures measures = TypeQueries.measure(made.value());
      Blueprint blueprint =
          Blueprint.derived(
              tree,
              parts.stream().map(NativeType::blueprint).toList(),
              measures.lowerBound(),
              measures.extent());
      return adopt(made, blueprint, parts.stream().anyMatch(part -> part.needsStaging));
    } catch (RuntimeException | Error e) {
      made.close();
      throw e;
    }
  }

  private static NativeType adopt(OwnedHandle made, Blueprint blueprint, boolean staged) {
    TypeQueries.Measures measures = TypeQueries.measure(made.value());
    TypeCalls.commit(made);
    String name = Call.of(blueprint.tree()).constructor();
    return new NativeType(
        made.value(),
        made,
        blueprint,
        measures,
        name,
        staged || !isSafeForMpi(blueprint, measures));
  }

  /**
   * Where this is false, the copying is ours. Open MPI takes a stride of -1 byte for the default
   * stride, which shows in its bounds, and it lets an empty member widen a struct's extent but then
   * repeats the struct without that gap. Intel MPI takes some blocks that overlap for contiguous
   * ones.
   */
  private static boolean isSafeForMpi(Blueprint blueprint, TypeQueries.Measures measures) {
    Footprint expected = blueprint.form(false).footprint();
    return !blueprint.isDegenerate()
        && measures.size() == expected.size()
        && measures.trueLowerBound() == expected.low()
        && measures.trueExtent() == expected.high() - expected.low();
  }

  /** Takes a reference of our own to a datatype that native code may free at any time. */
  public static NativeType sharing(long foreign) {
    try (OwnedHandle dup = TypeCalls.dup(foreign)) {
      return adoptPart(TypeQueries.contents(dup.value()).parts().getFirst(), null, false);
    }
  }

  /** The datatype inside any chain of dup and contiguous(1), with a new user. */
  public NativeType unwrap() {
    Blueprint core = blueprint;
    TypeQueries.Part part = new TypeQueries.Part(handle, null);
    if (core.wrapped() == null) {
      retain();
      return this;
    }
    for (Blueprint inner = core.wrapped(); inner != null; inner = core.wrapped()) {
      try (TypeQueries.Part outer = part) {
        part = TypeQueries.contents(outer.handle()).parts().getFirst();
      }
      core = inner;
    }
    return adoptPart(part, core, needsStaging);
  }

  private static NativeType adoptPart(
      TypeQueries.Part part, @Nullable Blueprint known, boolean staged) {
    OwnedHandle reference = part.owned();
    if (reference == null) {
      return Catalog.predefined(part.handle());
    }
    try {
      return adopt(reference, known != null ? known : Decoder.decode(part.handle(), null), staged);
    } catch (RuntimeException | Error e) {
      part.close();
      throw e;
    }
  }

  public long handle() {
    return handle;
  }

  public Blueprint blueprint() {
    return blueprint;
  }

  public TypeQueries.Measures measures() {
    return measures;
  }

  /** Whether this is predefined or cached, and so is never freed before MPI ends. */
  public boolean isPermanent() {
    return permanent;
  }

  /** Which bytes travel in this process's wire mode. */
  public Blueprint.Form wireForm() {
    return blueprint.form(CommittedTypes.isBytesMode());
  }

  /** Whether MPI must be given a packed copy even of native memory. */
  public boolean needsStaging() {
    return needsStaging;
  }

  /** The datatype under which the user's memory travels as it lies. */
  public long directHandle() {
    if (!travelsAsBytes()) {
      return handle;
    }
    OwnedHandle twin = bytesTwin;
    return (twin != null ? twin : makeBytesTwin()).value();
  }

  /** The datatype under which a packed copy travels. */
  public long packedHandle() {
    OwnedHandle twin = packedTwin;
    return (twin != null ? twin : makePackedTwin()).value();
  }

  private boolean travelsAsBytes() {
    return CommittedTypes.isBytesMode() && blueprint.holdsRecords();
  }

  private synchronized OwnedHandle makeBytesTwin() {
    OwnedHandle twin = bytesTwin;
    if (twin == null) {
      twin = Twins.asBytes(wireForm().footprint(), blueprint.extent());
      owned.add(twin);
      bytesTwin = twin;
    }
    return twin;
  }

  private synchronized OwnedHandle makePackedTwin() {
    OwnedHandle twin = packedTwin;
    if (twin == null) {
      long size = wireForm().footprint().size();
      twin =
          travelsAsBytes()
              ? Twins.asBytes(new Footprint.Run(0, size), size)
              : Twins.packed(blueprint.signature());
      owned.add(twin);
      packedTwin = twin;
    }
    return twin;
  }

  /** Adds a user, who must {@link #release}. */
  public void retain() {
    if (permanent) {
      return;
    }
    for (int seen = users.get(); seen > 0; seen = users.get()) {
      if (users.compareAndSet(seen, seen + 1)) {
        return;
      }
    }
    throw closed();
  }

  public void release() {
    if (!permanent && users.decrementAndGet() == 0) {
      synchronized (this) {
        owned.forEach(OwnedHandle::close);
      }
    }
  }

  public MpiUsageException closed() {
    return new MpiUsageException(
        "The " + name + " datatype is closed. Close a datatype only after its last use.");
  }

  @Override
  public String toString() {
    return name;
  }
}
