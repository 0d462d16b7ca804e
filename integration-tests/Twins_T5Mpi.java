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
import java.lang.invoke.MethodHandles;

/**
 * The MPI type of {@code T5}: extent 16, size 16.
 *
 * <pre>
 * offset  bytes  field
 *      0      4  lambda
 *      4      4  _y
 *      8      4  x
 *     12      4  größe
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T5Mpi extends StructCode<Twins.T5> {
  private static final long LAMBDA_OFFSET = 0;

  private static final long _Y_OFFSET = 4;

  private static final long X_OFFSET = 8;

  private static final long GRÖSSE_OFFSET = 12;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T5> TYPE = Types.register(new Twins_T5Mpi().plainRecordType(0x3a6f486dd5dc99d2L));

  private Code<Twins.Side> lambdaCode;

  private Twins_T5Mpi() {
    super(2, Twins.T5.class, false);
  }

  @Override
  protected void describe(Members members) {
    lambdaCode = members.add("lambda", Types.enumeration(Twins.Side.class, MethodHandles.lookup()));
    members.add("_y", MpiType.FLOAT);
    members.add("x", MpiType.UNSIGNED_INT);
    members.add("größe", MpiType.UNSIGNED_INT);
  }

  @Override
  public void put(Twins.T5 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "";
    try {
      field = "lambda";
      lambdaCode.put(value.lambda(), memory, offset + LAMBDA_OFFSET, gapFree);
      field = "";
      memory.set(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + _Y_OFFSET, value._y());
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + X_OFFSET, value.x());
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + GRÖSSE_OFFSET, value.größe());
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T5 get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "";
    try {
      field = "lambda";
      Twins.Side lambdaValue = lambdaCode.get(memory, offset + LAMBDA_OFFSET, gapFree);
      field = "";
      float _yValue = memory.get(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + _Y_OFFSET);
      int xValue = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + X_OFFSET);
      int größeValue = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + GRÖSSE_OFFSET);
      return new Twins.T5(lambdaValue, _yValue, xValue, größeValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public void writeTo(Twins.T5 value, Encoder encoder) {
    requireValue(value);
    String field = "";
    try {
      field = "lambda";
      lambdaCode.writeTo(value.lambda(), encoder);
      field = "";
      encoder.putFloat(value._y());
      encoder.putInt(value.x());
      encoder.putInt(value.größe());
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T5 readFrom(Decoder decoder) {
    String field = "";
    try {
      field = "lambda";
      Twins.Side lambdaValue = lambdaCode.readFrom(decoder);
      field = "";
      float _yValue = decoder.getFloat();
      int xValue = decoder.getInt();
      int größeValue = decoder.getInt();
      return new Twins.T5(lambdaValue, _yValue, xValue, größeValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T5> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T5> buffer) {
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

    public Twins.Side lambda() {
      return Views.get(TYPE, 0, memory, offset + LAMBDA_OFFSET, "T5.lambda");
    }

    public void lambda(Twins.Side value) {
      Views.set(TYPE, 0, value, memory, offset + LAMBDA_OFFSET, "T5.lambda");
    }

    public float _y() {
      return memory.get(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + _Y_OFFSET);
    }

    public void _y(float value) {
      memory.set(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + _Y_OFFSET, value);
    }

    public int x() {
      return memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + X_OFFSET);
    }

    public void x(int value) {
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + X_OFFSET, value);
    }

    public int größe() {
      return memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + GRÖSSE_OFFSET);
    }

    public void größe(int value) {
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + GRÖSSE_OFFSET, value);
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public Twins.Side lambda;

    public float _y;

    public int x;

    public int größe;

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T5> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      this.lambda = Views.get(TYPE, 0, memory, offset + LAMBDA_OFFSET, "T5.lambda");
      this._y = memory.get(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + _Y_OFFSET);
      this.x = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + X_OFFSET);
      this.größe = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + GRÖSSE_OFFSET);
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      Views.set(TYPE, 0, this.lambda, memory, offset + LAMBDA_OFFSET, "T5.lambda");
      memory.set(ValueLayout.JAVA_FLOAT_UNALIGNED, offset + _Y_OFFSET, this._y);
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + X_OFFSET, this.x);
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + GRÖSSE_OFFSET, this.größe);
    }
  }
}
