package dev.mpirecords.it.compatibility;

import java.io.IOException;
import java.lang.classfile.AccessFlags;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.FieldModel;
import java.lang.classfile.MethodModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.constant.ConstantDesc;
import java.lang.reflect.AccessFlag;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;

/**
 * The public classes of the exported packages, as their users see them: each declares what it
 * inherits, and has no supertype that users cannot name. A method may then move between a class, a
 * package-private superclass and an interface with no difference, and cannot vanish unseen.
 */
final class Api {
  private final Map<String, ClassModel> classes = new TreeMap<>();
  private final Set<String> exported;

  Api(List<Path> folders, Set<String> exported) throws IOException {
    this.exported = exported;
    for (Path folder : folders) {
      for (Path file : Javac.filesUnder(folder, ".class")) {
        ClassModel model = ClassFile.of().parse(file);
        classes.put(model.thisClass().asInternalName(), model);
      }
    }
  }

  /** Writes the classes, without code, for japicmp to read. */
  Path writeJar(Path jar) throws IOException {
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (ClassModel type : visibleClasses()) {
        out.putNextEntry(new JarEntry(type.thisClass().asInternalName() + ".class"));
        out.write(ClassFile.of().build(type.thisClass().asSymbol(), stub -> flatten(type, stub)));
      }
    }
    return jar;
  }

  /** The values that javac copies into users' classes, by the names of their fields. */
  Map<String, ConstantDesc> constants() {
    Map<String, ConstantDesc> constants = new TreeMap<>();
    for (ClassModel type : visibleClasses()) {
      for (FieldModel field : fieldsOf(type)) {
        String name = type.thisClass().asInternalName().replace('/', '.') + "." + field.fieldName();
        field
            .findAttribute(Attributes.constantValue())
            .ifPresent(value -> constants.put(name, value.constant().constantValue()));
      }
    }
    return constants;
  }

  private List<ClassModel> visibleClasses() {
    return classes.values().stream().filter(type -> isVisible(type.thisClass())).toList();
  }

  private boolean isVisible(ClassEntry type) {
    ClassModel ours = classes.get(type.asInternalName());
    return ours == null
        || (ours.flags().has(AccessFlag.PUBLIC)
            && exported.contains(type.asSymbol().packageName()));
  }

  private static boolean isVisible(AccessFlags member) {
    return member.has(AccessFlag.PUBLIC) || member.has(AccessFlag.PROTECTED);
  }

  /** The class, and then its supertypes within the product, superclasses first. */
  private Stream<ClassModel> lineage(ClassModel type) {
    Stream<ClassModel> ancestors =
        Stream.concat(type.superclass().stream(), type.interfaces().stream())
            .map(ClassEntry::asInternalName)
            .filter(classes::containsKey)
            .flatMap(name -> lineage(classes.get(name)));
    return Stream.concat(Stream.of(type), ancestors);
  }

  private List<ClassEntry> inherited(
      ClassModel type, Function<ClassModel, Stream<ClassEntry>> parents) {
    return lineage(type).flatMap(parents).filter(this::isVisible).distinct().toList();
  }

  private void flatten(ClassModel type, ClassBuilder stub) {
    stub.withFlags(type.flags().flagsMask());
    stub.withSuperclass(inherited(type, owner -> owner.superclass().stream()).getFirst());
    stub.withInterfaces(inherited(type, owner -> owner.interfaces().stream()));
    type.findAttribute(Attributes.signature()).ifPresent(stub::with);
    fieldsOf(type).forEach(stub::with);
    boolean sealed = type.findAttribute(Attributes.permittedSubclasses()).isPresent();
    for (MethodModel method : methodsOf(type)) {
      int flags = method.flags().flagsMask();
      // No user has to supply such a method, so adding one breaks nobody.
      if (sealed || method.findAttribute(Attributes.annotationDefault()).isPresent()) {
        flags &= ~ClassFile.ACC_ABSTRACT;
      }
      stub.withMethod(
          method.methodName(),
          method.methodType(),
          flags,
          copy -> {
            method.findAttribute(Attributes.signature()).ifPresent(copy::with);
            method.findAttribute(Attributes.exceptions()).ifPresent(copy::with);
          });
    }
  }

  private List<FieldModel> fieldsOf(ClassModel type) {
    Set<String> names = new HashSet<>();
    return lineage(type)
        .flatMap(owner -> owner.fields().stream())
        .filter(field -> isVisible(field.flags()) && names.add(field.fieldName().stringValue()))
        .toList();
  }

  private List<MethodModel> methodsOf(ClassModel type) {
    List<MethodModel> methods = new ArrayList<>(type.methods());
    lineage(type)
        .skip(1)
        .forEach(
            owner ->
                owner.methods().stream()
                    .filter(method -> isInherited(owner, method))
                    .forEach(methods::add));
    // The bridges that javac makes to a package-private superclass have lost their generics.
    methods.sort(Comparator.comparing(method -> method.flags().has(AccessFlag.SYNTHETIC)));
    Set<String> seen = new HashSet<>();
    return methods.stream()
        .filter(method -> isVisible(method.flags()))
        .filter(method -> seen.add(method.methodName().stringValue() + method.methodType()))
        .toList();
  }

  private static boolean isInherited(ClassModel owner, MethodModel method) {
    return !method.methodName().equalsString("<init>")
        && !(owner.flags().has(AccessFlag.INTERFACE) && method.flags().has(AccessFlag.STATIC));
  }
}
