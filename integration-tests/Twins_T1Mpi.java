import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.spi.Code;
import dev.mpirecords.type.spi.ElementCursor;
import dev.mpirecords.type.spi.Generated;
import dev.mpirecords.type.spi.Members;
import dev.mpirecords.type.spi.StructCode;
import dev.mpirecords.type.spi.Types;
import dev.mpirecords.type.spi.Views;
import java.lang.Override;
import java.lang.String;
import java.lang.SuppressWarnings;
import java.lang.Throwable;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * The MPI type of {@code T1}: extent 24, size 20.
 *
 * <pre>
 * offset  bytes  field
 *      0      2  größe
 *      2      2  名
 *      8     16  𝑥
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T1Mpi extends StructCode<Twins.T1> {
  private static final long GRÖSSE_OFFSET = 0;

  private static final long 名_OFFSET = 2;

  private static final long 𝑥_OFFSET = 8;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T1> TYPE = Types.register(new Twins_T1Mpi().plainRecordType(0xa50b4408ec75529fL));

  private Code<long[]> 𝑥Code;

  private Twins_T1Mpi() {
    super(2, Twins.T1.class, false);
  }

  @Override
  protected void describe(Members members) {
    members.add("größe", MpiType.SHORT);
    members.add("名", MpiType.UNSIGNED_SHORT);
    𝑥Code = members.add("𝑥", Types.primitiveArray(MpiType.UNSIGNED_LONG, 2));
  }

  @Override
  public void put(Twins.T1 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "";
    try {
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + GRÖSSE_OFFSET, value.größe());
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 名_OFFSET, value.名());
      field = "𝑥";
      𝑥Code.put(value.𝑥(), memory, offset + (gapFree ? 4 : 𝑥_OFFSET), gapFree);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T1 get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "";
    try {
      short größeValue = memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + GRÖSSE_OFFSET);
      short 名Value = memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 名_OFFSET);
      field = "𝑥";
      long[] 𝑥Value = 𝑥Code.get(memory, offset + (gapFree ? 4 : 𝑥_OFFSET), gapFree);
      field = "";
      return new Twins.T1(größeValue, 名Value, 𝑥Value);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T1> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T1> buffer) {
    return new Cursor(buffer);
  }

  /**
   * Reads and writes the fields of one element in place.
   */
  public static final class View {
    private final MemorySegment memory;

    private final long offset;

    public View(MemorySegment memory, long offset) {
      this.memory = memory;
      this.offset = offset;
    }

    public short größe() {
      return memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + GRÖSSE_OFFSET);
    }

    public void größe(short value) {
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + GRÖSSE_OFFSET, value);
    }

    public short 名() {
      return memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 名_OFFSET);
    }

    public void 名(short value) {
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 名_OFFSET, value);
    }

    public long[] 𝑥() {
      return Views.get(TYPE, 2, memory, offset + 𝑥_OFFSET, "T1.𝑥");
    }

    public void 𝑥(long[] value) {
      Views.set(TYPE, 2, value, memory, offset + 𝑥_OFFSET, "T1.𝑥");
    }

    public long 𝑥(int i0) {
      return memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + 𝑥_OFFSET
          + Views.index(i0, 2) * 8);
    }

    public void 𝑥(int i0, long value) {
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + 𝑥_OFFSET
          + Views.index(i0, 2) * 8, value);
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public short größe;

    public short 名;

    public final long[] 𝑥 = new long[2];

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T1> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      this.größe = memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + GRÖSSE_OFFSET);
      this.名 = memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 名_OFFSET);
      MemorySegment.copy(memory, ValueLayout.JAVA_LONG_UNALIGNED, offset + 𝑥_OFFSET, this.𝑥, 0, 2);
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + GRÖSSE_OFFSET, this.größe);
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 名_OFFSET, this.名);
      MemorySegment.copy(this.𝑥, 0, memory, ValueLayout.JAVA_LONG_UNALIGNED, offset + 𝑥_OFFSET, 2);
    }
  }
}
