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
 * The MPI type of {@code T10}: extent 16, size 14.
 *
 * <pre>
 * offset  bytes  field
 *      0      2  𝑥
 *      4      4  a$b
 *      8      8  lambda
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T10Mpi extends StructCode<Twins.T10> {
  private static final long 𝑥_OFFSET = 0;

  private static final long A$B_OFFSET = 4;

  private static final long LAMBDA_OFFSET = 8;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T10> TYPE = Types.register(new Twins_T10Mpi().plainRecordType(0x2e1df8622fcd46b0L));

  private Code<int[]> a$bCode;

  private Twins_T10Mpi() {
    super(2, Twins.T10.class, false);
  }

  @Override
  protected void describe(Members members) {
    members.add("𝑥", MpiType.UNSIGNED_SHORT);
    a$bCode = members.add("a$b", Types.primitiveArray(MpiType.INT, 1));
    members.add("lambda", MpiType.UNSIGNED_LONG);
  }

  @Override
  public void put(Twins.T10 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "";
    try {
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET, value.𝑥());
      field = "a$b";
      a$bCode.put(value.a$b(), memory, offset + (gapFree ? 2 : A$B_OFFSET), gapFree);
      field = "";
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + (gapFree ? 6 : LAMBDA_OFFSET), value.lambda());
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T10 get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "";
    try {
      short 𝑥Value = memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET);
      field = "a$b";
      int[] a$bValue = a$bCode.get(memory, offset + (gapFree ? 2 : A$B_OFFSET), gapFree);
      field = "";
      long lambdaValue = memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + (gapFree ? 6 : LAMBDA_OFFSET));
      return new Twins.T10(𝑥Value, a$bValue, lambdaValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T10> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T10> buffer) {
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

    public short 𝑥() {
      return memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET);
    }

    public void 𝑥(short value) {
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET, value);
    }

    public int[] a$b() {
      return Views.get(TYPE, 1, memory, offset + A$B_OFFSET, "T10.a$b");
    }

    public void a$b(int[] value) {
      Views.set(TYPE, 1, value, memory, offset + A$B_OFFSET, "T10.a$b");
    }

    public int a$b(int i0) {
      return memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + A$B_OFFSET
          + Views.index(i0, 1) * 4);
    }

    public void a$b(int i0, int value) {
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + A$B_OFFSET
          + Views.index(i0, 1) * 4, value);
    }

    public long lambda() {
      return memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + LAMBDA_OFFSET);
    }

    public void lambda(long value) {
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + LAMBDA_OFFSET, value);
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public short 𝑥;

    public final int[] a$b = new int[1];

    public long lambda;

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T10> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      this.𝑥 = memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET);
      MemorySegment.copy(memory, ValueLayout.JAVA_INT_UNALIGNED, offset + A$B_OFFSET, this.a$b, 0, 1);
      this.lambda = memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + LAMBDA_OFFSET);
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET, this.𝑥);
      MemorySegment.copy(this.a$b, 0, memory, ValueLayout.JAVA_INT_UNALIGNED, offset + A$B_OFFSET, 1);
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + LAMBDA_OFFSET, this.lambda);
    }
  }
}
