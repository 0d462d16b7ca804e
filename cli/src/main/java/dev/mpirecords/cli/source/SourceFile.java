package dev.mpirecords.cli.source;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.mpirecords.error.MpiUsageException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Modifier;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import org.jspecify.annotations.Nullable;

/**
 * The file that a user runs. No other file can name the types of a compact source file, and so
 * neither could their generated classes. The compiler therefore gets it with its class written out.
 */
final class SourceFile extends SimpleJavaFileObject {
  private final Path path;
  private final String text;

  /** What was put in to open the class. It is on an existing line, so that line numbers hold. */
  private final String opening;

  private final String packageName;

  private SourceFile(Path named, Path path, String text, String opening, String packageName) {
    super(named.toUri(), Kind.SOURCE);
    this.path = path;
    this.text = text;
    this.opening = opening;
    this.packageName = packageName;
  }

  /** Syntax errors go to the listener. */
  static SourceFile read(
      Path path,
      JavaCompiler javac,
      List<String> options,
      DiagnosticListener<JavaFileObject> listener)
      throws IOException {
    String text = textOf(path);
    String className = classNameFor(path);
    SourceFile draft = new SourceFile(path.resolveSibling(className + ".java"), path, text, "", "");
    JavacTask task = (JavacTask) javac.getTask(null, null, listener, options, null, List.of(draft));
    CompilationUnitTree unit = task.parse().iterator().next();
    SourcePositions positions = Trees.instance(task).getSourcePositions();
    if (!isCompact(unit, positions)) {
      return new SourceFile(path, path, text, "", Objects.toString(unit.getPackageName(), ""));
    }
    List<? extends Tree> imports = unit.getImports();
    int start = imports.isEmpty() ? 0 : (int) positions.getEndPosition(unit, imports.getLast());
    // The class that Java makes up hides no type, whereas one that is written out would.
    String free = typeNamesIn(unit).contains(className) ? "_" + className : className;
    String opening = " import module java.base; final class " + free + " {";
    String whole = text.substring(0, start) + opening + text.substring(start) + "\n}";
    return new SourceFile(path, path, whole, opening, "");
  }

  private static String textOf(Path path) throws IOException {
    try {
      // Some editors begin a file with a byte order mark, which javac takes for code.
      return Files.readString(path).replaceFirst("\\A\\uFEFF", "");
    } catch (CharacterCodingException _) {
      throw new MpiUsageException(path + " is not in UTF-8. Save it in that encoding.");
    }
  }

  private static String classNameFor(Path path) {
    String name =
        String.valueOf(path.getFileName())
            .replaceFirst("\\.java$", "")
            .replaceAll("\\P{javaJavaIdentifierPart}", "_");
    boolean isRestricted = name.matches("permits|record|sealed|var|yield");
    return SourceVersion.isName(name) && !isRestricted ? name : "_" + name;
  }

  /** The parser makes up a final class for such a file, whose modifier stands nowhere. */
  private static boolean isCompact(CompilationUnitTree unit, SourcePositions positions) {
    return unit.getTypeDecls().size() == 1
        && unit.getTypeDecls().getFirst() instanceof ClassTree type
        && type.getModifiers().getFlags().contains(Modifier.FINAL)
        && positions.getStartPosition(unit, type.getModifiers()) == Diagnostic.NOPOS;
  }

  /** The types that a compact file declares, and the names in it that begin as a type's does. */
  private static Set<String> typeNamesIn(CompilationUnitTree unit) {
    Set<String> names = new HashSet<>();
    new TreeScanner<@Nullable Void, @Nullable Void>() {
      @Override
      public @Nullable Void visitClass(ClassTree type, @Nullable Void unused) {
        if (!unit.getTypeDecls().contains(type)) {
          names.add(type.getSimpleName().toString());
        }
        return super.visitClass(type, null);
      }

      @Override
      public @Nullable Void visitIdentifier(IdentifierTree identifier, @Nullable Void unused) {
        String name = identifier.getName().toString();
        if (Character.isUpperCase(name.codePointAt(0))) {
          names.add(name);
        }
        return null;
      }
    }.scan(unit, null);
    return names;
  }

  /** The folder under which the program's other files lie, each in the folder of its package. */
  Path root() {
    Path folder = path.toAbsolutePath().normalize().resolveSibling("");
    Path ofPackage = Path.of(packageName.replace('.', '/'));
    return !packageName.isEmpty() && folder.endsWith(ofPackage)
        ? folder.resolve("../".repeat(ofPackage.getNameCount())).normalize()
        : folder;
  }

  /** A message of the compiler, with the lines that it quotes as the user wrote them. */
  String asWritten(String message) {
    int start = message.indexOf(opening);
    if (start < 0) {
      return message;
    }
    // A caret that points past the opening moves left with its text.
    String before = " ".repeat(start - message.lastIndexOf('\n', start) - 1);
    return message
        .replace(opening, "")
        .replaceFirst("\n" + before + " ".repeat(opening.length()) + "(?= *\\^)", "\n" + before);
  }

  @Override
  public String getName() {
    return path.toString();
  }

  @Override
  public String getCharContent(boolean ignoreEncodingErrors) {
    return text;
  }

  /** As under {@code java}, a public class need not be named after its file. */
  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    return kind == Kind.SOURCE && SourceVersion.isIdentifier(simpleName);
  }
}
