package dev.mpirecords.processor.analysis;

import dev.mpirecords.processor.model.Construction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Chooses the constructor that rebuilds a received object. */
final class Constructors {
  private final Compilation compilation;
  private final TypeElement type;
  private final TypeElement host;
  private final List<Property> properties;

  Constructors(
      Compilation compilation, TypeElement type, TypeElement host, List<Property> properties) {
    this.compilation = compilation;
    this.type = type;
    this.host = host;
    this.properties = properties;
  }

  Construction choose() {
    List<String> names = properties.stream().map(Property::name).toList();
    if (type.getKind() == ElementKind.RECORD) {
      // A canonical constructor is at least as visible as its record.
      return new Construction(
          type.getRecordComponents().stream()
              .map(part -> names.indexOf(part.getSimpleName().toString()))
              .toList(),
          List.of(),
          false);
    }
    Construction best = null;
    long bestScore = -1;
    for (ExecutableElement constructor : ElementFilter.constructorsIn(type.getEnclosedElements())) {
      List<? extends VariableElement> parameters = constructor.getParameters();
      List<Integer> arguments = parameters.isEmpty() ? List.of() : match(parameters, names);
      if (arguments == null) {
        continue;
      }
      // Names are the surest sign. Setting fields is safer than trusting types, unless some are
      // final.
      List<Integer> guessed =
          IntStream.range(0, parameters.size())
              .filter(i -> !names.contains(nameOf(parameters.get(i))))
              .mapToObj(arguments::get)
              .toList();
      long named = parameters.size() - (long) guessed.size();
      long score =
          parameters.isEmpty()
              ? (properties.stream().anyMatch(Property::isFinal) ? 0 : names.size())
              : (named == names.size() ? named + 1 : Math.min(named + 1, names.size() - 1L));
      if (score > bestScore
          || (score == bestScore
              && !parameters.isEmpty()
              && properties.stream().anyMatch(Property::isFinal))) {
        bestScore = score;
        best =
            new Construction(arguments, guessed, !compilation.isVisibleMember(constructor, host));
      }
    }
    if (best == null) {
      throw new Refusal(
          Tag.CONSTRUCTOR,
          "has no constructor to rebuild it with",
          "Add one whose parameters have the names and types of the fields "
              + names
              + ", or one with no parameters. It may be private.");
    }
    return best;
  }

  /** Pairs parameters with fields by name, and the rest by type where only one pairing can be. */
  private @Nullable List<Integer> match(
      List<? extends VariableElement> parameters, List<String> names) {
    if (parameters.size() != names.size()) {
      return null;
    }
    Set<String> taken = new HashSet<>();
    parameters.forEach(parameter -> taken.add(nameOf(parameter)));
    boolean ordered = Annotations.on(type).value("MpiSerializable", "fields") != null;
    List<Integer> arguments = new ArrayList<>();
    for (VariableElement parameter : parameters) {
      int field = names.indexOf(nameOf(parameter));
      if (field < 0) {
        List<Integer> candidates =
            IntStream.range(0, names.size())
                .filter(i -> !taken.contains(names.get(i)) && fits(i, parameter))
                .boxed()
                .toList();
        if (candidates.size() == 1) {
          field = candidates.getFirst();
        } else if (ordered && candidates.contains(arguments.size())) {
          field = arguments.size();
        }
      }
      if (field < 0 || !fits(field, parameter) || arguments.contains(field)) {
        return null;
      }
      arguments.add(field);
    }
    return arguments;
  }

  private boolean fits(int field, VariableElement parameter) {
    TypeMirror held = properties.get(field).type();
    return compilation.sameErasure(held, parameter.asType())
        && compilation.types.isAssignable(held, parameter.asType());
  }

  private static String nameOf(VariableElement parameter) {
    return parameter.getSimpleName().toString();
  }
}
