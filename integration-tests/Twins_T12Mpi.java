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
 * The MPI type of {@code T12}: extent 88, size 79.
 *
 * <pre>
 * offset  bytes  field
 *      0      8  lambda
 *      8      2  _y
 *     12     16  x
 *     32     56  größe
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T12Mpi extends StructCode<Twins.T12> {
  private static final long LAMBDA_OFFSET = 0;

  private static final long _Y_OFFSET = 8;

  private static final long X_OFFSET = 12;

  private static final long GRÖSSE_OFFSET = 32;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T12> TYPE = Types.register(new Twins_T12Mpi().plainRecordType(0xb5a02e8b89c7f433L));

  private Code<boolean[]> _yCode;

  private Code<Twins.T5> xCode;

  private Code<Twins.T7> größeCode;

  private Twins_T12Mpi() {
    super(2, Twins.T12.class, false);
  }

  @Override
  protected void describe(Members members) {
    members.add("lambda", MpiType.UNSIGNED_LONG);
    _yCode = members.add("_y", Types.primitiveArray(MpiType.BOOLEAN, 2));
    xCode = members.add("x", Twins_T5Mpi.TYPE);
    größeCode = members.add("größe", Twins_T7Mpi.TYPE);
  }

  @Override
  public void put(Twins.T12 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "";
    try {
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + LAMBDA_OFFSET, value.lambda());
      field = "_y";
      _yCode.put(value._y(), memory, offset + _Y_OFFSET, gapFree);
      field = "x";
      xCode.put(value.x(), memory, offset + (gapFree ? 10 : X_OFFSET), gapFree);
      field = "größe";
      größeCode.put(value.größe(), memory, offset + (gapFree ? 26 : GRÖSSE_OFFSET), gapFree);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T12 get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "";
    try {
      long lambdaValue = memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + LAMBDA_OFFSET);
      field = "_y";
      boolean[] _yValue = _yCode.get(memory, offset + _Y_OFFSET, gapFree);
      field = "x";
      Twins.T5 xValue = xCode.get(memory, offset + (gapFree ? 10 : X_OFFSET), gapFree);
      field = "größe";
      Twins.T7 größeValue = größeCode.get(memory, offset + (gapFree ? 26 : GRÖSSE_OFFSET), gapFree);
      field = "";
      return new Twins.T12(lambdaValue, _yValue, xValue, größeValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T12> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T12> buffer) {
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

    public long lambda() {
      return memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + LAMBDA_OFFSET);
    }

    public void lambda(long value) {
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + LAMBDA_OFFSET, value);
    }

    public boolean[] _y() {
      return Views.get(TYPE, 1, memory, offset + _Y_OFFSET, "T12._y");
    }

    public void _y(boolean[] value) {
      Views.set(TYPE, 1, value, memory, offset + _Y_OFFSET, "T12._y");
    }

    public boolean _y(int i0) {
      return Views.toBoolean(memory.get(ValueLayout.JAVA_BYTE, offset + _Y_OFFSET
          + Views.index(i0, 2) * 1), "T12._y");
    }

    public void _y(int i0, boolean value) {
      memory.set(ValueLayout.JAVA_BOOLEAN, offset + _Y_OFFSET + Views.index(i0, 2) * 1, value);
    }

    public Twins_T5Mpi.View x() {
      return new Twins_T5Mpi.View(memory, offset + X_OFFSET);
    }

    public void x(Twins.T5 value) {
      Views.set(TYPE, 2, value, memory, offset + X_OFFSET, "T12.x");
    }

    public Twins_T7Mpi.View größe() {
      return new Twins_T7Mpi.View(memory, offset + GRÖSSE_OFFSET);
    }

    public void größe(Twins.T7 value) {
      Views.set(TYPE, 3, value, memory, offset + GRÖSSE_OFFSET, "T12.größe");
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public long lambda;

    public final boolean[] _y = new boolean[2];

    public final Twins_T5Mpi.Cursor x = new Twins_T5Mpi.Cursor();

    public final Twins_T7Mpi.Cursor größe = new Twins_T7Mpi.Cursor();

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T12> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      this.lambda = memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + LAMBDA_OFFSET);
      readArray(1, this._y, memory, offset + _Y_OFFSET, "T12._y");
      this.x.read(memory, offset + X_OFFSET);
      this.größe.read(memory, offset + GRÖSSE_OFFSET);
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + LAMBDA_OFFSET, this.lambda);
      Views.set(TYPE, 1, this._y, memory, offset + _Y_OFFSET, "T12._y");
      this.x.write(memory, offset + X_OFFSET);
      this.größe.write(memory, offset + GRÖSSE_OFFSET);
    }
  }
}
