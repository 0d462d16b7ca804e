package dev.mpirecords.internal.datatype;

import dev.mpirecords.WireMode;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.datatype.model.Blueprint;
import dev.mpirecords.internal.datatype.model.Footprint;
import dev.mpirecords.internal.ffi.call.OwnedHandle;
import dev.mpirecords.internal.ffi.call.TypeQueries;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A datatype in every {@link Representation}, each of which is committed on first need. Whatever is
 * asked for the first time must be asked inside the gate.
 */
public abstract sealed class NativeType permits PredefinedType, StructType, DerivedType {
  private final AtomicLongArray handles = new AtomicLongArray(Representation.values().length);
  private final List<OwnedHandle> owned = new ArrayList<>();
  private volatile @Nullable Blueprint blueprint;
  private volatile TypeQueries.@Nullable Measures measures;
  private @Nullable Datatype face;

  @SuppressWarnings("EnumOrdinal") // Every message reads the table.
  public final long handle(Representation representation) {
    long handle = handles.get(representation.ordinal());
    return handle != 0 ? handle : commitOnce(representation, representation.ordinal());
  }

  public final long handle() {
    return handle(Representation.OWN);
  }

  private synchronized long commitOnce(Representation representation, int index) {
    if (handles.get(index) == 0) {
      handles.set(index, commit(representation));
    }
    return handles.get(index);
  }

  /** Commits the datatype itself. */
  abstract long commitOwn();

  long commit(Representation representation) {
    if (representation == Representation.OWN) {
      return commitOwn();
    }
    if (representation == Representation.PACKED) {
      return keep(PackedDatatypes.packed(blueprint().signature()));
    }
    boolean inPlace = representation == Representation.BYTES;
    if (!blueprint().holdsRecords()) {
      return handle(inPlace ? Representation.OWN : Representation.PACKED);
    }
    Footprint sent = form(WireMode.BYTES).footprint();
    return keep(
        inPlace
            ? PackedDatatypes.asBytes(sent, blueprint().extent())
            : PackedDatatypes.byteRun(sent.size()));
  }

  final synchronized long keep(OwnedHandle handle) {
    owned.add(handle);
    return handle.value();
  }

  final synchronized void free() {
    owned.forEach(OwnedHandle::close);
  }

  abstract Blueprint describe();

  /** Made on first need, since plain messages do without. A race only repeats the work. */
  public final Blueprint blueprint() {
    Blueprint known = blueprint;
    if (known == null) {
      known = describe();
      blueprint = known;
    }
    return known;
  }

  public final TypeQueries.Measures measures() {
    TypeQueries.Measures known = measures;
    if (known == null) {
      known = TypeQueries.measure(handle());
      measures = known;
    }
    return known;
  }

  /** Which bytes travel in this wire mode. */
  public final Blueprint.Form form(WireMode wire) {
    return blueprint().form(wire == WireMode.BYTES);
  }

  /** Whether MPI must be given a packed copy even of native memory. */
  boolean needsStaging(WireMode wire) {
    return false;
  }

  /** Adds a user, who must {@link #release}. The users of a cached datatype are not counted. */
  public void retain() {}

  public void release() {}

  /** The one public object of a cached datatype. */
  public final synchronized Datatype face(Supplier<Datatype> maker) {
    if (face == null) {
      face = maker.get();
    }
    return face;
  }

  public final MpiUsageException closed() {
    return new MpiUsageException(
        "The " + this + " datatype is closed. Close a datatype only after its last use.");
  }

  @Override
  public abstract String toString();
}
