package dev.mpirecords.processor.emit;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.mpirecords.processor.model.Arrival;
import dev.mpirecords.processor.model.Callback;
import dev.mpirecords.processor.model.StructModel;
import java.util.function.BiFunction;
import javax.lang.model.element.Modifier;

/**
 * Writes the calls of a class's {@code @AfterReceive} methods and of its {@code readResolve}:
 *
 * <pre>{@code
 * protected void afterReceive(Atlas value) throws Throwable {
 *   value.rebuildIndex();
 * }
 * }</pre>
 */
final class CallbackEmitter {
  private final StructModel model;
  private final Arrival arrival;

  /** Declares a constant method handle, and gives its name. */
  private final BiFunction<String, CodeBlock, String> handles;

  CallbackEmitter(StructModel model, BiFunction<String, CodeBlock, String> handles) {
    this.model = model;
    this.handles = handles;
    arrival = model.arrival();
  }

  boolean isEmpty() {
    return arrival.afterReceive().isEmpty() && arrival.readResolve() == null;
  }

  /** Ends a method that has made or filled {@code value}. */
  void finish(Steps steps, boolean hasDecoder) {
    if (!arrival.afterReceive().isEmpty()) {
      steps.guard();
      steps.add("", "received(value, $L)", hasDecoder ? "decoder" : "null");
    }
    Callback resolve = arrival.readResolve();
    if (resolve == null) {
      steps.add("", "return value");
    } else {
      steps.guard();
      steps.add("", "return resolved(value, $L)", call(resolve, "READ_RESOLVE"));
    }
  }

  void addTo(TypeSpec.Builder type) {
    if (arrival.afterReceive().isEmpty()) {
      return;
    }
    MethodSpec.Builder method =
        Skeleton.override("afterReceive", Modifier.PROTECTED)
            .addParameter(model.identity().javaType(), "value")
            .addException(Throwable.class);
    int number = 0;
    for (Callback callback : arrival.afterReceive()) {
      method.addStatement("$L", call(callback, "AFTER_RECEIVE_" + ++number));
    }
    type.addMethod(Skeleton.affirm("hasAfterReceive")).addMethod(method.build());
  }

  private CodeBlock call(Callback callback, String constant) {
    if (callback.isDirect()) {
      return CodeBlock.of("value.$L()", callback.name());
    }
    CodeBlock lookup = CodeBlock.of("method($L, $S)", callback.levelsUp(), callback.name());
    return CodeBlock.of("$L.invoke(value)", handles.apply(constant, lookup));
  }
}
