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
 * The MPI type of {@code T0}: extent 24, size 16.
 *
 * <pre>
 * offset  bytes  field
 *      0      1  x
 *      1      1  größe
 *      4      4  名
 *      8      2  𝑥
 *     16      8  a$b
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T0Mpi extends StructCode<Twins.T0> {
  private static final long X_OFFSET = 0;

  private static final long GRÖSSE_OFFSET = 1;

  private static final long 名_OFFSET = 4;

  private static final long 𝑥_OFFSET = 8;

  private static final long A$B_OFFSET = 16;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T0> TYPE = Types.register(new Twins_T0Mpi().plainRecordType(0x1c4bf676d4ea459cL));

  private Twins_T0Mpi() {
    super(2, Twins.T0.class, false);
  }

  @Override
  protected void describe(Members members) {
    members.add("x", MpiType.BYTE);
    members.add("größe", MpiType.UNSIGNED_BYTE);
    members.add("名", MpiType.UNSIGNED_INT);
    members.add("𝑥", MpiType.SHORT);
    members.add("a$b", MpiType.UNSIGNED_LONG);
  }

  @Override
  public void put(Twins.T0 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    memory.set(ValueLayout.JAVA_BYTE, offset + X_OFFSET, value.x());
    memory.set(ValueLayout.JAVA_BYTE, offset + GRÖSSE_OFFSET, value.größe());
    memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + (gapFree ? 2 : 名_OFFSET), value.名());
    memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + (gapFree ? 6 : 𝑥_OFFSET), value.𝑥());
    memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + (gapFree ? 8 : A$B_OFFSET), value.a$b());
  }

  @Override
  public Twins.T0 get(MemorySegment memory, long offset, boolean gapFree) {
    byte xValue = memory.get(ValueLayout.JAVA_BYTE, offset + X_OFFSET);
    byte größeValue = memory.get(ValueLayout.JAVA_BYTE, offset + GRÖSSE_OFFSET);
    int 名Value = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + (gapFree ? 2 : 名_OFFSET));
    short 𝑥Value = memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + (gapFree ? 6 : 𝑥_OFFSET));
    long a$bValue = memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + (gapFree ? 8 : A$B_OFFSET));
    return new Twins.T0(xValue, größeValue, 名Value, 𝑥Value, a$bValue);
  }

  @Override
  public void writeTo(Twins.T0 value, Encoder encoder) {
    requireValue(value);
    encoder.putByte(value.x());
    encoder.putByte(value.größe());
    encoder.putInt(value.名());
    encoder.putShort(value.𝑥());
    encoder.putLong(value.a$b());
  }

  @Override
  public Twins.T0 readFrom(Decoder decoder) {
    byte xValue = decoder.getByte();
    byte größeValue = decoder.getByte();
    int 名Value = decoder.getInt();
    short 𝑥Value = decoder.getShort();
    long a$bValue = decoder.getLong();
    return new Twins.T0(xValue, größeValue, 名Value, 𝑥Value, a$bValue);
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T0> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T0> buffer) {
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

    public byte x() {
      return memory.get(ValueLayout.JAVA_BYTE, offset + X_OFFSET);
    }

    public void x(byte value) {
      memory.set(ValueLayout.JAVA_BYTE, offset + X_OFFSET, value);
    }

    public byte größe() {
      return memory.get(ValueLayout.JAVA_BYTE, offset + GRÖSSE_OFFSET);
    }

    public void größe(byte value) {
      memory.set(ValueLayout.JAVA_BYTE, offset + GRÖSSE_OFFSET, value);
    }

    public int 名() {
      return memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + 名_OFFSET);
    }

    public void 名(int value) {
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + 名_OFFSET, value);
    }

    public short 𝑥() {
      return memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET);
    }

    public void 𝑥(short value) {
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET, value);
    }

    public long a$b() {
      return memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + A$B_OFFSET);
    }

    public void a$b(long value) {
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + A$B_OFFSET, value);
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public byte x;

    public byte größe;

    public int 名;

    public short 𝑥;

    public long a$b;

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T0> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      this.x = memory.get(ValueLayout.JAVA_BYTE, offset + X_OFFSET);
      this.größe = memory.get(ValueLayout.JAVA_BYTE, offset + GRÖSSE_OFFSET);
      this.名 = memory.get(ValueLayout.JAVA_INT_UNALIGNED, offset + 名_OFFSET);
      this.𝑥 = memory.get(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET);
      this.a$b = memory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset + A$B_OFFSET);
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      memory.set(ValueLayout.JAVA_BYTE, offset + X_OFFSET, this.x);
      memory.set(ValueLayout.JAVA_BYTE, offset + GRÖSSE_OFFSET, this.größe);
      memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + 名_OFFSET, this.名);
      memory.set(ValueLayout.JAVA_SHORT_UNALIGNED, offset + 𝑥_OFFSET, this.𝑥);
      memory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset + A$B_OFFSET, this.a$b);
    }
  }
}
