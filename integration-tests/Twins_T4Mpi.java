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
 * The MPI type of {@code T4}: extent 23, size 23.
 *
 * <pre>
 * offset  bytes  field
 *      0      6  a$b
 *      6      4  lambda
 *     10      3  _y
 *     13      8  x
 *     21      2  größe
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T4Mpi extends StructCode<Twins.T4> {
  private static final long A$B_OFFSET = 0;

  private static final long LAMBDA_OFFSET = 6;

  private static final long _Y_OFFSET = 10;

  private static final long X_OFFSET = 13;

  private static final long GRÖSSE_OFFSET = 21;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T4> TYPE = Types.register(new Twins_T4Mpi().plainRecordType(0x5b17518572b0f508L));

  private Code<boolean[][]> a$bCode;

  private Code<char[][]> lambdaCode;

  private Code<byte[]> _yCode;

  private Twins_T4Mpi() {
    super(2, Twins.T4.class, true);
  }

  @Override
  protected void describe(Members members) {
    a$bCode = members.add("a$b", Types.array(Types.primitiveArray(MpiType.BOOLEAN, 2), 3));
    lambdaCode = members.add("lambda", Types.array(Types.primitiveArray(MpiType.CHAR, 2), 1));
    _yCode = members.add("_y", Types.primitiveArray(MpiType.BYTE, 3));
    members.add("x", MpiType.LONG);
    members.add("größe", MpiType.CHAR);
  }

  @Override
  public void put(Twins.T4 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "";
    try {
      field = "a$b";
      a$bCode.put(value.a$b(), memory, offset + A$B_OFFSET, gapFree);
      field = "lambda";
      lambdaCode.put(value.lambda(), memory, offset + LAMBDA_OFFSET, gapFree);
      field = "_y";
      _yCode.put(value._y(), memory, offset + _Y_OFFSET, gapFree);
      field = "";
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + X_OFFSET, value.x());
      memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset + GRÖSSE_OFFSET, value.größe());
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T4 get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "";
    try {
      field = "a$b";
      boolean[][] a$bValue = a$bCode.get(memory, offset + A$B_OFFSET, gapFree);
      field = "lambda";
      char[][] lambdaValue = lambdaCode.get(memory, offset + LAMBDA_OFFSET, gapFree);
      field = "_y";
      byte[] _yValue = _yCode.get(memory, offset + _Y_OFFSET, gapFree);
      field = "";
      long xValue = memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + X_OFFSET);
      char größeValue = memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset + GRÖSSE_OFFSET);
      return new Twins.T4(a$bValue, lambdaValue, _yValue, xValue, größeValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T4> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T4> buffer) {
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

    public boolean[][] a$b() {
      return Views.get(TYPE, 0, memory, offset + A$B_OFFSET, "T4.a$b");
    }

    public void a$b(boolean[][] value) {
      Views.set(TYPE, 0, value, memory, offset + A$B_OFFSET, "T4.a$b");
    }

    public boolean a$b(int i0, int i1) {
      return Views.toBoolean(memory.get(ValueLayout.JAVA_BYTE, offset + A$B_OFFSET
          + Views.index(i0, 3) * 2 + Views.index(i1, 2) * 1), "T4.a$b");
    }

    public void a$b(int i0, int i1, boolean value) {
      memory.set(ValueLayout.JAVA_BOOLEAN, offset + A$B_OFFSET + Views.index(i0, 3) * 2
          + Views.index(i1, 2) * 1, value);
    }

    public char[][] lambda() {
      return Views.get(TYPE, 1, memory, offset + LAMBDA_OFFSET, "T4.lambda");
    }

    public void lambda(char[][] value) {
      Views.set(TYPE, 1, value, memory, offset + LAMBDA_OFFSET, "T4.lambda");
    }

    public char lambda(int i0, int i1) {
      return memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset + LAMBDA_OFFSET
          + Views.index(i0, 1) * 4 + Views.index(i1, 2) * 2);
    }

    public void lambda(int i0, int i1, char value) {
      memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset + LAMBDA_OFFSET + Views.index(i0, 1) * 4
          + Views.index(i1, 2) * 2, value);
    }

    public byte[] _y() {
      return Views.get(TYPE, 2, memory, offset + _Y_OFFSET, "T4._y");
    }

    public void _y(byte[] value) {
      Views.set(TYPE, 2, value, memory, offset + _Y_OFFSET, "T4._y");
    }

    public byte _y(int i0) {
      return memory.get(ValueLayout.JAVA_BYTE, offset + _Y_OFFSET + Views.index(i0, 3) * 1);
    }

    public void _y(int i0, byte value) {
      memory.set(ValueLayout.JAVA_BYTE, offset + _Y_OFFSET + Views.index(i0, 3) * 1, value);
    }

    public long x() {
      return memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + X_OFFSET);
    }

    public void x(long value) {
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + X_OFFSET, value);
    }

    public char größe() {
      return memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset + GRÖSSE_OFFSET);
    }

    public void größe(char value) {
      memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset + GRÖSSE_OFFSET, value);
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public final boolean[][] a$b = keep(new boolean[3][2]);

    public final char[][] lambda = keep(new char[1][2]);

    public final byte[] _y = new byte[3];

    public long x;

    public char größe;

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T4> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      restoreArrays();
      readArray(0, this.a$b, memory, offset + A$B_OFFSET, "T4.a$b");
      readArray(1, this.lambda, memory, offset + LAMBDA_OFFSET, "T4.lambda");
      MemorySegment.copy(memory, ValueLayout.JAVA_BYTE, offset + _Y_OFFSET, this._y, 0, 3);
      this.x = memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + X_OFFSET);
      this.größe = memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset + GRÖSSE_OFFSET);
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      Views.set(TYPE, 0, this.a$b, memory, offset + A$B_OFFSET, "T4.a$b");
      Views.set(TYPE, 1, this.lambda, memory, offset + LAMBDA_OFFSET, "T4.lambda");
      MemorySegment.copy(this._y, 0, memory, ValueLayout.JAVA_BYTE, offset + _Y_OFFSET, 3);
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + X_OFFSET, this.x);
      memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset + GRÖSSE_OFFSET, this.größe);
    }
  }
}
