package dev.mpirecords.processor.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;

/**
 * Writes a method body that knows which field it is at, for the path in an error:
 *
 * <pre>{@code
 * String field = "";
 * try {
 *   field = "position";
 *   ...
 * } catch (Throwable e) {
 *   throw failed(e, field);
 * }
 * }</pre>
 *
 * A body in which no step can fail is written plainly.
 */
final class Steps {
  private final CodeBlock.Builder body = CodeBlock.builder();
  private String field = "";
  private boolean guarded;

  /**
   * Adds a statement whose failure is blamed on this field, or on the whole object if it is empty.
   */
  void add(String blamed, String format, Object... arguments) {
    if (!blamed.equals(field)) {
      body.addStatement("field = $S", blamed);
      field = blamed;
      guarded = true;
    }
    body.addStatement(format, arguments);
  }

  /** Notes that a statement may throw a checked exception. */
  void guard() {
    guarded = true;
  }

  MethodSpec into(MethodSpec.Builder method) {
    if (!guarded) {
      return method.addCode(body.build()).build();
    }
    return method
        .addStatement("$T field = \"\"", String.class)
        .beginControlFlow("try")
        .addCode(body.build())
        .nextControlFlow("catch ($T e)", Throwable.class)
        .addStatement("throw failed(e, field)")
        .endControlFlow()
        .build();
  }
}
