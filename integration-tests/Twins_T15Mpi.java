import dev.mpirecords.type.DoubleComplex;
import dev.mpirecords.type.FloatComplex;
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
 * The MPI type of {@code T15}: extent 104, size 88.
 *
 * <pre>
 * offset  bytes  field
 *      0      8  größe
 *      8     16  名
 *     24      4  𝑥
 *     32     72  a$b
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T15Mpi extends StructCode<Twins.T15> {
  private static final long GRÖSSE_OFFSET = 0;

  private static final long 名_OFFSET = 8;

  private static final long 𝑥_OFFSET = 24;

  private static final long A$B_OFFSET = 32;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T15> TYPE = Types.register(new Twins_T15Mpi().plainRecordType(0x57acd25779538aaaL));

  private Code<FloatComplex> größeCode;

  private Code<DoubleComplex> 名Code;

  private Code<short[]> 𝑥Code;

  private Code<Twins.T1[]> a$bCode;

  private Twins_T15Mpi() {
    super(2, Twins.T15.class, false);
  }

  @Override
  protected void describe(Members members) {
    größeCode = members.add("größe", MpiType.FLOAT_COMPLEX);
    名Code = members.add("名", MpiType.DOUBLE_COMPLEX);
    𝑥Code = members.add("𝑥", Types.primitiveArray(MpiType.UNSIGNED_SHORT, 2));
    a$bCode = members.add("a$b", Types.array(Twins_T1Mpi.TYPE, 3));
  }

  @Override
  public void put(Twins.T15 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "";
    try {
      field = "größe";
      größeCode.put(value.größe(), memory, offset + GRÖSSE_OFFSET, gapFree);
      field = "名";
      名Code.put(value.名(), memory, offset + 名_OFFSET, gapFree);
      field = "𝑥";
      𝑥Code.put(value.𝑥(), memory, offset + 𝑥_OFFSET, gapFree);
      field = "a$b";
      a$bCode.put(value.a$b(), memory, offset + (gapFree ? 28 : A$B_OFFSET), gapFree);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T15 get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "";
    try {
      field = "größe";
      FloatComplex größeValue = größeCode.get(memory, offset + GRÖSSE_OFFSET, gapFree);
      field = "名";
      DoubleComplex 名Value = 名Code.get(memory, offset + 名_OFFSET, gapFree);
      field = "𝑥";
      short[] 𝑥Value = 𝑥Code.get(memory, offset + 𝑥_OFFSET, gapFree);
      field = "a$b";
      Twins.T1[] a$bValue = a$bCode.get(memory, offset + (gapFree ? 28 : A$B_OFFSET), gapFree);
      field = "";
      return new Twins.T15(größeValue, 名Value, 𝑥Value, a$bValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T15> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T15> buffer) {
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

    public FloatComplex größe() {
      return Views.get(TYPE, 0, memory, offset + GRÖSSE_OFFSET, "T15.größe");
    }

    public void größe(FloatComplex value) {
      Views.set(TYPE, 0, value, memory, offset + GRÖSSE_OFFSET, "T15.größe");
    }

    public DoubleComplex 名() {
      return Views.get(TYPE, 1, memory, offset + 名_OFFSET, "T15.名");
    }

    public void 名(DoubleComplex value) {
      Views.set(TYPE, 1, value, memory, offset + 名_OFFSET, "T15.名");
    }

    public short[] 𝑥() {
      return Views.get(TYPE, 2, memory, offset + 𝑥_OFFSET, "T15.𝑥");
    }

    public void 𝑥(short[] value) {
      Views.set(TYPE, 2, value, memory, offset + 𝑥_OFFSET, "T15.𝑥");
    }

    public short 𝑥(int i0) {
      return memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET
          + Views.index(i0, 2) * 2);
    }

    public void 𝑥(int i0, short value) {
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET
          + Views.index(i0, 2) * 2, value);
    }

    public Twins.T1[] a$b() {
      return Views.get(TYPE, 3, memory, offset + A$B_OFFSET, "T15.a$b");
    }

    public void a$b(Twins.T1[] value) {
      Views.set(TYPE, 3, value, memory, offset + A$B_OFFSET, "T15.a$b");
    }

    public Twins_T1Mpi.View a$b(int i0) {
      return new Twins_T1Mpi.View(memory, offset + A$B_OFFSET + Views.index(i0, 3) * 24);
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public FloatComplex größe;

    public DoubleComplex 名;

    public final short[] 𝑥 = new short[2];

    public final Twins_T1Mpi.Cursor[] a$b = keep(parts(new Twins_T1Mpi.Cursor[3], Twins_T1Mpi.Cursor::new));

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T15> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      this.größe = Views.get(TYPE, 0, memory, offset + GRÖSSE_OFFSET, "T15.größe");
      this.名 = Views.get(TYPE, 1, memory, offset + 名_OFFSET, "T15.名");
      MemorySegment.copy(memory, ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET, this.𝑥, 0, 2);
      restoreArrays();
      readParts(this.a$b, memory, offset + A$B_OFFSET);
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      Views.set(TYPE, 0, this.größe, memory, offset + GRÖSSE_OFFSET, "T15.größe");
      Views.set(TYPE, 1, this.名, memory, offset + 名_OFFSET, "T15.名");
      MemorySegment.copy(this.𝑥, 0, memory, ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET, 2);
      writeParts(this.a$b, memory, offset + A$B_OFFSET);
    }
  }
}
