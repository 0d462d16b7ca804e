package dev.mpirecords.it.project;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMethod;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.Graph;
import dev.mpirecords.Mailbox;
import dev.mpirecords.Mpi;
import dev.mpirecords.internal.ffi.quirk.Quirk;
import dev.mpirecords.it.support.MpiUnderTest;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.annotation.Testable;

/** Holds the dependency directions of docs/architecture.md. */
@Tag("once")
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/dev/mpirecords/samples/"))
          .importPackages("dev.mpirecords");

  private static final List<String> API =
      Stream.of("", ".datatype", ".error", ".file", ".pattern", ".type", ".type.spi", ".window")
          .map("dev.mpirecords"::concat)
          .toList();

  /** The lines of the drawing, from the bottom up. */
  private static final List<List<String>> LINES =
      Stream.of(
              "memory layout launch trace",
              "file.format",
              "ffi.platform codec",
              "ffi.abi",
              "ffi.call",
              "ffi.quirk",
              "datatype.signature",
              "datatype.model",
              "datatype",
              "session",
              "request",
              "check",
              "message collective",
              "file",
              "reduce topology device",
              "window hang")
          .map(
              line ->
                  Arrays.stream(line.split(" ")).map("dev.mpirecords.internal."::concat).toList())
          .toList();

  private static final List<String> LAYERS = LINES.stream().flatMap(List::stream).toList();

  private static String[] packages(List<String> names) {
    return names.stream()
        .map(name -> name.isEmpty() ? "dev.mpirecords" : "dev.mpirecords." + name + "..")
        .toArray(String[]::new);
  }

  private static void mustNotUse(List<String> users, List<String> used) {
    noClasses()
        .that()
        .resideInAnyPackage(packages(users))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(used))
        .check(PRODUCT);
  }

  @Test
  void eachInternalPackageUsesOnlyThoseBelowIt() {
    List<String> notBelow = new ArrayList<>(LAYERS);
    for (List<String> line : LINES) {
      for (String user : line) {
        noClasses()
            .that()
            .resideInAPackage(user)
            .should()
            .dependOnClassesThat()
            .resideInAnyPackage(
                notBelow.stream().filter(used -> !used.equals(user)).toArray(String[]::new))
            .check(PRODUCT);
      }
      notBelow.removeAll(line);
    }
  }

  @Test
  void everyRuntimePackageIsExportedOrALayerAndSaysWhatItIsFor() {
    Set<String> packages =
        PRODUCT.stream()
            .map(JavaClass::getPackageName)
            .filter(name -> !name.matches("dev.mpirecords.(annotation|processor|junit|cli|it).*"))
            .collect(Collectors.toSet());

    assertThat(packages)
        .containsExactlyInAnyOrderElementsOf(Stream.concat(API.stream(), LAYERS.stream()).toList())
        .allSatisfy(
            name ->
                assertThat(
                        MpiUnderTest.projectRoot()
                            .resolve(
                                "runtime/src/main/java",
                                name.replace('.', '/'),
                                "package-info.java"))
                    .exists());
  }

  @Test
  void exportedPackagesHoldOnlyApi() {
    classes()
        .that()
        .resideInAnyPackage(API.toArray(String[]::new))
        .and()
        .areTopLevelClasses()
        .and()
        .resideOutsideOfPackage("dev.mpirecords.pattern")
        .and()
        .doNotHaveSimpleName("package-info")
        .should()
        .bePublic()
        .check(PRODUCT);
  }

  /** So it keeps its own helpers, where the other packages have them under internal. */
  @Test
  void patternsUseOnlyThePublicApi() {
    mustNotUse(List.of("pattern"), List.of("internal"));
    mustNotUse(List.of("internal"), List.of("pattern"));
  }

  /** Otherwise a low layer could reach a high one through them. */
  @Test
  void onlyTheLayersOnTopOfTheApiUseTheClassesThatStartMpiOrCommunicate() {
    noClasses()
        .that()
        .resideInAnyPackage(
            LAYERS.stream()
                .filter(name -> !name.matches(".*\\.(device|file|window)"))
                .toArray(String[]::new))
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(
            Mpi.class, Communicator.class, CartesianGrid.class, Graph.class, Mailbox.class)
        .check(PRODUCT);
    mustNotUse(List.of("internal", "type", "datatype", ""), List.of("processor", "junit", "cli"));
  }

  /** Kotlin's method references call a verb through the type that declares it. */
  @Test
  void everyVerbIsDeclaredInAPublicTypeAndHasNoBridge() {
    assertThat(
            Stream.of(Communicator.class, CartesianGrid.class, Graph.class)
                .map(Class::getMethods)
                .flatMap(Arrays::stream))
        .hasSizeGreaterThan(100)
        .noneMatch(Method::isBridge)
        .allMatch(method -> Modifier.isPublic(method.getDeclaringClass().getModifiers()));
  }

  @Test
  void everyQuirkNamesATestThatExists() {
    List<String> tests =
        new ClassFileImporter()
            .importPackages("dev.mpirecords.it").stream()
                .flatMap(type -> type.getMethods().stream())
                .filter(method -> method.isMetaAnnotatedWith(Testable.class))
                .map(JavaMethod::getName)
                .toList();

    assertThat(Quirk.values()).allSatisfy(quirk -> assertThat(tests).contains(quirk.test));
  }

  @Test
  void theProcessorFlowsFromAnalysisThroughTheModelToEmission() {
    mustNotUse(List.of("processor.model"), List.of("processor.analysis", "processor.emit"));
    mustNotUse(List.of("processor.analysis"), List.of("processor.emit"));
    mustNotUse(List.of("processor.emit"), List.of("processor.analysis"));
    mustNotUse(List.of("processor"), List.of("datatype", ""));
    noClasses()
        .that()
        .resideInAPackage("dev.mpirecords.processor..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            LAYERS.stream().filter(name -> !name.endsWith(".layout")).toArray(String[]::new))
        .check(PRODUCT);
  }

  @Test
  void onlyFfiCallsNativeCode() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.mpirecords.internal.ffi..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Linker.class, SymbolLookup.class)
        .check(PRODUCT);
  }
}
