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
 * The MPI type of {@code T14}: extent 241, size 205.
 *
 * <pre>
 * offset  bytes  field
 *      0      4  x
 *      4     16  größe
 *     20      5  名
 *     25    216  𝑥
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T14Mpi extends StructCode<Twins.T14> {
  private static final long X_OFFSET = 0;

  private static final long GRÖSSE_OFFSET = 4;

  private static final long 名_OFFSET = 20;

  private static final long 𝑥_OFFSET = 25;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T14> TYPE = Types.register(new Twins_T14Mpi().plainRecordType(0x7a340c71807c2913L));

  private Code<double[][]> größeCode;

  private Code<String> 名Code;

  private Code<Twins.T1[][]> 𝑥Code;

  private Twins_T14Mpi() {
    super(2, Twins.T14.class, true);
  }

  @Override
  protected void describe(Members members) {
    members.add("x", MpiType.FLOAT);
    größeCode = members.add("größe", Types.array(Types.primitiveArray(MpiType.DOUBLE, 1), 2));
    名Code = members.add("名", Types.string(5));
    𝑥Code = members.add("𝑥", Types.array(Types.array(Twins_T1Mpi.TYPE, 3), 3));
  }

  @Override
  public void put(Twins.T14 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "";
    try {
      memory.set(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + X_OFFSET, value.x());
      field = "größe";
      größeCode.put(value.größe(), memory, offset + GRÖSSE_OFFSET, gapFree);
      field = "名";
      名Code.put(value.名(), memory, offset + 名_OFFSET, gapFree);
      field = "𝑥";
      𝑥Code.put(value.𝑥(), memory, offset + 𝑥_OFFSET, gapFree);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T14 get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "";
    try {
      float xValue = memory.get(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + X_OFFSET);
      field = "größe";
      double[][] größeValue = größeCode.get(memory, offset + GRÖSSE_OFFSET, gapFree);
      field = "名";
      String 名Value = 名Code.get(memory, offset + 名_OFFSET, gapFree);
      field = "𝑥";
      Twins.T1[][] 𝑥Value = 𝑥Code.get(memory, offset + 𝑥_OFFSET, gapFree);
      field = "";
      return new Twins.T14(xValue, größeValue, 名Value, 𝑥Value);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T14> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T14> buffer) {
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

    public float x() {
      return memory.get(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + X_OFFSET);
    }

    public void x(float value) {
      memory.set(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + X_OFFSET, value);
    }

    public double[][] größe() {
      return Views.get(TYPE, 1, memory, offset + GRÖSSE_OFFSET, "T14.größe");
    }

    public void größe(double[][] value) {
      Views.set(TYPE, 1, value, memory, offset + GRÖSSE_OFFSET, "T14.größe");
    }

    public double größe(int i0, int i1) {
      return memory.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset + GRÖSSE_OFFSET
          + Views.index(i0, 2) * 8 + Views.index(i1, 1) * 8);
    }

    public void größe(int i0, int i1, double value) {
      memory.set(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset + GRÖSSE_OFFSET + Views.index(i0, 2) * 8
          + Views.index(i1, 1) * 8, value);
    }

    public String 名() {
      return Views.get(TYPE, 2, memory, offset + 名_OFFSET, "T14.名");
    }

    public void 名(String value) {
      Views.set(TYPE, 2, value, memory, offset + 名_OFFSET, "T14.名");
    }

    public Twins.T1[][] 𝑥() {
      return Views.get(TYPE, 3, memory, offset + 𝑥_OFFSET, "T14.𝑥");
    }

    public void 𝑥(Twins.T1[][] value) {
      Views.set(TYPE, 3, value, memory, offset + 𝑥_OFFSET, "T14.𝑥");
    }

    public Twins_T1Mpi.View 𝑥(int i0, int i1) {
      return new Twins_T1Mpi.View(memory, offset + 𝑥_OFFSET + Views.index(i0, 3) * 72
          + Views.index(i1, 3) * 24);
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public float x;

    public final double[][] größe = keep(new double[2][1]);

    public String 名;

    public final Twins_T1Mpi.Cursor[][] 𝑥 = keep(parts(new Twins_T1Mpi.Cursor[3][3], Twins_T1Mpi.Cursor::new));

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T14> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      this.x = memory.get(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + X_OFFSET);
      restoreArrays();
      readArray(1, this.größe, memory, offset + GRÖSSE_OFFSET, "T14.größe");
      this.名 = Views.get(TYPE, 2, memory, offset + 名_OFFSET, "T14.名");
      readParts(this.𝑥, memory, offset + 𝑥_OFFSET);
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      memory.set(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + X_OFFSET, this.x);
      Views.set(TYPE, 1, this.größe, memory, offset + GRÖSSE_OFFSET, "T14.größe");
      Views.set(TYPE, 2, this.名, memory, offset + 名_OFFSET, "T14.名");
      writeParts(this.𝑥, memory, offset + 𝑥_OFFSET);
    }
  }
}
