import dev.mpirecords.type.FloatComplex;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.spi.Code;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.ElementCursor;
import dev.mpirecords.type.spi.Encoder;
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
 * The MPI type of {@code T6}: extent 40, size 32.
 *
 * <pre>
 * offset  bytes  field
 *      0      8  _y
 *      8      8  x
 *     16     24  größe
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T6Mpi extends StructCode<Twins.T6> {
  private static final long _Y_OFFSET = 0;

  private static final long X_OFFSET = 8;

  private static final long GRÖSSE_OFFSET = 16;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T6> TYPE = Types.register(new Twins_T6Mpi().plainRecordType(0x977f734884a77d7eL));

  private Code<FloatComplex> xCode;

  private Code<Twins.T0> größeCode;

  private Twins_T6Mpi() {
    super(2, Twins.T6.class, false);
  }

  @Override
  protected void describe(Members members) {
    members.add("_y", MpiType.DOUBLE);
    xCode = members.add("x", MpiType.FLOAT_COMPLEX);
    größeCode = members.add("größe", Twins_T0Mpi.TYPE);
  }

  @Override
  public void put(Twins.T6 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "";
    try {
      memory.set(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset + _Y_OFFSET, value._y());
      field = "x";
      xCode.put(value.x(), memory, offset + X_OFFSET, gapFree);
      field = "größe";
      größeCode.put(value.größe(), memory, offset + GRÖSSE_OFFSET, gapFree);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T6 get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "";
    try {
      double _yValue = memory.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset + _Y_OFFSET);
      field = "x";
      FloatComplex xValue = xCode.get(memory, offset + X_OFFSET, gapFree);
      field = "größe";
      Twins.T0 größeValue = größeCode.get(memory, offset + GRÖSSE_OFFSET, gapFree);
      field = "";
      return new Twins.T6(_yValue, xValue, größeValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public void writeTo(Twins.T6 value, Encoder encoder) {
    requireValue(value);
    String field = "";
    try {
      encoder.putDouble(value._y());
      field = "x";
      xCode.writeTo(value.x(), encoder);
      field = "größe";
      größeCode.writeTo(value.größe(), encoder);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T6 readFrom(Decoder decoder) {
    String field = "";
    try {
      double _yValue = decoder.getDouble();
      field = "x";
      FloatComplex xValue = xCode.readFrom(decoder);
      field = "größe";
      Twins.T0 größeValue = größeCode.readFrom(decoder);
      field = "";
      return new Twins.T6(_yValue, xValue, größeValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T6> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T6> buffer) {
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

    public double _y() {
      return memory.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset + _Y_OFFSET);
    }

    public void _y(double value) {
      memory.set(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset + _Y_OFFSET, value);
    }

    public FloatComplex x() {
      return Views.get(TYPE, 1, memory, offset + X_OFFSET, "T6.x");
    }

    public void x(FloatComplex value) {
      Views.set(TYPE, 1, value, memory, offset + X_OFFSET, "T6.x");
    }

    public Twins_T0Mpi.View größe() {
      return new Twins_T0Mpi.View(memory, offset + GRÖSSE_OFFSET);
    }

    public void größe(Twins.T0 value) {
      Views.set(TYPE, 2, value, memory, offset + GRÖSSE_OFFSET, "T6.größe");
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public double _y;

    public FloatComplex x;

    public final Twins_T0Mpi.Cursor größe = new Twins_T0Mpi.Cursor();

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T6> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      this._y = memory.get(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset + _Y_OFFSET);
      this.x = Views.get(TYPE, 1, memory, offset + X_OFFSET, "T6.x");
      this.größe.read(memory, offset + GRÖSSE_OFFSET);
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      memory.set(ValueLayout.JAVA_DOUBLE_UNALIGNED, offset + _Y_OFFSET, this._y);
      Views.set(TYPE, 1, this.x, memory, offset + X_OFFSET, "T6.x");
      this.größe.write(memory, offset + GRÖSSE_OFFSET);
    }
  }
}
