package dev.mpirecords.processor.analysis;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.NameAllocator;
import dev.mpirecords.processor.model.Identity;
import dev.mpirecords.processor.model.SealedModel;
import dev.mpirecords.processor.model.StructModel;
import dev.mpirecords.processor.model.WireType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Analyses one sealed interface or abstract class, with those of its cases that are not annotated.
 */
final class SealedAnalyzer {
  private final Compilation compilation;
  private final Layouts layouts;
  private final TypeElement root;
  private final List<Problem> problems;
  private final TypeResolver resolver;
  private final NameAllocator nestedNames = new NameAllocator();
  private final List<StructModel> nested = new ArrayList<>();

  SealedAnalyzer(
      Compilation compilation, Layouts layouts, TypeElement root, List<Problem> problems) {
    this.compilation = compilation;
    this.layouts = layouts;
    this.root = root;
    this.problems = problems;
    resolver = new TypeResolver(compilation, root, root);
  }

  SealedModel analyze(Identity identity) {
    Set<TypeElement> leaves = new LinkedHashSet<>();
    collect(root, leaves);
    // Compilers differ in the order of permitted classes, and moving a case should change nothing.
    List<TypeElement> sorted = new ArrayList<>(leaves);
    sorted.sort(
        Comparator.comparing((TypeElement leaf) -> leaf.getSimpleName().toString())
            .thenComparing(leaf -> leaf.getQualifiedName().toString()));
    List<SealedModel.Case> cases = new ArrayList<>();
    for (TypeElement leaf : sorted) {
      try {
        cases.add(new SealedModel.Case(leaf.getSimpleName().toString(), wireOf(leaf, identity)));
      } catch (Refusal refusal) {
        problems.add(
            refusal.at(
                compilation.isSource(leaf) ? leaf : root,
                leaf.getSimpleName() + ", a case of " + root.getSimpleName() + ","));
      }
    }
    return new SealedModel(identity, cases, nested);
  }

  private void collect(TypeElement family, Set<TypeElement> leaves) {
    for (TypeMirror permitted : family.getPermittedSubclasses()) {
      if (permitted.getKind() != TypeKind.DECLARED) {
        throw new Refusal(
            Tag.UNRESOLVED_TYPE,
            "permits " + permitted + ", which cannot be found",
            "Import it, or declare it.");
      }
      TypeElement subtype = (TypeElement) ((DeclaredType) permitted).asElement();
      if (Analyzer.isSealedFamily(subtype) || leaves.add(subtype)) {
        if (subtype.getKind() != ElementKind.ENUM) {
          collect(subtype, leaves);
        }
      }
    }
  }

  private WireType wireOf(TypeElement leaf, Identity identity) {
    resolver.requireVisible(leaf);
    if (leaf.getKind() == ElementKind.ENUM) {
      return resolver.enumeration(leaf);
    }
    Analyzer.requireInstantiable(leaf);
    List<TypeMirror> arguments = argumentsOf(leaf);
    if (Annotations.isSerializable(leaf)) {
      return resolver.named(leaf, arguments);
    }
    ClassName code =
        identity.generated().nestedClass(nestedNames.newName(leaf.getSimpleName() + "CaseMpi"));
    StructModel model =
        new StructAnalyzer(compilation, layouts, Contents.of(compilation, leaf, root), root)
            .analyze(Analyzer.identityOf(leaf, code), problems);
    if (model != null) {
      nested.add(model);
    }
    return new WireType.Named(ClassName.get(leaf), code, resolver.typed(leaf, arguments));
  }

  /** The type parameter of the root that each type parameter of the case stands for. */
  private List<TypeMirror> argumentsOf(TypeElement leaf) {
    List<TypeMirror> arguments = new ArrayList<>();
    for (TypeParameterElement parameter : leaf.getTypeParameters()) {
      List<? extends TypeMirror> given = rootArguments(leaf.asType());
      int index =
          IntStream.range(0, given.size())
              .filter(i -> compilation.types.isSameType(given.get(i), parameter.asType()))
              .findFirst()
              .orElseThrow(() -> undetermined(parameter));
      TypeParameterElement own = root.getTypeParameters().get(index);
      if (!compilation.sameErasure(own.asType(), parameter.asType())) {
        throw undetermined(parameter);
      }
      arguments.add(own.asType());
    }
    return arguments;
  }

  private Refusal undetermined(TypeParameterElement parameter) {
    return new Refusal(
        Tag.UNSUPPORTED_CLASS,
        "has the type parameter "
            + parameter
            + ", which those of "
            + root.getSimpleName()
            + " do not determine",
        "Pass it straight to " + root.getSimpleName() + " with the same bounds, or remove it.");
  }

  private List<? extends TypeMirror> rootArguments(TypeMirror type) {
    if (type instanceof DeclaredType declared && declared.asElement().equals(root)) {
      return declared.getTypeArguments();
    }
    for (TypeMirror supertype : compilation.types.directSupertypes(type)) {
      List<? extends TypeMirror> arguments = rootArguments(supertype);
      if (!arguments.isEmpty()) {
        return arguments;
      }
    }
    return List.of();
  }
}
