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
 * The MPI type of {@code T11}: extent 136, size 108.
 *
 * <pre>
 * offset  bytes  field
 *      0      4  a$b
 *      8      8  lambda
 *     16    120  _y
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T11Mpi extends StructCode<Twins.T11> {
  private static final long A$B_OFFSET = 0;

  private static final long LAMBDA_OFFSET = 8;

  private static final long _Y_OFFSET = 16;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T11> TYPE = Types.register(new Twins_T11Mpi().plainRecordType(0xd7bcef1b7c2d04e2L));

  private Code<Twins.T6[]> _yCode;

  private Twins_T11Mpi() {
    super(2, Twins.T11.class, false);
  }

  @Override
  protected void describe(Members members) {
    members.add("a$b", MpiType.UNSIGNED_INT);
    members.add("lambda", MpiType.LONG);
    _yCode = members.add("_y", Types.array(Twins_T6Mpi.TYPE, 3));
  }

  @Override
  public void put(Twins.T11 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "";
    try {
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + A$B_OFFSET, value.a$b());
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + (gapFree ? 4 : LAMBDA_OFFSET), value.lambda());
      field = "_y";
      _yCode.put(value._y(), memory, offset + (gapFree ? 12 : _Y_OFFSET), gapFree);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T11 get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "";
    try {
      int a$bValue = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + A$B_OFFSET);
      long lambdaValue = memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + (gapFree ? 4 : LAMBDA_OFFSET));
      field = "_y";
      Twins.T6[] _yValue = _yCode.get(memory, offset + (gapFree ? 12 : _Y_OFFSET), gapFree);
      field = "";
      return new Twins.T11(a$bValue, lambdaValue, _yValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T11> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T11> buffer) {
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

    public int a$b() {
      return memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + A$B_OFFSET);
    }

    public void a$b(int value) {
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + A$B_OFFSET, value);
    }

    public long lambda() {
      return memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + LAMBDA_OFFSET);
    }

    public void lambda(long value) {
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + LAMBDA_OFFSET, value);
    }

    public Twins.T6[] _y() {
      return Views.get(TYPE, 2, memory, offset + _Y_OFFSET, "T11._y");
    }

    public void _y(Twins.T6[] value) {
      Views.set(TYPE, 2, value, memory, offset + _Y_OFFSET, "T11._y");
    }

    public Twins_T6Mpi.View _y(int i0) {
      return new Twins_T6Mpi.View(memory, offset + _Y_OFFSET + Views.index(i0, 3) * 40);
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public int a$b;

    public long lambda;

    public final Twins_T6Mpi.Cursor[] _y = keep(parts(new Twins_T6Mpi.Cursor[3], Twins_T6Mpi.Cursor::new));

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T11> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      this.a$b = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + A$B_OFFSET);
      this.lambda = memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + LAMBDA_OFFSET);
      restoreArrays();
      readParts(this._y, memory, offset + _Y_OFFSET);
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + A$B_OFFSET, this.a$b);
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + LAMBDA_OFFSET, this.lambda);
      writeParts(this._y, memory, offset + _Y_OFFSET);
    }
  }
}
