package dev.mpirecords.processor.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import java.lang.foreign.ValueLayout;
import java.util.Locale;

/**
 * Writes the access to one primitive in {@code memory}:
 *
 * <pre>{@code memory.set(ValueLayout.JAVA_INT_UNALIGNED, offset + ID_OFFSET, value.id())}</pre>
 *
 * The segment is called directly. The JIT would share a helper's profile among all types, and stop
 * inlining it after some twenty calls in a method.
 */
final class Primitives {
  private Primitives() {}

  /** A boolean comes as a byte, which the caller must check. */
  static CodeBlock get(TypeName primitive, Object place) {
    TypeName stored = primitive.equals(TypeName.BOOLEAN) ? TypeName.BYTE : primitive;
    return CodeBlock.of("memory.get($L, $L)", layout(stored), place);
  }

  static CodeBlock set(TypeName primitive, Object place, Object value) {
    return CodeBlock.of("memory.set($L, $L, $L)", layout(primitive), place, value);
  }

  static CodeBlock layout(TypeName primitive) {
    boolean oneByte = primitive.equals(TypeName.BOOLEAN) || primitive.equals(TypeName.BYTE);
    return CodeBlock.of(
        "$T.JAVA_$L$L",
        ValueLayout.class,
        primitive.toString().toUpperCase(Locale.ROOT),
        oneByte ? "" : "_UNALIGNED");
  }
}
