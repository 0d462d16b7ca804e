package dev.mpirecords.processor.analysis;

import com.palantir.javapoet.ClassName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** What is being compiled, and what its code may name. It holds names, which outlive a round. */
public final class Compilation {
  final Elements elements;
  final Types types;

  private final Set<String> sources = new HashSet<>();
  private final Map<ClassName, String> generatedFor = new HashMap<>();

  public Compilation(ProcessingEnvironment environment) {
    elements = environment.getElementUtils();
    types = environment.getTypeUtils();
  }

  public void addSources(Set<? extends Element> roots) {
    for (TypeElement root : ElementFilter.typesIn(roots)) {
      sources.add(root.getQualifiedName().toString());
    }
  }

  boolean isSource(TypeElement type) {
    return sources.contains(outermost(type).getQualifiedName().toString());
  }

  static TypeElement outermost(TypeElement type) {
    return type.getEnclosingElement() instanceof TypeElement outer ? outermost(outer) : type;
  }

  /** javac keeps the order of the fields in a class file; ecj sorts them. */
  boolean knowsFieldOrder(TypeElement type) {
    return isSource(type) || type.getClass().getName().startsWith("com.sun.tools.javac.");
  }

  static ClassName generatedName(TypeElement type) {
    ClassName name = ClassName.get(type);
    return ClassName.get(name.packageName(), String.join("_", name.simpleNames()) + "Mpi");
  }

  @Nullable TypeElement findGenerated(TypeElement type) {
    return elements.getTypeElement(generatedName(type).canonicalName());
  }

  /** Reserves the generated name, and gives whatever else already has it. */
  @Nullable String claimGeneratedName(TypeElement type) {
    ClassName generated = generatedName(type);
    String name = type.getQualifiedName().toString();
    String owner = generatedFor.computeIfAbsent(generated, _ -> name);
    if (!owner.equals(name)) {
      return "the generated class of " + owner;
    }
    return sources.contains(generated.canonicalName()) && !isGenerated(findGenerated(type))
        ? "the class " + generated
        : null;
  }

  private static boolean isGenerated(@Nullable TypeElement type) {
    return type != null && Annotations.on(type).hasAny("Generated");
  }

  /** Whether a class in the package of {@code user} can name the type. */
  boolean isVisible(TypeElement type, TypeElement user) {
    for (Element level = type; level instanceof TypeElement; level = level.getEnclosingElement()) {
      if (!isVisibleMember(level, user)) {
        return false;
      }
    }
    return true;
  }

  boolean isVisibleMember(Element member, TypeElement user) {
    Set<Modifier> modifiers = member.getModifiers();
    return modifiers.contains(Modifier.PUBLIC)
        || (!modifiers.contains(Modifier.PRIVATE)
            && elements.getPackageOf(member).equals(elements.getPackageOf(user)));
  }

  static boolean isPublic(TypeElement type) {
    return type.getModifiers().contains(Modifier.PUBLIC)
        && (!(type.getEnclosingElement() instanceof TypeElement outer) || isPublic(outer));
  }

  /** The name of the module, which is empty on the class path. */
  String moduleOf(Element element) {
    var module = elements.getModuleOf(element);
    return module == null ? "" : module.getQualifiedName().toString();
  }

  boolean isFromJdk(Element element) {
    String module = moduleOf(element);
    return module.startsWith("java.") || module.startsWith("jdk.");
  }

  boolean isCollectionOrMap(TypeMirror type) {
    return Stream.of("java.util.Collection", "java.util.Map")
        .map(family -> types.erasure(elements.getTypeElement(family).asType()))
        .anyMatch(family -> types.isSubtype(types.erasure(type), family));
  }

  /** The class and then its superclasses, as far as the first from the JDK, which is left out. */
  List<TypeElement> lineageOf(TypeElement type) {
    List<TypeElement> lineage = new ArrayList<>();
    for (TypeMirror next = type.asType(); next.getKind() == TypeKind.DECLARED; ) {
      TypeElement element = (TypeElement) types.asElement(next);
      if (isFromJdk(element)) {
        break;
      }
      lineage.add(element);
      next = element.getSuperclass();
    }
    return lineage;
  }

  boolean sameErasure(TypeMirror first, TypeMirror second) {
    return types.isSameType(types.erasure(first), types.erasure(second));
  }

  /** The name that messages use, such as {@code Outer.Inner}. */
  static String displayName(TypeElement type) {
    String name = type.getSimpleName().toString();
    return type.getEnclosingElement() instanceof TypeElement outer
        ? displayName(outer) + "." + name
        : name;
  }
}
