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
 * The MPI type of {@code T2}: extent 28, size 28.
 *
 * <pre>
 * offset  bytes  field
 *      0      4  名
 *      4      4  𝑥
 *      8      6  a$b
 *     14      2  lambda
 *     16     12  _y
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T2Mpi extends StructCode<Twins.T2> {
  private static final long 名_OFFSET = 0;

  private static final long 𝑥_OFFSET = 4;

  private static final long A$B_OFFSET = 8;

  private static final long LAMBDA_OFFSET = 14;

  private static final long _Y_OFFSET = 16;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T2> TYPE = Types.register(new Twins_T2Mpi().plainRecordType(0x9f1d98534ad3ef29L));

  private Code<short[]> a$bCode;

  private Code<float[]> _yCode;

  private Twins_T2Mpi() {
    super(2, Twins.T2.class, false);
  }

  @Override
  protected void describe(Members members) {
    members.add("名", MpiType.INT);
    members.add("𝑥", MpiType.UNSIGNED_INT);
    a$bCode = members.add("a$b", Types.primitiveArray(MpiType.SHORT, 3));
    members.add("lambda", MpiType.CHAR);
    _yCode = members.add("_y", Types.primitiveArray(MpiType.FLOAT, 3));
  }

  @Override
  public void put(Twins.T2 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "";
    try {
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + 名_OFFSET, value.名());
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + 𝑥_OFFSET, value.𝑥());
      field = "a$b";
      a$bCode.put(value.a$b(), memory, offset + A$B_OFFSET, gapFree);
      field = "";
      memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset + LAMBDA_OFFSET, value.lambda());
      field = "_y";
      _yCode.put(value._y(), memory, offset + _Y_OFFSET, gapFree);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T2 get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "";
    try {
      int 名Value = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + 名_OFFSET);
      int 𝑥Value = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + 𝑥_OFFSET);
      field = "a$b";
      short[] a$bValue = a$bCode.get(memory, offset + A$B_OFFSET, gapFree);
      field = "";
      char lambdaValue = memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset + LAMBDA_OFFSET);
      field = "_y";
      float[] _yValue = _yCode.get(memory, offset + _Y_OFFSET, gapFree);
      field = "";
      return new Twins.T2(名Value, 𝑥Value, a$bValue, lambdaValue, _yValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T2> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T2> buffer) {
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

    public int 名() {
      return memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + 名_OFFSET);
    }

    public void 名(int value) {
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + 名_OFFSET, value);
    }

    public int 𝑥() {
      return memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + 𝑥_OFFSET);
    }

    public void 𝑥(int value) {
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + 𝑥_OFFSET, value);
    }

    public short[] a$b() {
      return Views.get(TYPE, 2, memory, offset + A$B_OFFSET, "T2.a$b");
    }

    public void a$b(short[] value) {
      Views.set(TYPE, 2, value, memory, offset + A$B_OFFSET, "T2.a$b");
    }

    public short a$b(int i0) {
      return memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + A$B_OFFSET
          + Views.index(i0, 3) * 2);
    }

    public void a$b(int i0, short value) {
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + A$B_OFFSET
          + Views.index(i0, 3) * 2, value);
    }

    public char lambda() {
      return memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset + LAMBDA_OFFSET);
    }

    public void lambda(char value) {
      memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset + LAMBDA_OFFSET, value);
    }

    public float[] _y() {
      return Views.get(TYPE, 4, memory, offset + _Y_OFFSET, "T2._y");
    }

    public void _y(float[] value) {
      Views.set(TYPE, 4, value, memory, offset + _Y_OFFSET, "T2._y");
    }

    public float _y(int i0) {
      return memory.get(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + _Y_OFFSET
          + Views.index(i0, 3) * 4);
    }

    public void _y(int i0, float value) {
      memory.set(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + _Y_OFFSET
          + Views.index(i0, 3) * 4, value);
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public int 名;

    public int 𝑥;

    public final short[] a$b = new short[3];

    public char lambda;

    public final float[] _y = new float[3];

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T2> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      this.名 = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + 名_OFFSET);
      this.𝑥 = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + 𝑥_OFFSET);
      MemorySegment.copy(memory, ValueLayout.JAVA_SHORT_UNALIGNED, offset + A$B_OFFSET, this.a$b, 0, 3);
      this.lambda = memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset + LAMBDA_OFFSET);
      MemorySegment.copy(memory, ValueLayout.JAVA_FLOAT_UNALIGNED, offset + _Y_OFFSET, this._y, 0, 3);
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + 名_OFFSET, this.名);
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + 𝑥_OFFSET, this.𝑥);
      MemorySegment.copy(this.a$b, 0, memory, ValueLayout.JAVA_SHORT_UNALIGNED, offset + A$B_OFFSET, 3);
      memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset + LAMBDA_OFFSET, this.lambda);
      MemorySegment.copy(this._y, 0, memory, ValueLayout.JAVA_FLOAT_UNALIGNED, offset + _Y_OFFSET, 3);
    }
  }
}
