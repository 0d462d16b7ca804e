package dev.mpirecords.processor.analysis;

import dev.mpirecords.processor.model.Callback;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Finds the methods that a receiver calls: those with {@code @AfterReceive}, and readResolve. */
public final class Callbacks {
  private final Compilation compilation;
  private final TypeElement type;
  private final TypeElement host;
  private final List<TypeElement> lineage;

  Callbacks(Compilation compilation, TypeElement type, TypeElement host) {
    this.compilation = compilation;
    this.type = type;
    this.host = host;
    lineage = compilation.lineageOf(type);
  }

  /** Why a method that is marked {@code @AfterReceive} could never be called. */
  public static Optional<Problem> misuseOf(Element element) {
    if (!(element instanceof ExecutableElement method)) {
      return Optional.empty();
    }
    TypeElement owner = (TypeElement) Objects.requireNonNull(method.getEnclosingElement());
    Refusal refusal = null;
    if (owner.getKind() == ElementKind.ENUM) {
      refusal =
          new Refusal(
              Tag.AFTER_RECEIVE,
              "is in an enum, whose constants a receiver does not make",
              "Move it to the class that holds the constant.");
    } else if (!isCallable(method)) {
      refusal =
          new Refusal(
              Tag.AFTER_RECEIVE,
              "is static or has parameters, so a receiver cannot call it on an object",
              "Make it an instance method with no parameters.");
    } else if (owner.getKind().isInterface() && method.getModifiers().contains(Modifier.PRIVATE)) {
      refusal =
          new Refusal(
              Tag.AFTER_RECEIVE,
              "is private to an interface, so no class has it",
              "Make it a default method.");
    }
    String subject = Compilation.displayName(owner) + "." + method.getSimpleName();
    return Optional.ofNullable(refusal).map(found -> found.at(method, subject));
  }

  private static boolean isCallable(ExecutableElement method) {
    return method.getParameters().isEmpty() && !method.getModifiers().contains(Modifier.STATIC);
  }

  /** Those of supertypes come first. A method that overrides one of them runs in its place. */
  List<Callback> afterReceive() {
    List<ExecutableElement> methods = new ArrayList<>();
    collect(type.asType(), methods);
    return methods.stream().map(this::reachable).toList();
  }

  private void collect(TypeMirror declaring, List<ExecutableElement> methods) {
    if (declaring.getKind() != TypeKind.DECLARED) {
      return;
    }
    TypeElement owner = (TypeElement) compilation.types.asElement(declaring);
    if (compilation.isFromJdk(owner)) {
      return;
    }
    collect(owner.getSuperclass(), methods);
    owner.getInterfaces().forEach(parent -> collect(parent, methods));
    for (ExecutableElement method : ElementFilter.methodsIn(owner.getEnclosedElements())) {
      if (Annotations.on(method).has("AfterReceive")
          && isCallable(method)
          && methods.stream().noneMatch(earlier -> isSameCall(earlier, method))) {
        methods.add(method);
      }
    }
  }

  private boolean isSameCall(ExecutableElement earlier, ExecutableElement later) {
    return earlier.getSimpleName().equals(later.getSimpleName())
        && (earlier.getModifiers().contains(Modifier.PUBLIC)
            || compilation.elements.overrides(later, earlier, type));
  }

  private Callback reachable(ExecutableElement method) {
    Callback callback = callback(method);
    if (callback == null) {
      throw new Refusal(
          Tag.AFTER_RECEIVE,
          "inherits the non-public method "
              + method
              + " from "
              + method.getEnclosingElement()
              + " in the module "
              + compilation.moduleOf(method),
          "Make that method public.");
    }
    return callback;
  }

  /** The method that Java serialization would call. */
  @Nullable Callback readResolve() {
    for (TypeElement owner : lineage) {
      for (ExecutableElement method : ElementFilter.methodsIn(owner.getEnclosedElements())) {
        if (method.getSimpleName().contentEquals("readResolve") && isCallable(method)) {
          boolean applies =
              method.getReturnType().getKind() == TypeKind.DECLARED
                  && (owner.equals(type)
                      || method.getModifiers().contains(Modifier.PROTECTED)
                      || compilation.isVisibleMember(method, type));
          return applies ? callback(method) : null;
        }
      }
    }
    return null;
  }

  /** Null if the method is closed in another module. */
  private @Nullable Callback callback(ExecutableElement method) {
    Set<Modifier> modifiers = method.getModifiers();
    int levelsUp = lineage.indexOf((TypeElement) method.getEnclosingElement());
    boolean direct =
        modifiers.contains(Modifier.PUBLIC)
            || (levelsUp == 0 && compilation.isVisibleMember(method, host));
    return direct || compilation.moduleOf(method).equals(compilation.moduleOf(type))
        ? new Callback(method.getSimpleName().toString(), levelsUp, direct)
        : null;
  }
}
