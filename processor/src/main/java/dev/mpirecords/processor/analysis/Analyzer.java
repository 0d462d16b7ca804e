package dev.mpirecords.processor.analysis;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeVariableName;
import dev.mpirecords.processor.model.EnumModel;
import dev.mpirecords.processor.model.Identity;
import dev.mpirecords.processor.model.TypeModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Turns annotated types into models. Elements last for one round, and so does an analyzer. */
public final class Analyzer {
  private final Compilation compilation;
  private final Layouts layouts;

  public Analyzer(Compilation compilation) {
    this.compilation = compilation;
    layouts = new Layouts(compilation);
  }

  public Analysis analyze(TypeElement type) {
    List<Problem> problems = new ArrayList<>();
    TypeModel model = null;
    try {
      requireNameable(type);
      model = modelOf(type, problems);
    } catch (Refusal refusal) {
      problems.add(refusal.at(type, Compilation.displayName(type)));
    }
    boolean usable = problems.stream().allMatch(problem -> problem.tag().isWarning());
    return new Analysis(usable ? model : null, problems);
  }

  private @Nullable TypeModel modelOf(TypeElement type, List<Problem> problems) {
    Identity identity = identityOf(type, Compilation.generatedName(type));
    if (type.getKind() != ElementKind.ENUM && !isSealedFamily(type)) {
      requireInstantiable(type);
      return new StructAnalyzer(compilation, layouts, layouts.contentsOf(type), type)
          .analyze(identity, problems);
    }
    for (String option : List.of("packed", "fields", "extent")) {
      if (Annotations.on(type).value("MpiSerializable", option) != null) {
        throw new Refusal(
            Tag.UNSUPPORTED_CLASS,
            "is not a struct, so " + option + " does not apply to it",
            "Remove " + option + ".");
      }
    }
    if (type.getKind() == ElementKind.ENUM) {
      if (Annotations.on(type).value("MpiSerializable", "shared") != null) {
        throw new Refusal(
            Tag.SHARED,
            "is an enum, whose constants always arrive as themselves",
            "Remove shared.");
      }
      EnumValues.shapeOf(compilation, type, type);
      return new EnumModel(identity);
    }
    return new SealedAnalyzer(compilation, layouts, type, problems).analyze(identity);
  }

  static Identity identityOf(TypeElement type, ClassName generated) {
    return new Identity(
        ClassName.get(type),
        generated,
        type.getTypeParameters().stream().map(TypeVariableName::get).toList(),
        Compilation.isPublic(type));
  }

  /** Whether a value of this type is always one of its permitted subtypes. */
  static boolean isSealedFamily(TypeElement type) {
    Set<Modifier> modifiers = type.getModifiers();
    return type.getKind() != ElementKind.ENUM
        && modifiers.contains(Modifier.SEALED)
        && (type.getKind() == ElementKind.INTERFACE || modifiers.contains(Modifier.ABSTRACT));
  }

  private void requireNameable(TypeElement type) {
    if (isImplicit(Compilation.outermost(type))) {
      throw new Refusal(
          Tag.INACCESSIBLE,
          "is declared in a compact source file, whose classes no other file can name",
          "Move it to a file of its own, put the program in a named class, or start the file with mpi-records run.");
    }
    if (!compilation.isVisible(type, type)) {
      throw new Refusal(
          Tag.INACCESSIBLE,
          "is private or inside a private class, so its generated class cannot name it",
          "Remove private.");
    }
    String rival = compilation.claimGeneratedName(type);
    if (rival != null) {
      throw new Refusal(
          Tag.NAME_CLASH,
          "needs the name "
              + Compilation.generatedName(type).simpleName()
              + " for its generated class, and so does "
              + rival,
          "Rename one of them, or move it to another package.");
    }
  }

  /** The class around a compact source file is the only one that its own name does not find. */
  private boolean isImplicit(TypeElement outermost) {
    return compilation.elements.getPackageOf(outermost).isUnnamed()
        && compilation.elements.getTypeElement(outermost.getQualifiedName()) == null;
  }

  static void requireInstantiable(TypeElement type) {
    if (type.getKind().isInterface() || type.getModifiers().contains(Modifier.ABSTRACT)) {
      if (Annotations.isKotlin(type)) {
        throw new Refusal(
            Tag.UNSUPPORTED_CLASS,
            "is an abstract or sealed type of Kotlin, whose cases kapt does not show",
            "Write the sealed type and its cases in Java, where they can hold Kotlin classes, or annotate the cases instead.");
      }
      throw new Refusal(
          Tag.UNSUPPORTED_CLASS,
          "is abstract and not sealed, so a receiver could not know which class to make",
          "Make it sealed, or annotate its subclasses instead.");
    }
    if (type.getKind() == ElementKind.CLASS
        && type.getNestingKind() != NestingKind.TOP_LEVEL
        && !type.getModifiers().contains(Modifier.STATIC)) {
      throw new Refusal(
          Tag.UNSUPPORTED_CLASS,
          "is an inner class, so it needs an outer object that does not travel",
          "Make it static.");
    }
  }
}
