package dev.mpirecords.internal.datatype;

import dev.mpirecords.internal.codec.FieldSelection;
import dev.mpirecords.internal.codec.FixedCodec;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.TypeQueries;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Shape;
import dev.mpirecords.internal.layout.Struct;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The datatypes that last until MPI ends. Call it inside the gate. */
public final class DatatypeCache {
  /** By struct, by the fields of a selection, and by handle. */
  private static final Map<Object, NativeType> KNOWN = new ConcurrentHashMap<>();

  private DatatypeCache() {}

  /** The datatype under which a type's elements travel. A primitive always has its own. */
  public static long handle(FixedCodec<?> type, Representation representation) {
    NativeType entry = type.datatype instanceof NativeType known ? known : null;
    if (entry == null) {
      entry = of(type.shape());
      type.datatype = entry;
    }
    return entry.handle(entry instanceof StructType ? representation : Representation.OWN);
  }

  public static NativeType of(Shape shape) {
    if (!(shape instanceof Struct struct)) {
      return predefined(predefined((Primitive) shape).handle());
    }
    NativeType known = KNOWN.get(struct);
    return known != null ? known : remember(struct, new StructType(struct));
  }

  public static NativeType of(FieldSelection<?> selection) {
    FieldSelection.Fields fields = selection.chosen();
    NativeType known = KNOWN.get(fields);
    if (known != null) {
      return known;
    }
    long[] offsets = fields.offsets().stream().mapToLong(Long::longValue).toArray();
    return remember(fields, new StructType(fields.asStruct(), offsets, fields.extent(), false));
  }

  /** The datatype of a handle from native code, with a new user unless it is cached. */
  public static NativeType ofHandle(long handle) {
    NativeType known = KNOWN.get(handle);
    if (known != null) {
      return known;
    }
    return TypeQueries.isDerived(handle) ? DerivedType.sharing(handle) : predefined(handle);
  }

  /** An element of this many bytes, which is a plain run as {@link Representation#BYTES}. */
  public static NativeType ofBytes(int bytes) {
    Member run = new Member("bytes", Primitive.UINT8, List.of(bytes));
    return of(new Struct("bytes", List.of(run), true));
  }

  static NativeType predefined(long handle) {
    NativeType known = KNOWN.get(handle);
    return known != null ? known : remember(handle, new PredefinedType(handle));
  }

  /** The first wins a race, and the others have committed nothing yet. */
  static NativeType remember(Object key, NativeType fresh) {
    return Objects.requireNonNullElse(KNOWN.putIfAbsent(key, fresh), fresh);
  }

  public static Predefined predefined(Primitive primitive) {
    return switch (primitive) {
      case BOOL -> Predefined.C_BOOL;
      case CHAR -> Predefined.CHAR;
      case INT8 -> Predefined.INT8_T;
      case INT16 -> Predefined.INT16_T;
      case INT32 -> Predefined.INT32_T;
      case INT64 -> Predefined.INT64_T;
      case UINT8 -> Predefined.UINT8_T;
      case UINT16 -> Predefined.UINT16_T;
      case UINT32 -> Predefined.UINT32_T;
      case UINT64 -> Predefined.UINT64_T;
      case FLOAT -> Predefined.FLOAT;
      case DOUBLE -> Predefined.DOUBLE;
      case FLOAT_COMPLEX -> Predefined.C_FLOAT_COMPLEX;
      case DOUBLE_COMPLEX -> Predefined.C_DOUBLE_COMPLEX;
    };
  }
}
