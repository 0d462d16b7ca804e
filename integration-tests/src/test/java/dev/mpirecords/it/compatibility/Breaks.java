package dev.mpirecords.it.compatibility;

import japicmp.cmp.JApiCmpArchive;
import japicmp.cmp.JarArchiveComparator;
import japicmp.cmp.JarArchiveComparatorOptions;
import japicmp.model.AccessModifier;
import japicmp.model.JApiClass;
import japicmp.model.JApiCompatibility;
import java.io.IOException;
import java.lang.constant.ConstantDesc;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the changes of an API that would break its users' sources or classes. */
final class Breaks {
  private final List<String> found = new ArrayList<>();

  private Breaks() {}

  static List<String> between(Api before, Api after, Path scratch) throws IOException {
    Breaks breaks = new Breaks();
    compare(
            before.writeJar(scratch.resolve("before.jar")),
            after.writeJar(scratch.resolve("after.jar")))
        .forEach(breaks::addClass);
    // japicmp does not look at values.
    Map<String, ConstantDesc> now = after.constants();
    before
        .constants()
        .forEach(
            (name, value) -> {
              if (!value.equals(now.get(name))) {
                breaks.found.add(name + ": CONSTANT_CHANGED");
              }
            });
    return breaks.found;
  }

  private static List<JApiClass> compare(Path before, Path after) {
    JarArchiveComparatorOptions options = new JarArchiveComparatorOptions();
    options.setAccessModifier(AccessModifier.PROTECTED);
    options.setIncludeSynthetic(true);
    options.setClassPathMode(JarArchiveComparatorOptions.ClassPathMode.TWO_SEPARATE_CLASSPATHS);
    options.setOldClassPath(withDependencies(before));
    options.setNewClassPath(withDependencies(after));
    return new JarArchiveComparator(options)
        .compare(
            new JApiCmpArchive(before.toFile(), "before"),
            new JApiCmpArchive(after.toFile(), "after"));
  }

  private static List<String> withDependencies(Path jar) {
    return Stream.concat(Stream.of(jar), Version.dependencies().stream())
        .map(Path::toString)
        .toList();
  }

  private void addClass(JApiClass type) {
    String name = type.getFullyQualifiedName();
    add(name, type);
    add(name, type.getSuperclass());
    type.getInterfaces()
        .forEach(parent -> add(name + " as " + parent.getFullyQualifiedName(), parent));
    type.getFields().forEach(field -> add(name + "." + field.getName(), field));
    Stream.concat(type.getConstructors().stream(), type.getMethods().stream())
        .forEach(
            method -> {
              String place = name + "." + method.getName();
              add(place, method);
              method.getParameters().forEach(parameter -> add(place, parameter));
            });
    type.getMethods().forEach(method -> add(name + "." + method.getName(), method.getReturnType()));
  }

  private void add(String place, JApiCompatibility part) {
    part.getCompatibilityChanges().stream()
        .filter(change -> !change.isBinaryCompatible() || !change.isSourceCompatible())
        .forEach(change -> found.add(place + ": " + change.getType()));
  }
}
