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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An enum, as its ordinal or as the member marked {@link MpiValue}. */
public final class EnumCodec<E> extends FixedCodec<E> {
  private final Primitive primitive;
  private final E[] constants;
  private final long[] codes;
  private final long[] sortedCodes;
  private final E[] sortedConstants;

  private EnumCodec(Class<E> javaClass, Primitive primitive, long[] codes) {
    super(javaClass, javaClass.getSimpleName(), primitive);
    this.primitive = primitive;
    this.codes = codes;
    constants = javaClass.getEnumConstants();
    sortedCodes = codes.clone();
    Arrays.sort(sortedCodes);
    sortedConstants = constants.clone();
    for (int i = 0; i < codes.length; i++) {
      sortedConstants[Arrays.binarySearch(sortedCodes, codes[i])] = constants[i];
    }
  }

  /** Makes the type, reading a private member with the rights of {@code lookup}. */
  public static <E> Codec<E> of(Class<E> javaClass, MethodHandles.Lookup lookup) {
    E[] constants = javaClass.getEnumConstants();
    long[] codes = new long[constants.length];
    Arrays.setAll(codes, ordinal -> ordinal);
    AnnotatedElement member = valueMember(javaClass);
    if (member == null) {
      return new EnumCodec<>(javaClass, Primitive.INT32, codes);
    }
    try {
      MethodHandle reader = reader(javaClass, member, lookup);
      Map<Long, E> owners = new HashMap<>();
      for (int i = 0; i < codes.length; i++) {
        codes[i] = (long) reader.invoke(constants[i]);
        E other = owners.put(codes[i], constants[i]);
        if (other != null) {
          return new BrokenCodec<>(
              javaClass,
              javaClass.getName()
                  + " gives both "
                  + other
                  + " and "
                  + constants[i]
                  + " the @MpiValue "
                  + codes[i]
                  + ". Give each constant its own value.",
              null);
        }
      }
      return new EnumCodec<>(
          javaClass,
          width(reader.type().returnType(), member.isAnnotationPresent(Unsigned.class)),
          codes);
    } catch (Throwable e) {
      throw new MpiSetupException(
          "The @MpiValue of "
              + javaClass.getName()
              + " cannot be read: "
              + e
              + ". It must be an integer, and in a named module the enum must be marked"
              + " @MpiSerializable.",
          e);
    }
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
  @SuppressWarnings("EnumOrdinal") // The table was made from this same class.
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

  private long codeOf(E value) {
    return codes[((Enum<?>) Require.value(value)).ordinal()];
  }

  private E constantOf(long code) {
    if (code >= 0 && code < codes.length && codes[(int) code] == code) {
      return constants[(int) code];
    }
    int index = Arrays.binarySearch(sortedCodes, code);
    if (index < 0) {
      throw new FieldError(
          "holds "
              + show(code)
              + ", which is no constant of "
              + this
              + ". The sender must use the same constants.");
    }
    return sortedConstants[index];
  }

  private String show(long code) {
    return primitive.isUnsigned()
        ? Long.toUnsignedString(code & (-1L >>> (Long.SIZE - Byte.SIZE * primitive.size())))
        : Long.toString(code);
  }

  /** The name of each constant with its value in decimal, in declared order. */
  public Map<String, String> values() {
    Map<String, String> values = new LinkedHashMap<>();
    for (int i = 0; i < codes.length; i++) {
      values.put(((Enum<?>) constants[i]).name(), show(codes[i]));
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
    for (int i = 0; i < sortedCodes.length; i++) {
      schema.line(path + "." + ((Enum<?>) sortedConstants[i]).name(), show(sortedCodes[i]));
    }
  }
}
