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
import java.time.Instant;

/**
 * The MPI type of {@code T8}: extent 48, size 44.
 *
 * <pre>
 * offset  bytes  field
 *      0     16  größe
 *     16      1  名
 *     17     23  𝑥
 *     40      8  a$b
 * </pre>
 */
@Generated
@SuppressWarnings({"UnicodeInCode", "deprecation", "doclint", "exports", "rawtypes", "removal", "unchecked"})
final class Twins_T8Mpi extends StructCode<Twins.T8> {
  private static final long GRÖSSE_OFFSET = 0;

  private static final long 名_OFFSET = 16;

  private static final long 𝑥_OFFSET = 17;

  private static final long A$B_OFFSET = 40;

  /**
   * The type to send and receive with.
   */
  public static final MpiType<Twins.T8> TYPE = Types.register(new Twins_T8Mpi().plainRecordType(0xa9fbbabeae0ea854L));

  private Code<Instant> größeCode;

  private Code<Twins.T4> 𝑥Code;

  private Code<FloatComplex> a$bCode;

  private Twins_T8Mpi() {
    super(2, Twins.T8.class, false);
  }

  @Override
  protected void describe(Members members) {
    größeCode = members.add("größe", MpiType.INSTANT);
    members.add("名", MpiType.BYTE);
    𝑥Code = members.add("𝑥", Twins_T4Mpi.TYPE);
    a$bCode = members.add("a$b", MpiType.FLOAT_COMPLEX);
  }

  @Override
  public void put(Twins.T8 value, MemorySegment memory, long offset, boolean gapFree) {
    requireValue(value);
    String field = "";
    try {
      field = "größe";
      größeCode.put(value.größe(), memory, offset + GRÖSSE_OFFSET, gapFree);
      field = "";
      memory.set(ValueLayout.JAVA_BYTE, offset + (gapFree ? 12 : 名_OFFSET), value.名());
      field = "𝑥";
      𝑥Code.put(value.𝑥(), memory, offset + (gapFree ? 13 : 𝑥_OFFSET), gapFree);
      field = "a$b";
      a$bCode.put(value.a$b(), memory, offset + (gapFree ? 36 : A$B_OFFSET), gapFree);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T8 get(MemorySegment memory, long offset, boolean gapFree) {
    String field = "";
    try {
      field = "größe";
      Instant größeValue = größeCode.get(memory, offset + GRÖSSE_OFFSET, gapFree);
      field = "";
      byte 名Value = memory.get(ValueLayout.JAVA_BYTE, offset + (gapFree ? 12 : 名_OFFSET));
      field = "𝑥";
      Twins.T4 𝑥Value = 𝑥Code.get(memory, offset + (gapFree ? 13 : 𝑥_OFFSET), gapFree);
      field = "a$b";
      FloatComplex a$bValue = a$bCode.get(memory, offset + (gapFree ? 36 : A$B_OFFSET), gapFree);
      field = "";
      return new Twins.T8(größeValue, 名Value, 𝑥Value, a$bValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public void writeTo(Twins.T8 value, Encoder encoder) {
    requireValue(value);
    String field = "";
    try {
      field = "größe";
      größeCode.writeTo(value.größe(), encoder);
      field = "";
      encoder.putByte(value.名());
      field = "𝑥";
      𝑥Code.writeTo(value.𝑥(), encoder);
      field = "a$b";
      a$bCode.writeTo(value.a$b(), encoder);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  @Override
  public Twins.T8 readFrom(Decoder decoder) {
    String field = "";
    try {
      field = "größe";
      Instant größeValue = größeCode.readFrom(decoder);
      field = "";
      byte 名Value = decoder.getByte();
      field = "𝑥";
      Twins.T4 𝑥Value = 𝑥Code.readFrom(decoder);
      field = "a$b";
      FloatComplex a$bValue = a$bCode.readFrom(decoder);
      field = "";
      return new Twins.T8(größeValue, 名Value, 𝑥Value, a$bValue);
    } catch (Throwable e) {
      throw failed(e, field);
    }
  }

  /**
   * Gives a view of one element of a buffer.
   */
  public static View view(MpiBuffer<Twins.T8> buffer, long index) {
    return new View(Views.memoryOf(buffer, TYPE), Views.offsetOf(buffer, index));
  }

  /**
   * Gives a cursor over the elements of a buffer.
   */
  public static Cursor cursor(MpiBuffer<Twins.T8> buffer) {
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

    public Instant größe() {
      return Views.get(TYPE, 0, memory, offset + GRÖSSE_OFFSET, "T8.größe");
    }

    public void größe(Instant value) {
      Views.set(TYPE, 0, value, memory, offset + GRÖSSE_OFFSET, "T8.größe");
    }

    public byte 名() {
      return memory.get(ValueLayout.JAVA_BYTE, offset + 名_OFFSET);
    }

    public void 名(byte value) {
      memory.set(ValueLayout.JAVA_BYTE, offset + 名_OFFSET, value);
    }

    public Twins_T4Mpi.View 𝑥() {
      return new Twins_T4Mpi.View(memory, offset + 𝑥_OFFSET);
    }

    public void 𝑥(Twins.T4 value) {
      Views.set(TYPE, 2, value, memory, offset + 𝑥_OFFSET, "T8.𝑥");
    }

    public FloatComplex a$b() {
      return Views.get(TYPE, 3, memory, offset + A$B_OFFSET, "T8.a$b");
    }

    public void a$b(FloatComplex value) {
      Views.set(TYPE, 3, value, memory, offset + A$B_OFFSET, "T8.a$b");
    }
  }

  /**
   * Holds the fields of one element, between a load and a store.
   */
  public static final class Cursor extends ElementCursor {
    public Instant größe;

    public byte 名;

    public final Twins_T4Mpi.Cursor 𝑥 = new Twins_T4Mpi.Cursor();

    public FloatComplex a$b;

    public Cursor() {
      super(TYPE);
    }

    private Cursor(MpiBuffer<Twins.T8> buffer) {
      super(TYPE, buffer);
    }

    @Override
    public void read(MemorySegment memory, long offset) {
      this.größe = Views.get(TYPE, 0, memory, offset + GRÖSSE_OFFSET, "T8.größe");
      this.名 = memory.get(ValueLayout.JAVA_BYTE, offset + 名_OFFSET);
      this.𝑥.read(memory, offset + 𝑥_OFFSET);
      this.a$b = Views.get(TYPE, 3, memory, offset + A$B_OFFSET, "T8.a$b");
    }

    @Override
    public void write(MemorySegment memory, long offset) {
      Views.set(TYPE, 0, this.größe, memory, offset + GRÖSSE_OFFSET, "T8.größe");
      memory.set(ValueLayout.JAVA_BYTE, offset + 名_OFFSET, this.名);
      this.𝑥.write(memory, offset + 𝑥_OFFSET);
      Views.set(TYPE, 3, this.a$b, memory, offset + A$B_OFFSET, "T8.a$b");
    }
  }
}
