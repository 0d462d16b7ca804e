package dev.mpirecords.processor.emit;

import com.palantir.javapoet.CodeBlock;
import dev.mpirecords.annotation.Reduction;
import dev.mpirecords.internal.layout.Primitive;

/**
 * Writes the statement that combines the primitive at {@code at} in {@code from} into the one in
 * {@code into}:
 *
 * <pre>{@code Memory.putInt(into, at, Math.max(Memory.getInt(from, at), Memory.getInt(into, at)));}
 * </pre>
 */
final class Formulas {
  private Formulas() {}

  static CodeBlock combine(Primitive primitive, Reduction reduction) {
    return switch (primitive) {
      // A byte other than 0 and 1 counts as true, since an op must not throw.
      case BOOL -> put("Boolean", "at", apply(reduction, isSet("from"), isSet("into")));
      case CHAR, INT8 -> narrow("Byte", "byte", signed(reduction, "Byte", "at"));
      case INT16 -> narrow("Short", "short", signed(reduction, "Short", "at"));
      case INT32 -> put("Int", "at", signed(reduction, "Int", "at"));
      case INT64 -> put("Long", "at", signed(reduction, "Long", "at"));
      case UINT8 -> narrow("Byte", "byte", masked(reduction, "Byte", "0xff"));
      case UINT16 -> narrow("Short", "short", masked(reduction, "Short", "0xffff"));
      case UINT32 -> narrow("Int", "int", masked(reduction, "Int", "0xffffffffL"));
      case UINT64 -> put("Long", "at", unsignedLong(reduction));
      case FLOAT -> put("Float", "at", signed(reduction, "Float", "at"));
      case DOUBLE -> put("Double", "at", signed(reduction, "Double", "at"));
      case FLOAT_COMPLEX -> complex(reduction, "Float", "float", "at + " + Float.BYTES);
      case DOUBLE_COMPLEX -> complex(reduction, "Double", "double", "at + " + Double.BYTES);
    };
  }

  private static CodeBlock apply(Reduction reduction, CodeBlock a, CodeBlock b) {
    return switch (reduction) {
      case SUM -> CodeBlock.of("$L + $L", a, b);
      case PRODUCT -> CodeBlock.of("$L * $L", a, b);
      case MIN -> CodeBlock.of("$T.min($L, $L)", Math.class, a, b);
      case MAX -> CodeBlock.of("$T.max($L, $L)", Math.class, a, b);
      case LOGICAL_AND, BITWISE_AND -> CodeBlock.of("$L & $L", a, b);
      case LOGICAL_OR, BITWISE_OR -> CodeBlock.of("$L | $L", a, b);
      case LOGICAL_XOR, BITWISE_XOR -> CodeBlock.of("$L ^ $L", a, b);
    };
  }

  private static CodeBlock signed(Reduction reduction, String kind, String place) {
    return apply(reduction, get(kind, "from", place), get(kind, "into", place));
  }

  private static CodeBlock masked(Reduction reduction, String kind, String mask) {
    return apply(
        reduction,
        CodeBlock.of("($L & $L)", get(kind, "from", "at"), mask),
        CodeBlock.of("($L & $L)", get(kind, "into", "at"), mask));
  }

  private static CodeBlock unsignedLong(Reduction reduction) {
    if (reduction != Reduction.MIN && reduction != Reduction.MAX) {
      return signed(reduction, "Long", "at");
    }
    return CodeBlock.of(
        "$1T.compareUnsigned($2L, $3L) $4L 0 ? $2L : $3L",
        Long.class,
        get("Long", "from", "at"),
        get("Long", "into", "at"),
        reduction == Reduction.MIN ? "<" : ">");
  }

  private static CodeBlock complex(
      Reduction reduction, String kind, String keyword, String imaginary) {
    CodeBlock.Builder code = CodeBlock.builder();
    if (reduction == Reduction.SUM) {
      return code.add(put(kind, "at", signed(reduction, kind, "at")))
          .add(put(kind, imaginary, signed(reduction, kind, imaginary)))
          .build();
    }
    return code.add("{\n$>")
        .addStatement("$L a = $L", keyword, get(kind, "from", "at"))
        .addStatement("$L b = $L", keyword, get(kind, "from", imaginary))
        .addStatement("$L c = $L", keyword, get(kind, "into", "at"))
        .addStatement("$L d = $L", keyword, get(kind, "into", imaginary))
        .add(put(kind, "at", CodeBlock.of("a * c - b * d")))
        .add(put(kind, imaginary, CodeBlock.of("a * d + b * c")))
        .add("$<}\n")
        .build();
  }

  private static CodeBlock isSet(String memory) {
    return CodeBlock.of("($L != 0)", get("Byte", memory, "at"));
  }

  private static CodeBlock get(String kind, String memory, String place) {
    return CodeBlock.of("$T.get$L($L, $L)", Spi.MEMORY, kind, memory, place);
  }

  private static CodeBlock narrow(String kind, String keyword, CodeBlock value) {
    return put(kind, "at", CodeBlock.of("($L) ($L)", keyword, value));
  }

  private static CodeBlock put(String kind, String place, CodeBlock value) {
    return CodeBlock.of("$T.put$L(into, $L, $L);\n", Spi.MEMORY, kind, place, value);
  }
}
