package dev.mpirecords.it.project;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Holds the dependency directions of docs/architecture.md. */
@Tag("once")
class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(location -> !location.contains("/dev/mpirecords/samples/"))
          .importPackages("dev.mpirecords");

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
  void eachRuntimeLayerUsesOnlyThoseBelowIt() {
    List<String> layers =
        List.of(
            "annotation",
            "error",
            "type",
            "launch",
            "ffi",
            "datatype",
            "internal",
            "",
            "processor",
            "junit",
            "cli");
    int top = layers.indexOf("internal");
    for (int i = 0; i < top; i++) {
      mustNotUse(layers.subList(i, i + 1), layers.subList(i + 1, layers.size()));
    }
    mustNotUse(List.of("internal", ""), List.of("processor", "junit", "cli"));
  }

  @Test
  void theProcessorFlowsFromAnalysisThroughTheModelToEmission() {
    mustNotUse(List.of("processor.model"), List.of("processor.analysis", "processor.emit"));
    mustNotUse(List.of("processor.analysis"), List.of("processor.emit"));
    mustNotUse(List.of("processor.emit"), List.of("processor.analysis"));
    mustNotUse(List.of("processor"), List.of("launch", "ffi", "datatype", "internal", ""));
  }

  @Test
  void onlyFfiCallsNativeCode() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.mpirecords.ffi..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Linker.class, SymbolLookup.class)
        .check(PRODUCT);
  }
}
