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
 * The MPI type of {@code T13}: extent 12, size 7.
 *
 * <pre>
 * offset  bytes  field
 *      0      2  _y
 *      4      4  x
 *      8      1  größe
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T13Mpi extends StructCode<Twins.T13> {
  private static final long _Y_OFFSET = 0;

  private static final long X_OFFSET = 4;

  private static final long GRÖSSE_OFFSET = 8;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T13> TYPE = Types.register(new Twins_T13Mpi().plainRecordType(0xb1467a0332cf02eaL));

  private Code<Twins.Side> xCode;

  private Twins_T13Mpi() {
    super(2, Twins.T13.class, false);
  }

  @Override
  protected void describe(Members members) {
    members.add("_y", MpiType.CHAR);
    xCode = members.add("x", Types.enumeration(Twins.Side.class, MethodHandles.lookup()));
    members.add("größe", MpiType.BOOLEAN);
  }

  @Override
  public void put(Twins.T13 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "";
    try {
      memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset + _Y_OFFSET, value._y());
      field = "x";
      xCode.put(value.x(), memory, offset + (gapFree ? 2 : X_OFFSET), gapFree);
      field = "";
      memory.set(ValueLayout.JAVA_BOOLEAN, offset + (gapFree ? 6 : GRÖSSE_OFFSET), value.größe());
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T13 get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "";
    try {
      char _yValue = memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset + _Y_OFFSET);
      field = "x";
      Twins.Side xValue = xCode.get(memory, offset + (gapFree ? 2 : X_OFFSET), gapFree);
      field = "größe";
      boolean größeValue = toBoolean(memory.get(ValueLayout.JAVA_BYTE, offset + (gapFree ? 6 : GRÖSSE_OFFSET)));
      field = "";
      return new Twins.T13(_yValue, xValue, größeValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public void writeTo(Twins.T13 value, Encoder encoder) {
    requireValue(value);
    String field = "";
    try {
      encoder.putChar(value._y());
      field = "x";
      xCode.writeTo(value.x(), encoder);
      field = "";
      encoder.putBoolean(value.größe());
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T13 readFrom(Decoder decoder) {
    String field = "";
    try {
      char _yValue = decoder.getChar();
      field = "x";
      Twins.Side xValue = xCode.readFrom(decoder);
      field = "größe";
      boolean größeValue = decoder.getBoolean();
      field = "";
      return new Twins.T13(_yValue, xValue, größeValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T13> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T13> buffer) {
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

    public char _y() {
      return memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset + _Y_OFFSET);
    }

    public void _y(char value) {
      memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset + _Y_OFFSET, value);
    }

    public Twins.Side x() {
      return Views.get(TYPE, 1, memory, offset + X_OFFSET, "T13.x");
    }

    public void x(Twins.Side value) {
      Views.set(TYPE, 1, value, memory, offset + X_OFFSET, "T13.x");
    }

    public boolean größe() {
      return Views.toBoolean(memory.get(ValueLayout.JAVA_BYTE, offset + GRÖSSE_OFFSET), "T13.größe");
    }

    public void größe(boolean value) {
      memory.set(ValueLayout.JAVA_BOOLEAN, offset + GRÖSSE_OFFSET, value);
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public char _y;

    public Twins.Side x;

    public boolean größe;

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T13> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      this._y = memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset + _Y_OFFSET);
      this.x = Views.get(TYPE, 1, memory, offset + X_OFFSET, "T13.x");
      this.größe = Views.toBoolean(memory.get(ValueLayout.JAVA_BYTE, offset + GRÖSSE_OFFSET), "T13.größe");
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset + _Y_OFFSET, this._y);
      Views.set(TYPE, 1, this.x, memory, offset + X_OFFSET, "T13.x");
      memory.set(ValueLayout.JAVA_BOOLEAN, offset + GRÖSSE_OFFSET, this.größe);
    }
  }
}
