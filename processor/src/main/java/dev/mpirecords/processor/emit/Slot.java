package dev.mpirecords.processor.emit;

import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import dev.mpirecords.processor.model.FieldModel;
import dev.mpirecords.processor.model.Identity;
import dev.mpirecords.processor.model.StructModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A field with the names that generated code gives it. Each name has a suffix, so that none clashes
 * with a keyword or a parameter.
 *
 * @param constant the start of the names of its constants
 */
record Slot(int index, FieldModel field, String constant) {
  static List<Slot> of(StructModel model) {
    NameAllocator constants = new NameAllocator();
    List<Slot> slots = new ArrayList<>();
    for (FieldModel field : model.fields()) {
      slots.add(new Slot(slots.size(), field, constants.newName(upperSnakeCase(field.name()))));
    }
    return slots;
  }

  private static String upperSnakeCase(String name) {
    StringBuilder words = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      if (i > 0
          && Character.isUpperCase(name.charAt(i))
          && Character.isLowerCase(name.charAt(i - 1))) {
        words.append('_');
      }
      words.append(name.charAt(i));
    }
    return words.toString().toUpperCase(Locale.ROOT);
  }

  String name() {
    return field.name();
  }

  TypeName type() {
    return field.javaType();
  }

  boolean isPrimitive() {
    return type().isPrimitive();
  }

  String code() {
    return name() + "Code";
  }

  String local() {
    return name() + "Value";
  }

  String offset() {
    return constant + "_OFFSET";
  }

  String getter() {
    return constant + "_GETTER";
  }

  String received() {
    return constant + "_FIELD";
  }

  String setter() {
    return constant + "_SETTER";
  }

  /** How an error at run time names the field. */
  String path(Identity owner) {
    return owner.name().simpleName() + "." + name();
  }
}
