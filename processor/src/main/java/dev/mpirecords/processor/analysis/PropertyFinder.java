package dev.mpirecords.processor.analysis;

import dev.mpirecords.processor.model.FieldModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Chooses and orders the fields of one record or class. */
final class PropertyFinder {
  private final Compilation compilation;
  private final TypeElement type;
  private final TypeElement host;
  private final List<Problem> problems;
  private final List<String> chosen;

  /** The generated code lies in the package of {@code host}. */
  PropertyFinder(
      Compilation compilation, TypeElement type, TypeElement host, List<Problem> problems) {
    this.compilation = compilation;
    this.host = host;
    this.type = type;
    this.problems = problems;
    chosen = chosenFields(type);
  }

  /** The order that the user gave, or else the one that an earlier compilation used. */
  private List<String> chosenFields(TypeElement owner) {
    List<String> written = Annotations.on(owner).values("MpiSerializable", "fields", String.class);
    if (!written.isEmpty() || compilation.isSource(owner)) {
      return written;
    }
    TypeElement generated = compilation.findGenerated(owner);
    return generated == null ? written : Annotations.on(generated).generatedFields();
  }

  List<Property> find() {
    boolean isRecord = type.getKind() == ElementKind.RECORD;
    List<Property> all = isRecord ? components() : fields();
    List<Property> sent = chosen.isEmpty() ? requireDistinct(all) : choose(all, chosen);
    if (isRecord && sent.size() < all.size() && problems.isEmpty()) {
      report(
          Tag.FIELDS,
          type,
          "leaves a component out of fields, so it could not be rebuilt",
          "List every component, or send a smaller record.");
    }
    if (!isRecord) {
      sent.forEach(this::requireReachable);
    }
    return sent;
  }

  private List<Property> components() {
    Map<String, Element> fields = new HashMap<>();
    for (VariableElement field : ElementFilter.fieldsIn(type.getEnclosedElements())) {
      fields.put(field.getSimpleName().toString(), field);
    }
    List<Property> found = new ArrayList<>();
    for (RecordComponentElement component : type.getRecordComponents()) {
      String name = component.getSimpleName().toString();
      // An annotation lands on whichever of these its @Target allows.
      Element field = fields.getOrDefault(name, component);
      Element accessor = Objects.requireNonNullElse(component.getAccessor(), field);
      found.add(
          new Property(
              name,
              field,
              field.asType(),
              Annotations.on(component, field, accessor),
              FieldModel.Reach.ACCESSOR,
              0,
              siteOf(field, type)));
    }
    return found;
  }

  private List<Property> fields() {
    List<Property> found = new ArrayList<>();
    Set<String> hiding = new HashSet<>();
    // With no choice of its own, a class keeps that of the nearest superclass that made one.
    List<String> choice = chosen;
    int added = 0;
    TypeElement owner = type;
    for (int levelsUp = 0; owner != null; levelsUp++) {
      if (levelsUp > 0 && choice.isEmpty()) {
        choice = chosenFields(owner);
        added = found.size();
      }
      List<Property> own = new ArrayList<>();
      for (VariableElement field : ElementFilter.fieldsIn(owner.getEnclosedElements())) {
        String name = field.getSimpleName().toString();
        Set<Modifier> modifiers = field.getModifiers();
        boolean direct =
            hiding.add(name)
                && (modifiers.contains(Modifier.PUBLIC)
                    || (levelsUp == 0 && compilation.isVisibleMember(field, host)));
        if (canTravel(field)) {
          own.add(
              new Property(
                  name,
                  field,
                  typeOf(field, owner),
                  annotationsOf(field),
                  direct ? FieldModel.Reach.DIRECT : FieldModel.Reach.HANDLE,
                  levelsUp,
                  siteOf(field, owner)));
        }
      }
      if (choice.isEmpty()) {
        requireKnownFields(owner, own);
      }
      found.addAll(0, own);
      if (choice.isEmpty() && extendsAbstractCollection(owner)) {
        new LostState(compilation, type)
            .ofCollection()
            .ifPresent(refusal -> problems.add(refusal.at(type, Compilation.displayName(type))));
      }
      owner = superclassOf(owner);
    }
    if (chosen.isEmpty() && !choice.isEmpty()) {
      List<Property> inherited = found.subList(0, found.size() - added);
      List<Property> kept = choose(inherited, choice);
      inherited.clear();
      inherited.addAll(kept);
    }
    return found;
  }

  private boolean extendsAbstractCollection(TypeElement owner) {
    TypeMirror superclass = owner.getSuperclass();
    return superclass.getKind() == TypeKind.DECLARED
        && !compilation.isFromJdk(owner)
        && LostState.isStateless((TypeElement) compilation.types.asElement(superclass))
        && compilation.isCollectionOrMap(superclass);
  }

  /**
   * The fields of the superclasses, if some are in class files, which may be replaced without this
   * class being compiled again. A list of fields that the user wrote ends the search.
   */
  static @Nullable List<String> inheritedFields(Compilation compilation, TypeElement type) {
    List<TypeElement> superclasses =
        compilation.lineageOf(type).stream()
            .takeWhile(
                owner ->
                    Annotations.on(owner)
                        .values("MpiSerializable", "fields", String.class)
                        .isEmpty())
            .skip(1)
            .toList();
    if (superclasses.stream().allMatch(compilation::isSource)) {
      return null;
    }
    return superclasses.stream()
        .flatMap(owner -> ElementFilter.fieldsIn(owner.getEnclosedElements()).stream())
        .filter(PropertyFinder::canTravel)
        .map(field -> field.getSimpleName().toString())
        .toList();
  }

  private static boolean canTravel(VariableElement field) {
    return !field.getModifiers().contains(Modifier.STATIC)
        && !field.getModifiers().contains(Modifier.TRANSIENT);
  }

  /** The type that replaces a superclass's type parameter has lost what was written on that. */
  private static Annotations annotationsOf(VariableElement field) {
    return field.asType().getKind() == TypeKind.TYPEVAR
        ? Annotations.on(field, field.asType())
        : Annotations.on(field);
  }

  private TypeMirror typeOf(VariableElement field, TypeElement owner) {
    return owner.equals(type) || owner.getTypeParameters().isEmpty()
        ? field.asType()
        : compilation.types.asMemberOf((DeclaredType) type.asType(), field);
  }

  private Element siteOf(Element field, TypeElement owner) {
    return compilation.isSource(owner) ? field : type;
  }

  private @Nullable TypeElement superclassOf(TypeElement owner) {
    TypeMirror superclass = owner.getSuperclass();
    if (superclass.getKind() == TypeKind.ERROR) {
      report(
          Tag.UNRESOLVED_TYPE,
          type,
          "extends " + superclass + ", which cannot be found",
          "Import it, or put it on the class path.");
    }
    if (superclass.getKind() != TypeKind.DECLARED) {
      return null;
    }
    TypeElement element = (TypeElement) ((DeclaredType) superclass).asElement();
    return LostState.isStateless(element) ? null : element;
  }

  private void requireKnownFields(TypeElement owner, List<Property> own) {
    if (compilation.isFromJdk(owner)) {
      // With --release, the compiler does not even see the private fields of the JDK.
      if (problems.isEmpty()) {
        report(
            Tag.INACCESSIBLE,
            type,
            "extends "
                + owner
                + ", whose private state is closed in the module "
                + compilation.moduleOf(owner),
            compilation.isCollectionOrMap(owner.asType())
                ? "Hold the members in a field instead of extending it, or remove @MpiSerializable and give it a stand-in with @Via that holds them."
                : "Remove @MpiSerializable, and give it a stand-in with @Via that holds that state.");
      }
      own.clear();
    } else if (own.size() > 1 && !compilation.knowsFieldOrder(owner)) {
      report(
          Tag.FIELD_ORDER,
          type,
          "has fields from the class file of "
              + owner
              + ", whose order this compiler does not keep",
          "Give the order with @MpiSerializable(fields = {...}).");
    }
  }

  private List<Property> requireDistinct(List<Property> all) {
    Set<String> names = new HashSet<>();
    for (Property property : all) {
      if (!names.add(property.name())) {
        report(
            Tag.FIELDS,
            property.site(),
            "has two fields named " + property.name(),
            "Rename one, or mark one transient.");
      }
    }
    return all;
  }

  private List<Property> choose(List<Property> all, List<String> names) {
    Map<String, Property> byName = new LinkedHashMap<>();
    all.forEach(property -> byName.put(property.name(), property));
    List<Property> sent = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      Property property = byName.get(name);
      if (property == null) {
        report(
            Tag.FIELDS,
            type,
            "lists \""
                + name
                + "\" in fields, but has no such field that is neither static nor transient",
            "Choose from " + byName.keySet() + ".");
      } else if (!seen.add(name)) {
        report(Tag.FIELDS, type, "lists \"" + name + "\" twice in fields", "List it once.");
      } else {
        sent.add(property);
      }
    }
    return sent;
  }

  private void requireReachable(Property property) {
    String module = compilation.moduleOf(property.declaration());
    if (property.reach() == FieldModel.Reach.HANDLE && !module.equals(compilation.moduleOf(type))) {
      report(
          Tag.INACCESSIBLE,
          type,
          "inherits the non-public field "
              + property.name()
              + " from "
              + property.declaration().getEnclosingElement()
              + " in the module "
              + module,
          "Remove @MpiSerializable, and give it a stand-in with @Via."
              + (compilation.isCollectionOrMap(type.asType())
                  ? ""
                  : " Only if no receiver needs that field, leave it out with fields = {...}."));
    }
  }

  private void report(Tag tag, Element site, String cause, String remedy) {
    problems.add(new Refusal(tag, cause, remedy).at(site, Compilation.displayName(type)));
  }
}
