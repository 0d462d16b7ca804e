package dev.mpirecords.processor.analysis;

import com.palantir.javapoet.ClassName;
import dev.mpirecords.processor.model.FieldModel;
import dev.mpirecords.processor.model.WireType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Finds the cursor classes that the cursor of a fixed-size struct is made of. */
final class Cursors {
  private static final String NAME = "Cursor";

  private Cursors() {}

  /** By the name of each struct that has one. */
  static Map<ClassName, ClassName> around(
      Compilation compilation, TypeElement type, List<FieldModel> fields) {
    Map<ClassName, ClassName> cursors = new HashMap<>();
    cursors.put(ClassName.get(type), toGenerate(compilation, type));
    for (FieldModel field : fields) {
      WireType element = field.wire().undeclared();
      while (element instanceof WireType.Container container) {
        element = container.element().undeclared();
      }
      if (element instanceof WireType.Named named) {
        cursors.computeIfAbsent(
            named.name(),
            name -> of(compilation, compilation.elements.getTypeElement(name.canonicalName())));
      }
    }
    return cursors;
  }

  private static @Nullable ClassName of(Compilation compilation, TypeElement type) {
    TypeElement generated = compilation.isSource(type) ? null : compilation.findGenerated(type);
    if (generated == null) {
      return toGenerate(compilation, type);
    }
    return ElementFilter.typesIn(generated.getEnclosedElements()).stream()
        .map(ClassName::get)
        .filter(member -> member.simpleName().startsWith(NAME))
        .findAny()
        .orElse(null);
  }

  /** Nothing could name a class Cursor of the unnamed package beside a nested Cursor. */
  private static ClassName toGenerate(Compilation compilation, TypeElement type) {
    ClassName generated = Compilation.generatedName(type);
    boolean taken =
        generated.packageName().isEmpty() && compilation.elements.getTypeElement(NAME) != null;
    return generated.nestedClass(taken ? NAME + "_" : NAME);
  }
}
