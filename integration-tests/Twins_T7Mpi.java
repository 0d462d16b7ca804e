import dev.mpirecords.type.DoubleComplex;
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

/**
 * The MPI type of {@code T7}: extent 56, size 53.
 *
 * <pre>
 * offset  bytes  field
 *      0     48  x
 *     48      5  größe
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T7Mpi extends StructCode<Twins.T7> {
  private static final long X_OFFSET = 0;

  private static final long GRÖSSE_OFFSET = 48;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T7> TYPE = Types.register(new Twins_T7Mpi().plainRecordType(0xd255b45541c9ccc0L));

  private Code<DoubleComplex[]> xCode;

  private Code<String> größeCode;

  private Twins_T7Mpi() {
    super(2, Twins.T7.class, false);
  }

  @Override
  protected void describe(Members members) {
    xCode = members.add("x", Types.array(MpiType.DOUBLE_COMPLEX, 3));
    größeCode = members.add("größe", Types.string(5));
  }

  @Override
  public void put(Twins.T7 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "";
    try {
      field = "x";
      xCode.put(value.x(), memory, offset + X_OFFSET, gapFree);
      field = "größe";
      größeCode.put(value.größe(), memory, offset + GRÖSSE_OFFSET, gapFree);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T7 get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "";
    try {
      field = "x";
      DoubleComplex[] xValue = xCode.get(memory, offset + X_OFFSET, gapFree);
      field = "größe";
      String größeValue = größeCode.get(memory, offset + GRÖSSE_OFFSET, gapFree);
      field = "";
      return new Twins.T7(xValue, größeValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T7> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T7> buffer) {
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

    public DoubleComplex[] x() {
      return Views.get(TYPE, 0, memory, offset + X_OFFSET, "T7.x");
    }

    public void x(DoubleComplex[] value) {
      Views.set(TYPE, 0, value, memory, offset + X_OFFSET, "T7.x");
    }

    public String größe() {
      return Views.get(TYPE, 1, memory, offset + GRÖSSE_OFFSET, "T7.größe");
    }

    public void größe(String value) {
      Views.set(TYPE, 1, value, memory, offset + GRÖSSE_OFFSET, "T7.größe");
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public DoubleComplex[] x;

    public String größe;

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T7> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      this.x = Views.get(TYPE, 0, memory, offset + X_OFFSET, "T7.x");
      this.größe = Views.get(TYPE, 1, memory, offset + GRÖSSE_OFFSET, "T7.größe");
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      Views.set(TYPE, 0, this.x, memory, offset + X_OFFSET, "T7.x");
      Views.set(TYPE, 1, this.größe, memory, offset + GRÖSSE_OFFSET, "T7.größe");
    }
  }
}
