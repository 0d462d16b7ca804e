package dev.mpirecords.processor.analysis;

import dev.mpirecords.processor.model.WireType;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a record or class, with how each travels.
 *
 * @param wires one for each property; null where there is a problem
 */
record Contents(
    TypeElement type,
    boolean packed,
    List<Property> properties,
    List<@Nullable WireType> wires,
    List<Problem> problems) {
  /** Analyses a class whose generated code lies in the package of {@code host}. */
  static Contents of(Compilation compilation, TypeElement type, TypeElement host) {
    List<Problem> problems = new ArrayList<>();
    List<Property> properties = new PropertyFinder(compilation, type, host, problems).find();
    TypeResolver resolver = new TypeResolver(compilation, type, host);
    List<@Nullable WireType> wires = new ArrayList<>();
    for (Property property : properties) {
      try {
        wires.add(resolver.resolve(property));
      } catch (Refusal refusal) {
        wires.add(null);
        problems.add(refusal.at(property.site(), pathOf(type, property)));
      }
    }
    boolean packed =
        Annotations.on(type).value("MpiSerializable", "packed") instanceof Boolean flag && flag;
    return new Contents(type, packed, properties, wires, problems);
  }

  static String pathOf(TypeElement type, Property property) {
    return Compilation.displayName(type) + "." + property.name();
  }
}
