import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.ElementCursor;
import dev.mpirecords.type.spi.Encoder;
import dev.mpirecords.type.spi.Generated;
import dev.mpirecords.type.spi.Members;
import dev.mpirecords.type.spi.StructCode;
import dev.mpirecords.type.spi.Types;
import dev.mpirecords.type.spi.Views;
import java.lang.Override;
import java.lang.SuppressWarnings;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * The MPI type of {@code T9}: extent 6, size 6.
 *
 * <pre>
 * offset  bytes  field
 *      0      1  名
 *      1      2  𝑥
 *      3      1  a$b
 *      4      2  lambda
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T9Mpi extends StructCode<Twins.T9> {
  private static final long 名_OFFSET = 0;

  private static final long 𝑥_OFFSET = 1;

  private static final long A$B_OFFSET = 3;

  private static final long LAMBDA_OFFSET = 4;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T9> TYPE = Types.register(new Twins_T9Mpi().plainRecordType(0x2b10e8ddae7c96b3L));

  private Twins_T9Mpi() {
    super(2, Twins.T9.class, true);
  }

  @Override
  protected void describe(Members members) {
    members.add("名", MpiType.UNSIGNED_BYTE);
    members.add("𝑥", MpiType.SHORT);
    members.add("a$b", MpiType.BYTE);
    members.add("lambda", MpiType.CHAR);
  }

  @Override
  public void put(Twins.T9 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    memory.set(ValueLayout.JAVA_BYTE, offset + 名_OFFSET, value.名());
    memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET, value.𝑥());
    memory.set(ValueLayout.JAVA_BYTE, offset + A$B_OFFSET, value.a$b());
    memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset + LAMBDA_OFFSET, value.lambda());
  }

  @Override
  public Twins.T9 get(MemorySegment memory, long offset, boolean gapFree) {
    byte 名Value = memory.get(ValueLayout.JAVA_BYTE, offset + 名_OFFSET);
    short 𝑥Value = memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET);
    byte a$bValue = memory.get(ValueLayout.JAVA_BYTE, offset + A$B_OFFSET);
    char lambdaValue = memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset + LAMBDA_OFFSET);
    return new Twins.T9(名Value, 𝑥Value, a$bValue, lambdaValue);
  }

  @Override
  public void writeTo(Twins.T9 value, Encoder encoder) {
    requireValue(value);
    encoder.putByte(value.名());
    encoder.putShort(value.𝑥());
    encoder.putByte(value.a$b());
    encoder.putChar(value.lambda());
  }

  @Override
  public Twins.T9 readFrom(Decoder decoder) {
    byte 名Value = decoder.getByte();
    short 𝑥Value = decoder.getShort();
    byte a$bValue = decoder.getByte();
    char lambdaValue = decoder.getChar();
    return new Twins.T9(名Value, 𝑥Value, a$bValue, lambdaValue);
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T9> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T9> buffer) {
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

    public byte 名() {
      return memory.get(ValueLayout.JAVA_BYTE, offset + 名_OFFSET);
    }

    public void 名(byte value) {
      memory.set(ValueLayout.JAVA_BYTE, offset + 名_OFFSET, value);
    }

    public short 𝑥() {
      return memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET);
    }

    public void 𝑥(short value) {
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET, value);
    }

    public byte a$b() {
      return memory.get(ValueLayout.JAVA_BYTE, offset + A$B_OFFSET);
    }

    public void a$b(byte value) {
      memory.set(ValueLayout.JAVA_BYTE, offset + A$B_OFFSET, value);
    }

    public char lambda() {
      return memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset + LAMBDA_OFFSET);
    }

    public void lambda(char value) {
      memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset + LAMBDA_OFFSET, value);
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public byte 名;

    public short 𝑥;

    public byte a$b;

    public char lambda;

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T9> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      this.名 = memory.get(ValueLayout.JAVA_BYTE, offset + 名_OFFSET);
      this.𝑥 = memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET);
      this.a$b = memory.get(ValueLayout.JAVA_BYTE, offset + A$B_OFFSET);
      this.lambda = memory.get(ValueLayout.JAVA_CHAR_UNALIGNED, offset + LAMBDA_OFFSET);
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      memory.set(ValueLayout.JAVA_BYTE, offset + 名_OFFSET, this.名);
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET, this.𝑥);
      memory.set(ValueLayout.JAVA_BYTE, offset + A$B_OFFSET, this.a$b);
      memory.set(ValueLayout.JAVA_CHAR_UNALIGNED, offset + LAMBDA_OFFSET, this.lambda);
    }
  }
}
