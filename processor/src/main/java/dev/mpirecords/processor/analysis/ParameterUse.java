package dev.mpirecords.processor.analysis;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;

/**
 * Finds out whether any value of a type parameter travels. None does in {@code Id<T>(long value)},
 * so {@code User(Id<User> id)} does not contain itself, and the argument needs no MPI type.
 */
final class ParameterUse {
  private final Compilation compilation;

  private final Set<TypeParameterElement> visited = new HashSet<>();
  private final Set<TypeParameterElement> sent = new HashSet<>();

  private ParameterUse(Compilation compilation) {
    this.compilation = compilation;
  }

  static boolean travels(Compilation compilation, TypeElement type, int index) {
    ParameterUse use = new ParameterUse(compilation);
    // A recursive type comes back to a question that is still open, so a "no" holds only once a
    // whole pass has learnt nothing.
    int known;
    do {
      known = use.sent.size();
      use.visited.clear();
      if (use.travels(type, index)) {
        return true;
      }
    } while (use.sent.size() > known);
    return false;
  }

  private boolean travels(TypeElement type, int index) {
    TypeParameterElement parameter = type.getTypeParameters().get(index);
    if (visited.add(parameter) && isSent(type, parameter)) {
      sent.add(parameter);
    }
    return sent.contains(parameter);
  }

  private boolean isSent(TypeElement type, TypeParameterElement parameter) {
    if (type.getPermittedSubclasses().stream().anyMatch(this::sendsAnyParameter)) {
      return true;
    }
    if (Analyzer.isSealedFamily(type)) {
      return false;
    }
    List<Problem> problems = new ArrayList<>();
    List<Property> properties = new PropertyFinder(compilation, type, type, problems).find();
    return !problems.isEmpty()
        || properties.stream().anyMatch(property -> holds(property.type(), parameter));
  }

  private boolean sendsAnyParameter(TypeMirror permitted) {
    if (permitted.getKind() != TypeKind.DECLARED) {
      return true;
    }
    TypeElement subtype = (TypeElement) ((DeclaredType) permitted).asElement();
    for (int i = 0; i < subtype.getTypeParameters().size(); i++) {
      if (travels(subtype, i)) {
        return true;
      }
    }
    return false;
  }

  private boolean holds(TypeMirror type, TypeParameterElement parameter) {
    return switch (type.getKind()) {
      case TYPEVAR ->
          ((TypeVariable) type)
              .asElement()
              .getSimpleName()
              .contentEquals(parameter.getSimpleName());
      case ARRAY -> holds(((ArrayType) type).getComponentType(), parameter);
      case WILDCARD -> {
        TypeMirror bound = ((WildcardType) type).getExtendsBound();
        yield bound != null && holds(bound, parameter);
      }
      case DECLARED -> argumentHolds((DeclaredType) type, parameter);
      // A type that a later round supplies may hold anything.
      case ERROR -> true;
      default -> false;
    };
  }

  private boolean argumentHolds(DeclaredType type, TypeParameterElement parameter) {
    TypeElement element = (TypeElement) type.asElement();
    List<? extends TypeMirror> arguments = type.getTypeArguments();
    for (int i = 0; i < arguments.size(); i++) {
      if (holds(arguments.get(i), parameter)
          && (!Annotations.isSerializable(element) || travels(element, i))) {
        return true;
      }
    }
    return false;
  }
}
