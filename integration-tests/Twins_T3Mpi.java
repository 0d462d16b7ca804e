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
 * The MPI type of {@code T3}: extent 32, size 30.
 *
 * <pre>
 * offset  bytes  field
 *      0     16  𝑥
 *     16      8  a$b
 *     24      4  lambda
 *     28      2  _y
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T3Mpi extends StructCode<Twins.T3> {
  private static final long 𝑥_OFFSET = 0;

  private static final long A$B_OFFSET = 16;

  private static final long LAMBDA_OFFSET = 24;

  private static final long _Y_OFFSET = 28;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T3> TYPE = Types.register(new Twins_T3Mpi().plainRecordType(0xd00a481b921435d5L));

  private Code<long[]> 𝑥Code;

  private Twins_T3Mpi() {
    super(2, Twins.T3.class, false);
  }

  @Override
  protected void describe(Members members) {
    𝑥Code = members.add("𝑥", Types.primitiveArray(MpiType.LONG, 2));
    members.add("a$b", MpiType.UNSIGNED_LONG);
    members.add("lambda", MpiType.UNSIGNED_INT);
    members.add("_y", MpiType.SHORT);
  }

  @Override
  public void put(Twins.T3 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "";
    try {
      field = "𝑥";
      𝑥Code.put(value.𝑥(), memory, offset + 𝑥_OFFSET, gapFree);
      field = "";
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + A$B_OFFSET, value.a$b());
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + LAMBDA_OFFSET, value.lambda());
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + _Y_OFFSET, value._y());
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T3 get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "";
    try {
      field = "𝑥";
      long[] 𝑥Value = 𝑥Code.get(memory, offset + 𝑥_OFFSET, gapFree);
      field = "";
      long a$bValue = memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + A$B_OFFSET);
      int lambdaValue = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + LAMBDA_OFFSET);
      short _yValue = memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + _Y_OFFSET);
      return new Twins.T3(𝑥Value, a$bValue, lambdaValue, _yValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T3> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T3> buffer) {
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

    public long[] 𝑥() {
      return Views.get(TYPE, 0, memory, offset + 𝑥_OFFSET, "T3.𝑥");
    }

    public void 𝑥(long[] value) {
      Views.set(TYPE, 0, value, memory, offset + 𝑥_OFFSET, "T3.𝑥");
    }

    public long 𝑥(int i0) {
      return memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + 𝑥_OFFSET
          + Views.index(i0, 2) * 8);
    }

    public void 𝑥(int i0, long value) {
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + 𝑥_OFFSET
          + Views.index(i0, 2) * 8, value);
    }

    public long a$b() {
      return memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + A$B_OFFSET);
    }

    public void a$b(long value) {
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + A$B_OFFSET, value);
    }

    public int lambda() {
      return memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + LAMBDA_OFFSET);
    }

    public void lambda(int value) {
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + LAMBDA_OFFSET, value);
    }

    public short _y() {
      return memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + _Y_OFFSET);
    }

    public void _y(short value) {
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + _Y_OFFSET, value);
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public final long[] 𝑥 = new long[2];

    public long a$b;

    public int lambda;

    public short _y;

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T3> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      MemorySegment.copy(memory, ValueLayout.JAVA_LONG_UNALIGNED, offset + 𝑥_OFFSET, this.𝑥, 0, 2);
      this.a$b = memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + A$B_OFFSET);
      this.lambda = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + LAMBDA_OFFSET);
      this._y = memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + _Y_OFFSET);
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      MemorySegment.copy(this.𝑥, 0, memory, ValueLayout.JAVA_LONG_UNALIGNED, offset + 𝑥_OFFSET, 2);
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + A$B_OFFSET, this.a$b);
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + LAMBDA_OFFSET, this.lambda);
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + _Y_OFFSET, this._y);
    }
  }
}
