package dev.mpirecords.internal.ffi.call;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.abi.HandleKind;
import dev.mpirecords.internal.ffi.abi.Library;
import dev.mpirecords.internal.ffi.abi.Predefined;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What MPI can say about a datatype (MPI 5.0, sections 5.1.5 to 5.1.8 and 5.1.13). */
public final class TypeQueries {
  private static final NativeFunction SIZE = new NativeFunction("MPI_Type_size_x", "Dp");
  private static final NativeFunction EXTENT = new NativeFunction("MPI_Type_get_extent", "Dpp");
  private static final NativeFunction TRUE_EXTENT =
      new NativeFunction("MPI_Type_get_true_extent", "Dpp");
  private static final NativeFunction NAME = new NativeFunction("MPI_Type_get_name", "Dpp");
  private static final NativeFunction ENVELOPE =
      new NativeFunction("MPI_Type_get_envelope", "Dpppp");
  private static final NativeFunction ENVELOPE_C =
      new NativeFunction("MPI_Type_get_envelope_c", "Dppppp");
  private static final NativeFunction CONTENTS =
      new NativeFunction("MPI_Type_get_contents", "Diiippp");
  private static final NativeFunction CONTENTS_C =
      new NativeFunction("MPI_Type_get_contents_c", "Dllllpppp");

  /** The plain forms fail on a datatype that a {@code _c} constructor made. */
  private static final boolean LARGE = ENVELOPE_C.exists() && CONTENTS_C.exists();

  private static final List<Constant> DERIVED =
      List.of(
          Constant.COMBINER_DUP,
          Constant.COMBINER_CONTIGUOUS,
          Constant.COMBINER_VECTOR,
          Constant.COMBINER_HVECTOR,
          Constant.COMBINER_INDEXED,
          Constant.COMBINER_HINDEXED,
          Constant.COMBINER_INDEXED_BLOCK,
          Constant.COMBINER_HINDEXED_BLOCK,
          Constant.COMBINER_STRUCT,
          Constant.COMBINER_SUBARRAY,
          Constant.COMBINER_DARRAY,
          Constant.COMBINER_RESIZED);

  /** A datatype's size and bounds, in bytes. */
  public record Measures(
      long size, long lowerBound, long extent, long trueLowerBound, long trueExtent) {}

  /** A datatype that decoding returned. Closing frees it unless it is predefined. */
  public record Part(long handle, @Nullable OwnedHandle owned) implements AutoCloseable {
    @Override
    public void close() {
      if (owned != null) {
        owned.close();
      }
    }
  }

  /**
   * The call that made a derived datatype.
   *
   * @param numbers the arguments other than datatypes, in the constructor's order
   */
  public record Contents(Constant combiner, List<Long> numbers, List<Part> parts)
      implements AutoCloseable {
    @Override
    public void close() {
      parts.forEach(Part::close);
    }
  }

  private record Counts(int combiner, long integers, long addresses, long large, long parts) {}

  private TypeQueries() {}

  /** Checks a number that native code says is a datatype, and returns it as we hold handles. */
  public static long admit(long given) {
    Library library = Library.loaded();
    long handle = library.foreignHandle(HandleKind.DATATYPE, given);
    if (handle == Predefined.DATATYPE_NULL.handle() || !library.abi().couldBeDatatype(handle)) {
      throw new MpiUsageException(
          "The handle 0x%x is MPI_DATATYPE_NULL or no datatype of %s. Pass the C MPI_Datatype itself; convert a Fortran handle with MPI_Type_f2c."
              .formatted(given, library.path()));
    }
    return handle;
  }

  public static Measures measure(long datatype) {
    Scratch scratch = Scratch.get();
    SIZE.call(datatype, scratch.address(0));
    EXTENT.call(datatype, scratch.address(1), scratch.address(2));
    TRUE_EXTENT.call(datatype, scratch.address(3), scratch.address(4));
    return new Measures(
        scratch.getLong(0),
        scratch.getLong(1),
        scratch.getLong(2),
        scratch.getLong(3),
        scratch.getLong(4));
  }

  static long size(long datatype) {
    Scratch scratch = Scratch.get();
    SIZE.call(datatype, scratch.address(0), 0);
    return scratch.getLong(0);
  }

  public static long extent(long datatype) {
    Scratch scratch = Scratch.get();
    EXTENT.call(datatype, scratch.address(0), scratch.address(1));
    return scratch.getLong(1);
  }

  public static boolean isDerived(long datatype) {
    return derivedCombiner(count(datatype).combiner()) != null;
  }

  /** The name of a predefined datatype, the same on every library. */
  public static String name(long datatype) {
    for (Predefined known : Predefined.values()) {
      if (known.handle() == datatype) {
        return "MPI_" + known;
      }
    }
    int combiner = count(datatype).combiner();
    for (Constant fortran :
        List.of(
            Constant.COMBINER_F90_REAL,
            Constant.COMBINER_F90_COMPLEX,
            Constant.COMBINER_F90_INTEGER)) {
      if (fortran.value() == combiner) {
        return fortran.name().replace("COMBINER_F90", "MPI") + measure(datatype).size();
      }
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment name = arena.allocate(Constant.MAX_OBJECT_NAME.value() + 1L);
      NAME.call(datatype, name.address(), Scratch.get().address(0));
      return name.getString(0);
    }
  }

  /** Decodes one level of a derived datatype. The caller must close the result. */
  public static Contents contents(long datatype) {
    Counts counts = count(datatype);
    Constant combiner = derivedCombiner(counts.combiner());
    if (combiner == null) {
      throw new IllegalArgumentException("A predefined datatype has no contents");
    }
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment integers = arena.allocate(ValueLayout.JAVA_INT, counts.integers());
      MemorySegment addresses = arena.allocate(ValueLayout.JAVA_LONG, counts.addresses());
      MemorySegment large = arena.allocate(ValueLayout.JAVA_LONG, counts.large());
      MemorySegment handles = arena.allocate(ValueLayout.JAVA_LONG, counts.parts());
      if (LARGE) {
        CONTENTS_C.call(
            datatype,
            counts.integers(),
            counts.addresses(),
            counts.large(),
            counts.parts(),
            integers.address(),
            addresses.address(),
            large.address(),
            handles.address());
      } else {
        CONTENTS.call(
            datatype,
            counts.integers(),
            counts.addresses(),
            counts.parts(),
            integers.address(),
            addresses.address(),
            handles.address());
      }
      List<Part> parts = adopt(handles, counts.parts());
      return new Contents(combiner, inCallOrder(combiner, integers, addresses, large), parts);
    }
  }

  private static List<Part> adopt(MemorySegment handles, long count) {
    Library library = Library.loaded();
    List<Part> parts = new ArrayList<>();
    for (long i = 0; i < count; i++) {
      long handle =
          library.readHandle(HandleKind.DATATYPE, handles, i * library.sizeOf(HandleKind.DATATYPE));
      parts.add(
          new Part(
              handle,
              isDerived(handle)
                  ? new OwnedHandle(HandleKind.DATATYPE, handle, TypeCalls.FREE)
                  : null));
    }
    return parts;
  }

  private static List<Long> inCallOrder(
      Constant combiner, MemorySegment integers, MemorySegment addresses, MemorySegment large) {
    List<Long> numbers = new ArrayList<>();
    for (int integer : integers.toArray(ValueLayout.JAVA_INT)) {
      numbers.add((long) integer);
    }
    numbers.addAll(longs(addresses));
    // Only these two keep ints beside their large counts, which follow the number of dimensions.
    int place =
        switch (combiner) {
          case COMBINER_SUBARRAY -> 1;
          case COMBINER_DARRAY -> 3;
          default -> numbers.size();
        };
    numbers.addAll(place, longs(large));
    return numbers;
  }

  private static List<Long> longs(MemorySegment array) {
    return Arrays.stream(array.toArray(ValueLayout.JAVA_LONG)).boxed().toList();
  }

  private static Counts count(long datatype) {
    Scratch s = Scratch.get();
    if (LARGE) {
      ENVELOPE_C.call(
          datatype, s.address(0), s.address(1), s.address(2), s.address(3), s.address(4));
      return new Counts(s.getInt(4), s.getLong(0), s.getLong(1), s.getLong(2), s.getLong(3));
    }
    ENVELOPE.call(datatype, s.address(0), s.address(1), s.address(2), s.address(3));
    return new Counts(s.getInt(3), s.getInt(0), s.getInt(1), 0, s.getInt(2));
  }

  private static @Nullable Constant derivedCombiner(int value) {
    for (Constant combiner : DERIVED) {
      if (combiner.value() == value) {
        return combiner;
      }
    }
    return null;
  }
}
