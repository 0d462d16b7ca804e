package dev.mpirecords.processor.analysis;

import dev.mpirecords.processor.model.Construction;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements.Origin;
import org.jspecify.annotations.Nullable;

/** Chooses the constructor that rebuilds a received object. */
final class Constructors {
  /** What conventions add to a name, as in _value, value_, m_value, mValue and fValue. */
  private static final Pattern AFFIX = Pattern.compile("^(_+|m_|[mf](?=\\p{Lu}))|_+$");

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
          false,
          ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
              .noneMatch(each -> compilation.elements.getOrigin(each) == Origin.MANDATED),
          null);
    }
    Construction empty = null;
    Construction best = null;
    long bestScore = -1;
    for (ExecutableElement constructor : ElementFilter.constructorsIn(type.getEnclosedElements())) {
      List<? extends VariableElement> parameters = constructor.getParameters();
      List<Integer> arguments = parameters.isEmpty() ? List.of() : match(parameters, names, true);
      if (arguments == null) {
        arguments = match(parameters, names, false);
      }
      if (arguments == null) {
        continue;
      }
      Construction candidate =
          new Construction(arguments, !compilation.isVisibleMember(constructor, host), true, null);
      if (parameters.isEmpty() && Annotations.isShared(type)) {
        empty = candidate;
      }
      // Names are the surest sign. Setting fields is safer than trusting types, unless some are
      // final.
      long named = parameters.stream().filter(each -> names.contains(nameOf(each))).count();
      long score =
          parameters.isEmpty()
              ? (properties.stream().anyMatch(Property::isFinal) ? 0 : names.size())
              : (named == names.size() ? named + 1 : Math.min(named + 1, names.size() - 1L));
      if (score > bestScore
          || (score == bestScore
              && !parameters.isEmpty()
              && properties.stream().anyMatch(Property::isFinal))) {
        bestScore = score;
        best = candidate;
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
    return new Construction(best.arguments(), best.isPrivate(), true, empty);
  }

  /** Pairs parameters with fields by name, and the rest by type where only one pairing can be. */
  private @Nullable List<Integer> match(
      List<? extends VariableElement> parameters, List<String> names, boolean byStem) {
    if (parameters.size() != names.size()) {
      return null;
    }
    List<Integer> byName =
        parameters.stream().map(parameter -> namedBy(parameter, names, byStem)).toList();
    boolean ordered = Annotations.on(type).value("MpiSerializable", "fields") != null;
    List<Integer> arguments = new ArrayList<>();
    for (VariableElement parameter : parameters) {
      int field = byName.get(arguments.size());
      if (field < 0) {
        List<Integer> candidates =
            IntStream.range(0, names.size())
                .filter(i -> !byName.contains(i) && fits(i, parameter))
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

  /** The field that has the parameter's name, or else the only one with its stem; -1 if none. */
  private int namedBy(VariableElement parameter, List<String> names, boolean byStem) {
    int exact = names.indexOf(nameOf(parameter));
    if (exact >= 0 || !byStem) {
      return exact;
    }
    String stem = stemOf(nameOf(parameter));
    int[] alike =
        IntStream.range(0, names.size())
            .filter(i -> stemOf(names.get(i)).equalsIgnoreCase(stem) && fits(i, parameter))
            .toArray();
    return alike.length == 1 ? alike[0] : -1;
  }

  private static String stemOf(String name) {
    return AFFIX.matcher(name).replaceAll("");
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
