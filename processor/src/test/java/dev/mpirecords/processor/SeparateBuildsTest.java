package dev.mpirecords.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.error.MpiSetupException;
import dev.mpirecords.type.MpiType;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Types that come from another jar, module or processor. */
class SeparateBuildsTest {
  private static final String OUTER =
      "@MpiSerializable record Outer(byte flag, lib.Cell cell, int last) {}";
  private static final String OFFSETS =
      "class Main { static Object run() { return Arrays.toString(OuterMpi.TYPE.descriptor().displacements()); } }";

  @TempDir Path folder;

  private Build build(String name) {
    return new Build(folder.resolve(name));
  }

  @Test
  void fieldsAndSuperclassesFromAJarKeepTheirOrderAndAnnotations() throws Exception {
    Path library =
        build("lib")
            .with(
                "lib.Cell",
                "@MpiSerializable public record Cell(@Length(3) short[] z, @Length(2) List<@Length(5) String> a, Part part) {}")
            .with(
                "lib.Part",
                "@MpiSerializable public class Part { private byte z; private int a; private byte m; public Part() {} }")
            .with(
                "lib.Base",
                "public class Base { private byte z = 1; private long a = 2; protected Base() {} public long sum() { return z + a; } public void grow() { a *= 10; } }")
            .compile();
    Object result =
        build("app")
            .against(library)
            .with(
                "Outer",
                "@MpiSerializable class Outer extends lib.Base { lib.Cell cell; byte last; }")
            .with(
                "Main",
                """
                class Main { static Object run() {
                  Outer outer = new Outer();
                  outer.cell = new lib.Cell(new short[3], List.of("a", "b"), new lib.Part());
                  outer.grow();
                  var type = OuterMpi.TYPE;
                  return type.descriptor().memberNames() + Arrays.toString(type.descriptor().displacements())
                      + type.decode(type.encode(outer)).sum();
                } }
                """)
            .run("Main");
    assertThat(result).isEqualTo("[z, a, cell, last][0, 8, 16, 44]21");
  }

  @Test
  void aNestedTypeThatChangedIsReportedOnEveryUse() throws Exception {
    Path before =
        build("v1").with("lib.Cell", "@MpiSerializable public record Cell(int x) {}").compile();
    Path after =
        build("v2")
            .with("lib.Cell", "@MpiSerializable public record Cell(int x, int y) {}")
            .compile();
    Path app =
        build("app")
            .against(before)
            .with("Outer", OUTER)
            .with(
                "Main",
                """
                class Main { static Object run() {
                  List<String> seen = new ArrayList<>();
                  for (Runnable use : List.<Runnable>of(() -> OuterMpi.TYPE.allocate(1).close(), () -> OuterMpi.TYPE.list().encode(List.of()))) {
                    try { use.run(); seen.add("fine"); }
                    catch (dev.mpirecords.error.MpiSetupException e) { seen.add(e.getMessage()); }
                  }
                  return seen;
                } }
                """)
            .compile();
    assertThat(Build.run("Main", app, before)).isEqualTo(List.of("fine", "fine"));
    assertThat((List<?>) Build.run("Main", app, after))
        .hasSize(2)
        .allSatisfy(
            message -> assertThat((String) message).contains("has changed", "Recompile Outer"));
  }

  @Test
  void aSuperclassInAJarThatGainedAFieldIsReported() throws Exception {
    Path before = build("v1").with("lib.Base", "public class Base { int x; }").compile();
    Path after = build("v2").with("lib.Base", "public class Base { int x, y; }").compile();
    Path app =
        build("app")
            .against(before)
            .with("Fixed", "@MpiSerializable class Fixed extends lib.Base {}")
            .with("Loose", "@MpiSerializable class Loose extends lib.Base { String name = \"\"; }")
            .with(
                "Main",
                """
                class Main { static Object run() {
                  List<String> seen = new ArrayList<>();
                  for (Runnable use : List.<Runnable>of(() -> FixedMpi.TYPE.encode(new Fixed()), () -> LooseMpi.TYPE.encode(new Loose()))) {
                    try { use.run(); }
                    catch (dev.mpirecords.error.MpiSetupException e) { seen.add(e.getMessage()); }
                  }
                  return seen;
                } }
                """)
            .compile();
    assertThat(Build.run("Main", app, before)).isEqualTo(List.of());
    assertThat((List<?>) Build.run("Main", app, after))
        .hasSize(2)
        .allSatisfy(
            message ->
                assertThat((String) message)
                    .contains("lib.Base has gained the field y", "Recompile"));
  }

  @Test
  void aBuildWithoutTheProcessorIsExplained() {
    Build library =
        build("lib")
            .withoutProcessor()
            .with(
                "lib.Cell",
                "@MpiSerializable public record Cell(int x) { static Object run() { return MpiType.of(Cell.class); } }");
    assertThatThrownBy(() -> library.run("lib.Cell"))
        .cause()
        .isInstanceOf(MpiSetupException.class)
        .hasMessageContainingAll("lib.CellMpi", "JDK 23", "processor path");
    assertThat(build("app").against(library.classes()).with("Outer", OUTER).messages())
        .singleElement()
        .asString()
        .contains("Outer.java:1", "[MpiNestedType] Outer.cell needs lib.Cell");
  }

  /** Writes {@code lib.Cell} in the first round. */
  @SupportedAnnotationTypes("*")
  static final class CellWriter extends AbstractProcessor {
    private boolean written;

    @Override
    public SourceVersion getSupportedSourceVersion() {
      return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
      if (!written) {
        written = true;
        try (var writer = processingEnv.getFiler().createSourceFile("lib.Cell").openWriter()) {
          writer.write(
              "package lib; @dev.mpirecords.annotation.MpiSerializable public record Cell(double x) {}");
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return false;
    }
  }

  @Test
  void aTypeFromAnotherProcessorIsAwaited() throws Exception {
    Object result =
        build("app")
            .andThen(new CellWriter())
            .with("Outer", OUTER)
            .with("Main", "@SuppressWarnings(\"unused\") " + OFFSETS)
            .run("Main");
    assertThat(result).isEqualTo("[0, 8, 16]");
  }

  private static String runtimeModules() throws Exception {
    StringJoiner path = new StringJoiner(File.pathSeparator);
    for (Class<?> member : List.of(MpiType.class, MpiSerializable.class)) {
      path.add(
          Path.of(member.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
    }
    return path.toString();
  }

  @Test
  void aModuleThatOpensNothingSendsItsPrivateFields() throws Exception {
    Path classes =
        build("app")
            .onModulePath(runtimeModules())
            .withFile(
                "module-info.java",
                "module app { requires transitive dev.mpirecords; exports app; }")
            .with(
                "hidden.Level",
                "public enum Level { HIGH(7); @MpiValue private final byte code; Level(int code) { this.code = (byte) code; } }")
            .with(
                "app.Account",
                """
                @MpiSerializable public final class Account {
                  private final int[] id = {0};
                  private hidden.Level level = hidden.Level.HIGH;
                  private Account() {}
                  static void main() {
                    Account account = new Account();
                    account.id[0] = 5;
                    var type = MpiType.of(Account.class);
                    Account copy = type.decode(type.encode(account));
                    var many = MpiType.INT.list();
                    System.out.print(copy.id[0] + " " + copy.level + " " + many.decode(many.encode(Collections.nCopies(9999, 1))).size());
                  }
                }
                """)
            .compile();
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    assertThat(
            Build.output(
                java,
                "-p",
                runtimeModules() + File.pathSeparator + classes,
                "-m",
                "app/app.Account"))
        .isEqualTo("5 HIGH 9999");
  }

  @Test
  void privateFieldsOfASuperclassInAnotherModuleAreRefused() throws Exception {
    Path library =
        build("lib")
            .onModulePath(runtimeModules())
            .withFile("module-info.java", "module lib { exports lib; }")
            .withFile(
                "lib/Base.java",
                "package lib; public class Base { private int id; protected Base() {} }")
            .compile();
    assertThat(
            build("app")
                .onModulePath(runtimeModules() + File.pathSeparator + library)
                .withFile(
                    "module-info.java", "module app { requires dev.mpirecords; requires lib; }")
                .with("app.Child", "@MpiSerializable class Child extends lib.Base { int own; }")
                .messages())
        .singleElement()
        .asString()
        .contains(
            "[MpiInaccessible] Child inherits the non-public field id from lib.Base in the module lib",
            "fields = ");
  }

  @Test
  void aCaseInAnotherPackageSendsItsPackagePrivateFields() throws Exception {
    Object result =
        build("app")
            .onModulePath(runtimeModules())
            .withFile("module-info.java", "module app { requires dev.mpirecords; }")
            .with(
                "app.Shape",
                "@MpiSerializable public sealed interface Shape permits round.Circle {}")
            .with(
                "round.Circle",
                "public final class Circle implements app.Shape { int radius; public int grow() { return ++radius; } }")
            .with(
                "app.Main",
                """
                class Main { static Object run() {
                  var circle = new round.Circle();
                  circle.grow();
                  return ((round.Circle) ShapeMpi.TYPE.decode(ShapeMpi.TYPE.encode(circle))).grow();
                } }
                """)
            .run("app.Main");
    assertThat(result).isEqualTo(2);
  }
}
