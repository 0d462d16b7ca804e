package dev.mpirecords.internal.codec;

import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodHandles.permuteArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.type.spi.Code;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle.AccessMode;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins the accessors and constructors of a record, and of the records in it, into one method
 * handle each way. These do what the generated {@code put} and {@code get} do. But the JIT always
 * inlines them into a loop, which it refuses for a generated method with more than a few fields.
 */
final class FlatRecord {
  /** A wider loop outgrows what the JIT will compile as one method. */
  private static final int MOST_FIELDS = 40;

  /**
   * @param put takes the value, the memory and the offset of the outermost record
   * @param get takes the last two
   */
  private record Part(MethodHandle put, MethodHandle get) {}

  private final boolean gapFree;
  private int fields;

  private FlatRecord(boolean gapFree) {
    this.gapFree = gapFree;
  }

  /** Flat handles for a plain record that is narrow enough and open to this module. */
  static ElementHandles of(FixedCodec<?> type, boolean gapFree) {
    ElementHandles model = ElementHandles.OF_CODE;
    Part flat;
    try {
      flat = new FlatRecord(gapFree).ofRecord(type, 0);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("The record " + type + " lacks a member that every record has.", e);
    }
    if (flat == null) {
      return model;
    }
    return new ElementHandles(
        like(model.put(), flat.put(), 1),
        like(model.get(), flat.get(), 1),
        like(model.fill(), flat.get(), 2));
  }

  private static MethodHandle like(MethodHandle model, MethodHandle handle, int firstUsed) {
    return MethodHandles.dropArgumentsToMatch(handle, 0, model.type().parameterList(), firstUsed);
  }

  private @Nullable Part ofRecord(FixedCodec<?> type, long offset)
      throws ReflectiveOperationException {
    Class<?> record = type.javaClass();
    if (!type.isPlainRecord() || record == null) {
      return null;
    }
    RecordComponent[] components = record.getRecordComponents();
    Constructor<?> constructor =
        record.getDeclaredConstructor(
            Arrays.stream(components).map(RecordComponent::getType).toArray(Class<?>[]::new));
    List<String> names = Arrays.stream(components).map(RecordComponent::getName).toList();
    if (names.isEmpty()
        || !names.equals(type.fields().stream().map(Field::name).toList())
        || fields + names.size() > MOST_FIELDS
        || !constructor.trySetAccessible()) {
      return null;
    }
    fields += names.size();
    Struct layout = gapFree ? ((Struct) type.shape()).gapFree() : (Struct) type.shape();
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < components.length; i++) {
      parts.add(
          ofField(
              type.fields().get(i), components[i].getAccessor(), offset + layout.displacement(i)));
    }
    MethodHandle refuseNull = find(Require.class, "value", Object.class, Object.class);
    return new Part(
        filterArguments(putAll(parts), 0, refuseNull),
        getAll(parts, erased(MethodHandles.lookup().unreflectConstructor(constructor))));
  }

  /** Its {@code put} takes the record that has the field. */
  private Part ofField(Field field, Method accessor, long offset)
      throws ReflectiveOperationException {
    Class<?> javaType = accessor.getReturnType();
    FixedCodec<?> type = (FixedCodec<?>) field.type();
    Part part = javaType.isPrimitive() ? ofPrimitive(javaType, offset) : ofRecord(type, offset);
    if (part == null) {
      part = ofCode(type.code(), offset);
    }
    accessor.setAccessible(true);
    MethodHandle put =
        filterArguments(part.put(), 0, erased(MethodHandles.lookup().unreflect(accessor)));
    return new Part(
        javaType.isPrimitive() ? put : naming(field, put),
        javaType.isPrimitive() && javaType != boolean.class
            ? part.get()
            : naming(field, part.get()));
  }

  private static Part ofPrimitive(Class<?> primitive, long offset)
      throws ReflectiveOperationException {
    MethodHandle put =
        permuteArguments(
            access(primitive, AccessMode.SET, offset),
            methodType(void.class, primitive, MemorySegment.class, long.class),
            new int[] {1, 2, 0});
    return new Part(
        put,
        primitive == boolean.class
            ? filterReturnValue(
                access(byte.class, AccessMode.GET, offset),
                find(Require.class, "bool", boolean.class, byte.class))
            : access(primitive, AccessMode.GET, offset));
  }

  private static MethodHandle access(Class<?> primitive, AccessMode mode, long offset)
      throws ReflectiveOperationException {
    ValueLayout layout =
        switch (primitive.getName()) {
          case "boolean" -> ValueLayout.JAVA_BOOLEAN;
          case "byte" -> ValueLayout.JAVA_BYTE;
          case "short" -> ValueLayout.JAVA_SHORT_UNALIGNED;
          case "char" -> ValueLayout.JAVA_CHAR_UNALIGNED;
          case "int" -> ValueLayout.JAVA_INT_UNALIGNED;
          case "long" -> ValueLayout.JAVA_LONG_UNALIGNED;
          case "float" -> ValueLayout.JAVA_FLOAT_UNALIGNED;
          default -> ValueLayout.JAVA_DOUBLE_UNALIGNED;
        };
    return filterArguments(layout.varHandle().toMethodHandle(mode), 1, plus(offset));
  }

  private Part ofCode(Code<?> code, long offset) throws ReflectiveOperationException {
    MethodHandle put = insertArguments(ElementHandles.OF_CODE.put().bindTo(code), 3, gapFree);
    MethodHandle get = insertArguments(ElementHandles.OF_CODE.get().bindTo(code), 2, gapFree);
    return new Part(filterArguments(put, 2, plus(offset)), filterArguments(get, 1, plus(offset)));
  }

  /** Writes the fields in their order. Halving the list keeps the calls shallow. */
  private static MethodHandle putAll(List<Part> parts) {
    int half = parts.size() / 2;
    return half == 0
        ? parts.getFirst().put()
        : MethodHandles.foldArguments(
            putAll(parts.subList(half, parts.size())), putAll(parts.subList(0, half)));
  }

  /** Reads the fields in their order, and passes them to the constructor. */
  private static MethodHandle getAll(List<Part> parts, MethodHandle constructor) {
    MethodHandle all = constructor;
    for (int i = parts.size() - 1; i >= 0; i--) {
      all = MethodHandles.collectArguments(all, i, parts.get(i).get());
    }
    int[] memoryOrOffset = new int[2 * parts.size()];
    Arrays.setAll(memoryOrOffset, i -> i % 2);
    return permuteArguments(
        all, methodType(Object.class, MemorySegment.class, long.class), memoryOrOffset);
  }

  /** Adds the field's name to the path of any failure. */
  private static MethodHandle naming(Field field, MethodHandle handle)
      throws ReflectiveOperationException {
    MethodHandle inField =
        find(FieldError.class, "inField", RuntimeException.class, Throwable.class, String.class);
    return MethodHandles.catchException(
        handle,
        Throwable.class,
        filterReturnValue(
            insertArguments(inField, 1, field.name()),
            MethodHandles.throwException(handle.type().returnType(), RuntimeException.class)));
  }

  private static MethodHandle plus(long offset) throws ReflectiveOperationException {
    return insertArguments(find(Long.class, "sum", long.class, long.class, long.class), 1, offset);
  }

  private static MethodHandle erased(MethodHandle handle) {
    return handle.asFixedArity().asType(handle.type().erase());
  }

  private static MethodHandle find(
      Class<?> owner, String name, Class<?> result, Class<?>... parameters)
      throws ReflectiveOperationException {
    return MethodHandles.lookup().findStatic(owner, name, methodType(result, parameters));
  }
}
