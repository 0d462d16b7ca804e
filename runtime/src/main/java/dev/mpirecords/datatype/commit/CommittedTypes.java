package dev.mpirecords.datatype.commit;

import dev.mpirecords.ffi.OwnedHandle;
import dev.mpirecords.ffi.Predefined;
import dev.mpirecords.ffi.TypeCalls;
import dev.mpirecords.type.codec.FixedCodec;
import dev.mpirecords.type.layout.Member;
import dev.mpirecords.type.layout.Primitive;
import dev.mpirecords.type.layout.Shape;
import dev.mpirecords.type.layout.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Commits each shape once, on first use, and keeps it until MPI ends. Call it inside the gate. */
public final class CommittedTypes {
  private static final Map<Struct, Long> STRUCTS = new HashMap<>();
  private static final Map<Long, Long> BYTE_RUNS = new HashMap<>();

  private static volatile boolean bytesMode;

  /** What one codec has committed so far. A race only repeats a look-up. */
  private static final class Cached {
    @Nullable WireType objects;
    @Nullable WireType buffers;
  }

  private CommittedTypes() {}

  /** Chooses the wire mode, once, before any communication. */
  public static void useBytesMode(boolean bytes) {
    bytesMode = bytes;
  }

  public static boolean isBytesMode() {
    return bytesMode;
  }

  /** How objects travel, which we lay out in staging memory as suits MPI best. */
  public static WireType forObjects(FixedCodec<?> type) {
    Cached cached = cachedOn(type);
    WireType wire = cached.objects;
    if (wire == null) {
      Shape shape = type.shape();
      wire =
          bytesMode
              ? forBuffers(type)
              : new WireType(
                  own(shape.size() == shape.extent() ? shape : twin((Struct) shape)),
                  shape.size(),
                  true);
      cached.objects = wire;
    }
    return wire;
  }

  /** The struct's signature with no gaps, in as few blocks as it takes: MPI pays for each. */
  private static Struct twin(Struct struct) {
    List<Member> blocks = new ArrayList<>();
    addBlocks(struct, blocks);
    return new Struct(struct.name(), blocks, true);
  }

  private static void addBlocks(Struct struct, List<Member> blocks) {
    for (Member member : struct.members()) {
      if (member.shape() instanceof Struct nested && member.blockLength() == 1) {
        addBlocks(nested, blocks);
        continue;
      }
      Shape shape = member.shape() instanceof Struct nested ? twin(nested) : member.shape();
      long length = member.blockLength();
      if (!blocks.isEmpty()
          && blocks.getLast().shape().equals(shape)
          && blocks.getLast().blockLength() + length <= Integer.MAX_VALUE) {
        length += blocks.removeLast().blockLength();
      }
      blocks.add(new Member(member.name(), shape, List.of((int) length)));
    }
  }

  /** How elements travel that lie in their type's own layout. */
  public static WireType forBuffers(FixedCodec<?> type) {
    Cached cached = cachedOn(type);
    WireType wire = cached.buffers;
    if (wire == null) {
      Shape shape = type.shape();
      long handle = bytesMode && shape instanceof Struct ? byteRun(shape.extent()) : own(shape);
      wire = new WireType(handle, wireBytes(shape), false);
      cached.buffers = wire;
    }
    return wire;
  }

  /** What one element of this shape adds to a message's size. */
  public static long wireBytes(Shape shape) {
    return bytesMode ? shape.extent() : shape.size();
  }

  private static Cached cachedOn(FixedCodec<?> type) {
    if (type.committed instanceof Cached cached) {
      return cached;
    }
    Cached cached = new Cached();
    type.committed = cached;
    return cached;
  }

  /** The datatype that describes this shape, whatever the wire mode. */
  public static long own(Shape shape) {
    return switch (shape) {
      case Primitive primitive -> predefined(primitive).handle();
      case Struct struct -> own(struct);
    };
  }

  private static synchronized long own(Struct struct) {
    Long known = STRUCTS.get(struct);
    if (known != null) {
      return known;
    }
    long handle = commit(struct.members(), struct.displacements(), struct.extent());
    STRUCTS.put(struct, handle);
    return handle;
  }

  /** Commits a resized struct, which the caller must cache. */
  static long commit(List<Member> members, long[] displacements, long extent) {
    int[] blockLengths = new int[members.size()];
    long[] types = new long[members.size()];
    for (int i = 0; i < types.length; i++) {
      blockLengths[i] = members.get(i).blockLength();
      types[i] = own(members.get(i).shape());
    }
    try (OwnedHandle unsized = TypeCalls.struct(blockLengths, displacements, types)) {
      return TypeCalls.commit(TypeCalls.resized(unsized.value(), 0, extent)).value();
    }
  }

  /** The datatype of this many contiguous bytes. */
  public static synchronized long byteRun(long bytes) {
    Long handle = BYTE_RUNS.get(bytes);
    if (handle == null) {
      handle = TypeCalls.commit(TypeCalls.contiguous(bytes, Predefined.BYTE.handle())).value();
      BYTE_RUNS.put(bytes, handle);
    }
    return handle;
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
