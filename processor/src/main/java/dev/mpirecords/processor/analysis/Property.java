package dev.mpirecords.processor.analysis;

import dev.mpirecords.processor.model.FieldModel;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;

/**
 * A field that travels, as the compiler sees it.
 *
 * @param type the field's type as a member of the annotated class
 * @param site where its errors go: the field, or the class if the field is not in a source file
 */
record Property(
    String name,
    Element declaration,
    TypeMirror type,
    Annotations annotations,
    FieldModel.Reach reach,
    int levelsUp,
    Element site) {
  boolean isFinal() {
    return reach == FieldModel.Reach.ACCESSOR
        || declaration.getModifiers().contains(Modifier.FINAL);
  }
}
