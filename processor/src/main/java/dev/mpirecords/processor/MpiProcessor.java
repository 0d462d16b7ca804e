package dev.mpirecords.processor;

import com.google.auto.service.AutoService;
import dev.mpirecords.annotation.AfterReceive;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.processor.analysis.Analysis;
import dev.mpirecords.processor.analysis.Analyzer;
import dev.mpirecords.processor.analysis.Callbacks;
import dev.mpirecords.processor.analysis.Compilation;
import dev.mpirecords.processor.analysis.Problem;
import dev.mpirecords.processor.analysis.Tag;
import dev.mpirecords.processor.emit.FileEmitter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Writes the MPI type of each class that is marked {@link MpiSerializable}. A type with problems is
 * tried again in each round, since another processor may supply what it lacks, and is reported in
 * the last.
 */
@AutoService(Processor.class)
@SupportedAnnotationTypes({"dev.mpirecords.annotation.*", "dev.mpirecords.type.spi.Generated"})
public final class MpiProcessor extends AbstractProcessor {
  /** Names, because elements do not outlive their round. */
  private final Set<String> deferred = new LinkedHashSet<>();

  private @Nullable Compilation compilation;

  /** Called by the compiler. */
  public MpiProcessor() {}

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    if (compilation == null) {
      compilation = new Compilation(processingEnv);
    }
    compilation.addSources(round.getRootElements());
    List<TypeElement> types = new ArrayList<>();
    deferred.stream()
        .map(processingEnv.getElementUtils()::getTypeElement)
        .filter(Objects::nonNull)
        .forEach(types::add);
    deferred.clear();
    for (TypeElement type :
        ElementFilter.typesIn(round.getElementsAnnotatedWith(MpiSerializable.class))) {
      if (usesLombok(type)) {
        defer(type);
      } else {
        types.add(type);
      }
    }
    Analyzer analyzer = new Analyzer(compilation);
    List<Problem> problems = new ArrayList<>();
    for (TypeElement type : types) {
      List<Problem> own = generate(analyzer, type);
      if (own.stream().allMatch(problem -> problem.tag().isWarning())
          || round.processingOver()
          || !defer(type)) {
        problems.addAll(own);
      }
    }
    round.getElementsAnnotatedWith(AfterReceive.class).stream()
        .flatMap(method -> Callbacks.misuseOf(method).stream())
        .forEach(problems::add);
    boolean onlyEchoes =
        problems.stream().allMatch(problem -> problem.isEcho() || problem.tag().isWarning());
    // A case of two sealed types is analysed twice.
    for (Problem problem : new LinkedHashSet<>(problems)) {
      if (problem.tag().isWarning()) {
        processingEnv.getMessager().printWarning(problem.message(), problem.element());
      } else if (onlyEchoes || !problem.isEcho()) {
        processingEnv.getMessager().printError(problem.message(), problem.element());
      }
    }
    // Were every annotation claimed, javac would not start a later processor that asks for "*".
    return false;
  }

  /** Returns false for a type that could not be found again by its name. */
  private boolean defer(TypeElement type) {
    String name = type.getQualifiedName().toString();
    boolean findable = processingEnv.getElementUtils().getTypeElement(name) != null;
    if (findable) {
      deferred.add(name);
    }
    return findable;
  }

  /**
   * Lombok may run after us, and then changes constructors and modifiers. It always adds a round.
   */
  private static boolean usesLombok(TypeElement type) {
    List<TypeMirror> family = new ArrayList<>(type.getPermittedSubclasses());
    family.add(type.asType());
    family.add(type.getSuperclass());
    return family.stream()
        .filter(member -> member.getKind() == TypeKind.DECLARED)
        .flatMap(member -> ((DeclaredType) member).asElement().getAnnotationMirrors().stream())
        .anyMatch(annotation -> annotation.getAnnotationType().toString().startsWith("lombok."));
  }

  private List<Problem> generate(Analyzer analyzer, TypeElement type) {
    try {
      Analysis analysis = analyzer.analyze(type);
      if (analysis.model() != null) {
        FileEmitter.emit(analysis.model(), type).writeTo(processingEnv.getFiler());
      }
      return analysis.problems();
    } catch (IOException e) {
      return List.of(
          new Problem(
              Tag.NAME_CLASH,
              type,
              "The generated class of " + type + " cannot be written: " + e.getMessage() + ".",
              "Remove any other class of that name, including one left by an earlier build, and check that the output folder is writable."));
    } catch (RuntimeException | StackOverflowError e) {
      StackTraceElement[] trace = e.getStackTrace();
      return List.of(
          new Problem(
              Tag.INTERNAL,
              type,
              "The processor failed on "
                  + type
                  + ": "
                  + e
                  + (trace.length == 0 ? "" : " at " + trace[0])
                  + ".",
              "Mend any other errors first. If this one stays, report it with the source of the type."));
    }
  }
}
