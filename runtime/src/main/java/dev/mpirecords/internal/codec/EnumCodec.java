package dev.mpirecords.internal.codec;

import dev.mpirecords.annotation.MpiValue;
import dev.mpirecords.annotation.Unsigned;
import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.type.spi.Decoder;
import dev.mpirecords.type.spi.Encoder;
import dev.mpirecords.type.spi.Memory;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An enum, as its ordinal or as the member marked {@link MpiValue}. Making the type leaves the enum
 * uninitialized, so its constants may hold a type that contains it.
 */
public final class EnumCodec<E> extends FixedCodec<E> {
  private final Class<E> javaClass;
  private final Primitive primitive;
  private final @Nullable MethodHandle reader;

  /** Made on first use. Its fields are final, so a race only repeats that. */
  private @Nullable Table<E> table;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared, and never leaves this class.
  private record Table<E>(E[] constants, long[] codes, E[] sortedConstants, long[] sortedCodes) {}

  private EnumCodec(Class<E> javaClass, Primitive primitive, @Nullable MethodHandle reader) {
    super(javaClass, javaClass.getSimpleName(), primitive);
    this.javaClass = javaClass;
    this.primitive = primitive;
    this.reader = reader;
  }

  /** Makes the type, reading a private member with the rights of {@code lookup}. */
  public static <E> Codec<E> of(Class<E> javaClass, MethodHandles.Lookup lookup) {
    AnnotatedElement member = valueMember(javaClass);
    if (member == null) {
      return new EnumCodec<>(javaClass, Primitive.INT32, null);
    }
    try {
      MethodHandle reader = reader(javaClass, member, lookup);
      return new EnumCodec<>(
          javaClass,
          width(reader.type().returnType(), member.isAnnotationPresent(Unsigned.class)),
          reader);
    } catch (IllegalAccessException | IllegalArgumentException e) {
      throw unreadable(javaClass, e);
    }
  }

  private static MpiSetupException unreadable(Class<?> javaClass, Throwable cause) {
    return new MpiSetupException(
        "The @MpiValue of "
            + javaClass.getName()
            + " cannot be read: "
            + cause
            + ". It must be an integer, and in a named module the enum must be marked"
            + " @MpiSerializable.",
        cause);
  }

  private Table<E> table() {
    Table<E> known = table;
    if (known == null) {
      known = newTable();
      table = known;
    }
    return known;
  }

  private Table<E> newTable() {
    E[] constants = javaClass.getEnumConstants();
    if (constants == null) {
      throw new MpiSetupException(
          javaClass.getName()
              + " is sent or received while its constants are still being made."
              + " They may hold a type that contains the enum, but must use it later.",
          null);
    }
    long[] codes = new long[constants.length];
    for (int i = 0; i < codes.length; i++) {
      try {
        codes[i] = reader == null ? i : (long) reader.invoke(constants[i]);
      } catch (Throwable e) {
        throw unreadable(javaClass, e);
      }
    }
    long[] sortedCodes = codes.clone();
    Arrays.sort(sortedCodes);
    E[] sortedConstants = constants.clone();
    Arrays.fill(sortedConstants, null);
    for (int i = 0; i < codes.length; i++) {
      int place = Arrays.binarySearch(sortedCodes, codes[i]);
      if (sortedConstants[place] != null) {
        throw new MpiSetupException(
            "%s gives both %s and %s the @MpiValue %d. Give each constant its own value."
                .formatted(javaClass.getName(), sortedConstants[place], constants[i], codes[i]),
            null);
      }
      sortedConstants[place] = constants[i];
    }
    return new Table<>(constants, codes, sortedConstants, sortedCodes);
  }

  private static @Nullable AnnotatedElement valueMember(Class<?> javaClass) {
    List<AnnotatedElement> members = new ArrayList<>(List.of(javaClass.getDeclaredFields()));
    members.addAll(List.of(javaClass.getDeclaredMethods()));
    for (AnnotatedElement member : members) {
      if (member.isAnnotationPresent(MpiValue.class)) {
        return member;
      }
    }
    return null;
  }

  private static MethodHandle reader(
      Class<?> javaClass, AnnotatedElement member, MethodHandles.Lookup caller)
      throws IllegalAccessException {
    EnumCodec.class.getModule().addReads(javaClass.getModule());
    MethodHandles.Lookup lookup =
        javaClass.getModule().isOpen(javaClass.getPackageName(), caller.lookupClass().getModule())
            ? MethodHandles.privateLookupIn(javaClass, caller)
            : caller;
    return member instanceof Field field
        ? lookup.unreflectGetter(field)
        : lookup.unreflect((Method) member);
  }

  private static Primitive width(Class<?> integer, boolean unsigned) {
    return switch (integer.getName()) {
      case "byte" -> unsigned ? Primitive.UINT8 : Primitive.INT8;
      case "short" -> unsigned ? Primitive.UINT16 : Primitive.INT16;
      case "int" -> unsigned ? Primitive.UINT32 : Primitive.INT32;
      case "long" -> unsigned ? Primitive.UINT64 : Primitive.INT64;
      default -> throw new IllegalArgumentException("it is a " + integer.getName());
    };
  }

  @Override
  public void put(E value, MemorySegment memory, long offset, boolean gapFree) {
    long code = codeOf(value);
    switch ((int) stride(true)) {
      case Byte.BYTES -> Memory.putByte(memory, offset, (byte) code);
      case Short.BYTES -> Memory.putShort(memory, offset, (short) code);
      case Integer.BYTES -> Memory.putInt(memory, offset, (int) code);
      default -> Memory.putLong(memory, offset, code);
    }
  }

  @Override
  public E get(MemorySegment memory, long offset, boolean gapFree) {
    return constantOf(
        switch ((int) stride(true)) {
          case Byte.BYTES -> Memory.getByte(memory, offset);
          case Short.BYTES -> Memory.getShort(memory, offset);
          case Integer.BYTES -> Memory.getInt(memory, offset);
          default -> Memory.getLong(memory, offset);
        });
  }

  @Override
  public void writeTo(E value, Encoder encoder) {
    long code = codeOf(value);
    switch ((int) stride(true)) {
      case Byte.BYTES -> encoder.putByte((byte) code);
      case Short.BYTES -> encoder.putShort((short) code);
      case Integer.BYTES -> encoder.putInt((int) code);
      default -> encoder.putLong(code);
    }
  }

  @Override
  public E readFrom(Decoder decoder) {
    return constantOf(
        switch ((int) stride(true)) {
          case Byte.BYTES -> decoder.getByte();
          case Short.BYTES -> decoder.getShort();
          case Integer.BYTES -> decoder.getInt();
          default -> decoder.getLong();
        });
  }

  @SuppressWarnings("EnumOrdinal") // The table was made from this same class.
  private long codeOf(E value) {
    return table().codes()[((Enum<?>) Require.value(value)).ordinal()];
  }

  private E constantOf(long code) {
    Table<E> known = table();
    long[] codes = known.codes();
    if (code >= 0 && code < codes.length && codes[(int) code] == code) {
      return known.constants()[(int) code];
    }
    int index = Arrays.binarySearch(known.sortedCodes(), code);
    if (index < 0) {
      throw new FieldError(
          "holds "
              + show(code)
              + ", which is no constant of "
              + this
              + ". The sender must use the same constants.");
    }
    return known.sortedConstants()[index];
  }

  private String show(long code) {
    return primitive.isUnsigned()
        ? Long.toUnsignedString(code & (-1L >>> (Long.SIZE - Byte.SIZE * primitive.size())))
        : Long.toString(code);
  }

  /** The name of each constant with its value in decimal, in declared order. */
  public Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>();
    long[] codes = table().codes();
    for (int i = 0; i < codes.length; i++) {
      values.put(((Enum<?>) table().constants()[i]).name(), show(codes[i]));
    }
    return values;
  }

  @Override
  public boolean isArithmetic() {
    return false;
  }

  @Override
  public void describe(String path, Schema schema) {
    schema.line(path, "enum " + this + " as " + Schema.nameOf(primitive));
    // In the order of their values, since moving a constant that keeps its value changes nothing.
    long[] sortedCodes = table().sortedCodes();
    for (int i = 0; i < sortedCodes.length; i++) {
      schema.line(
          path + "." + ((Enum<?>) table().sortedConstants()[i]).name(), show(sortedCodes[i]));
    }
  }
}
