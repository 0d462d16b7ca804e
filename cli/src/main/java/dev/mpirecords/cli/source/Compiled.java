package dev.mpirecords.cli.source;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.error.MpiUsageException;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** A source file and the files that it uses, compiled with the annotation processor. */
public final class Compiled {
  private static final String PROCESSOR = "dev.mpirecords.processor.MpiProcessor";

  /** Its group is the outermost type that a generated class, such as Solver_CellMpi, is for. */
  private static final Pattern GENERATED_NAME =
      Pattern.compile("(?U)(?<![\\w.])([\\w.]+?)(?:_\\w+)?Mpi\\b");

  private final SourceFile main;
  private final MemoryOutput output;
  private final DiagnosticCollector<JavaFileObject> messages = new DiagnosticCollector<>();

  /** The files other than the main one that the compiler has read. */
  private final Set<Path> reached = new LinkedHashSet<>();

  private final List<String> mainClasses = new ArrayList<>();

  private Compiled(SourceFile main, StandardJavaFileManager files) {
    this.main = main;
    output = new MemoryOutput(files, main);
  }

  /**
   * Prints the compiler's messages, and throws if there is an error among them.
   *
   * @param file the one with the main method
   * @param classPath holds the runtime and the program's libraries
   * @param processorPath holds the processor and all that it needs
   * @param languageOptions for javac, such as {@code --enable-preview}
   * @param errors gets the messages
   * @return the classes, in memory
   * @throws IOException if a source cannot be read
   */
  public static Compiled of(
      Path file,
      List<Path> classPath,
      List<Path> processorPath,
      List<String> languageOptions,
      PrintWriter errors)
      throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      throw new MpiSetupException(
          "%s has no compiler for %s. Set JAVA_HOME to a whole JDK."
              .formatted(System.getProperty("java.home"), file));
    }
    List<String> options =
        new ArrayList<>(List.of("-g", "-Xlint:-options", "-Xprefer:source", "-Xdiags:verbose"));
    options.addAll(languageOptions);
    DiagnosticCollector<JavaFileObject> syntax = new DiagnosticCollector<>();
    SourceFile main = SourceFile.read(file, javac, options, syntax);
    if (hasErrors(syntax)) {
      report(syntax, main, errors);
    }
    options.addAll(List.of("-processor", PROCESSOR));
    try (StandardJavaFileManager files =
        javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
      files.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, processorPath);
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of(main.root()));
      // The processor sees only the files that javac is given, not those that it finds by itself.
      Set<Path> others = new LinkedHashSet<>();
      Compiled attempt;
      do {
        List<JavaFileObject> sources = new ArrayList<>(List.of(main));
        files.getJavaFileObjectsFromPaths(others).forEach(sources::add);
        attempt = new Compiled(main, files);
        attempt.compile(javac, options, sources);
      } while (others.addAll(attempt.reached));
      report(attempt.messages, main, errors);
      return attempt;
    }
  }

  private void compile(JavaCompiler javac, List<String> options, List<JavaFileObject> sources)
      throws IOException {
    JavacTask task = (JavacTask) javac.getTask(null, output, messages, options, null, sources);
    task.addTaskListener(
        new TaskListener() {
          @Override
          public void started(TaskEvent event) {
            JavaFileObject file = event.getSourceFile();
            if (event.getKind() == TaskEvent.Kind.PARSE && isOnDisk(file)) {
              reached.add(Path.of(file.toUri()).normalize());
            } else if (event.getKind() == TaskEvent.Kind.ANALYZE
                && mainClasses.isEmpty()
                && file.toUri().equals(main.toUri())) {
              findMainClasses(task, event.getCompilationUnit());
            }
          }
        });
    if (!task.call()) {
      for (JavaFileObject source : sources) {
        reachOwnersOfGeneratedClasses(source);
      }
    }
    reached.remove(Path.of(main.toUri()).normalize());
  }

  private static boolean isOnDisk(JavaFileObject file) {
    return "file".equals(file.toUri().getScheme());
  }

  /** A file may name ParticleMpi and never Particle, and then javac does not look for that. */
  private void reachOwnersOfGeneratedClasses(JavaFileObject source) throws IOException {
    for (MatchResult name :
        GENERATED_NAME.matcher(source.getCharContent(true)).results().toList()) {
      String relative = name.group(1).replace('.', '/') + ".java";
      for (Path folder : List.of(Path.of(source.toUri()).resolveSibling(""), main.root())) {
        File owner = new File(folder.toFile(), relative);
        if (owner.isFile()) {
          reached.add(owner.toPath().normalize());
        }
      }
    }
  }

  private void findMainClasses(JavacTask task, CompilationUnitTree unit) {
    for (Tree declaration : unit.getTypeDecls()) {
      if (declaration instanceof ClassTree
          && Trees.instance(task).getElement(new TreePath(new TreePath(unit), declaration))
              instanceof TypeElement type
          && ElementFilter.methodsIn(task.getElements().getAllMembers(type)).stream()
              .anyMatch(Compiled::isMain)) {
        mainClasses.add(type.getQualifiedName().toString());
      }
    }
  }

  private static boolean isMain(ExecutableElement method) {
    return method.getSimpleName().contentEquals("main")
        && !method.getModifiers().contains(Modifier.PRIVATE)
        && method.asType().toString().matches("\\((java.lang.String(\\[]|\\.\\.\\.))?\\)void");
  }

  private static boolean hasErrors(DiagnosticCollector<JavaFileObject> messages) {
    return messages.getDiagnostics().stream()
        .anyMatch(message -> message.getKind() == Diagnostic.Kind.ERROR);
  }

  private static void report(
      DiagnosticCollector<JavaFileObject> messages, SourceFile main, PrintWriter errors) {
    messages.getDiagnostics().stream()
        .filter(message -> message.getKind() != Diagnostic.Kind.NOTE)
        .forEach(message -> errors.println(main.asWritten(message.toString())));
    if (hasErrors(messages)) {
      throw new MpiUsageException(main.getName() + " does not compile, so no rank was started.");
    }
  }

  /** {@return the file's first class that has a main method} */
  public String mainClass() {
    if (mainClasses.isEmpty()) {
      throw new MpiUsageException(
          main.getName()
              + " has no main method. Add void main() or void main(String[] args), and do not make it private.");
    }
    return mainClasses.getFirst();
  }

  /** {@return the folder in which the packages begin} */
  public Path sourceRoot() {
    return main.root();
  }

  /** {@return the bytes of a jar, which are the same for the same classes} */
  public byte[] jar() {
    return output.jar();
  }
}
