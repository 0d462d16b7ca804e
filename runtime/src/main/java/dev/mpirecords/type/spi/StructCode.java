package dev.mpirecords.type.spi;

import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.codec.FixedCodec;
import dev.mpirecords.type.codec.Registry;
import dev.mpirecords.type.layout.Member;
import dev.mpirecords.type.layout.Primitive;
import dev.mpirecords.type.layout.Struct;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** The generated code of a fixed-size struct. */
public interface StructCode<T> {
  void write(T value, MemorySegment memory, long offset);

  T read(MemorySegment memory, long offset);

  void pack(T value, MemorySegment memory, long offset);

  T unpack(MemorySegment memory, long offset);

  /** Registers a struct whose members are given as alternating names and primitives. */
  static <T> MpiType<T> register(
      Class<T> javaClass, StructCode<T> code, boolean packed, String... members) {
    List<Member> list = new ArrayList<>();
    for (int i = 0; i < members.length; i += 2) {
      list.add(new Member(members[i], Primitive.valueOf(members[i + 1])));
    }
    FixedCodec<T> codec =
        new FixedCodec<>(new Struct(javaClass.getSimpleName(), list, packed)) {
          @Override
          public void write(T value, MemorySegment memory, long offset) {
            code.write(value, memory, offset);
          }

          @Override
          public T read(MemorySegment memory, long offset) {
            return code.read(memory, offset);
          }

          @Override
          public void pack(T value, MemorySegment memory, long offset) {
            code.pack(value, memory, offset);
          }

          @Override
          public T unpack(MemorySegment memory, long offset) {
            return code.unpack(memory, offset);
          }

          @Override
          public String toString() {
            return javaClass.getSimpleName();
          }
        };
    Registry.register(javaClass, codec);
    return codec;
  }
}
