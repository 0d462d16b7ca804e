package dev.mpirecords.processor.analysis;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.mpirecords.processor.model.WireType;
import dev.mpirecords.processor.model.WireType.Container;
import dev.mpirecords.processor.model.WireType.Container.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import org.jspecify.annotations.Nullable;

/** Decides how each Java type inside one annotated class travels, or throws a {@link Refusal}. */
final class TypeResolver {
  private static final Set<String> INTERFACES = Set.of("List", "Set", "Map", "Optional");

  private final Compilation compilation;
  private final TypeElement owner;

  /** The class in whose package the generated code lies. */
  private final TypeElement host;

  /** Whether the members of containers may be null without their types saying so. */
  private final boolean hidesNulls;

  TypeResolver(Compilation compilation, TypeElement owner, TypeElement host) {
    this(compilation, owner, host, false);
  }

  private TypeResolver(
      Compilation compilation, TypeElement owner, TypeElement host, boolean hidesNulls) {
    this.hidesNulls = hidesNulls;
    this.compilation = compilation;
    this.owner = owner;
    this.host = host;
  }

  WireType resolve(Property property) {
    Annotations declared = property.annotations();
    if (property.type().getKind().isPrimitive() && declared.has("Nullable")) {
      throw new Refusal(
          Tag.NULLABLE,
          "is a primitive, which cannot be null",
          "Use its box, or remove @Nullable.");
    }
    return new TypeResolver(compilation, owner, host, HiddenNulls.arePossible(owner, property))
        .resolveUse(property.type(), Marks.NONE.with(declared), declared.hasAny("Nullable"));
  }

  /** Resolves the whole type of a field, or of a type argument. */
  private WireType resolveUse(TypeMirror use, Marks outer, boolean declaredNullable) {
    TypeMirror type =
        use instanceof WildcardType wildcard && wildcard.getExtendsBound() != null
            ? wildcard.getExtendsBound()
            : use;
    // What is written before an array type lands on its innermost component.
    TypeMirror innermost = type;
    while (innermost instanceof ArrayType array) {
      innermost = array.getComponentType();
    }
    Annotations leading = Annotations.on(innermost);
    // Ours cannot say whether it means an array or its elements, so it allows null in both.
    boolean nullable =
        declaredNullable
            || Annotations.on(use).hasAny("Nullable")
            || leading.has("Nullable")
            || (innermost.getKind().isPrimitive() && leading.hasAny("Nullable"));
    return resolveLevel(type, outer.with(Annotations.on(use, type)).with(leading), nullable);
  }

  private WireType resolveLevel(TypeMirror type, Marks marks, boolean nullable) {
    boolean mayBeNull = nullable || Annotations.on(type).hasAny("Nullable");
    WireType plain = resolveValue(type, marks);
    Layouts.requireCountable(plain);
    WireType wire = hidesNulls ? HiddenNulls.tolerate(plain) : plain;
    return mayBeNull && !type.getKind().isPrimitive()
        ? new Container(Kind.NULLABLE, wire, WireType.ANY_LENGTH)
        : wire;
  }

  private WireType resolveValue(TypeMirror type, Marks marks) {
    requireNameable(type);
    TypeName name = TypeName.get(type);
    if (marks.standIn() != null && !type.getKind().isPrimitive()) {
      StandIns standIns = new StandIns(compilation, host, marks.standIn());
      if (standIns.mention(type)) {
        marks.withoutStandIn().requireUsedUp(name);
        requireVisible(standIns.element());
        return standIns.convert(type, named(standIns.element(), List.of()));
      }
    }
    WireType builtIn = builtIn(name, marks);
    if (builtIn != null) {
      return builtIn;
    }
    if (type instanceof ArrayType array) {
      TypeMirror component = array.getComponentType();
      // A leading annotation has been counted already; one on an inner array has not.
      Marks inner =
          component instanceof ArrayType
              ? marks.inner().with(Annotations.on(component))
              : marks.inner();
      return new Container(
          component.getKind().isPrimitive() ? Kind.PRIMITIVE_ARRAY : Kind.ARRAY,
          resolveLevel(component, inner, false),
          marks.length());
    }
    if (type instanceof TypeVariable variable && parameterIndex(variable) >= 0) {
      marks.requireUsedUp(name);
      return new WireType.Parameter(parameterIndex(variable));
    }
    if (type instanceof DeclaredType declared) {
      return declared(declared, name, marks);
    }
    throw unsupported(name, "Name a type that can travel.");
  }

  private int parameterIndex(TypeVariable variable) {
    return owner.getTypeParameters().stream()
        .map(parameter -> parameter.getSimpleName().toString())
        .toList()
        .indexOf(variable.asElement().getSimpleName().toString());
  }

  private static @Nullable WireType builtIn(TypeName name, Marks marks) {
    WireType jdkValue = BuiltIns.findJdkValue(name);
    if (jdkValue != null) {
      marks.requireUsedUp(name);
      return jdkValue;
    }
    WireType.BuiltIn plain = BuiltIns.find(name);
    if (plain == null) {
      return null;
    }
    WireType.BuiltIn unsigned = marks.unsigned() ? BuiltIns.findUnsigned(name) : null;
    if (unsigned != null) {
      marks.withoutUnsigned().requireUsedUp(name);
      return unsigned;
    }
    if (plain.shape() == null && !marks.lengths().isEmpty()) {
      marks.inner().requireUsedUp(name);
      return new WireType.BoundedString(marks.length());
    }
    marks.requireUsedUp(name);
    return plain;
  }

  private WireType declared(DeclaredType type, TypeName name, Marks marks) {
    TypeElement element = (TypeElement) type.asElement();
    String qualified = element.getQualifiedName().toString();
    Kind kind = JdkCollections.kindOf(qualified);
    boolean isMap = JdkCollections.isMap(qualified);
    if (kind == null && !isMap) {
      marks.requireUsedUp(name);
      if (element.getKind() == ElementKind.ENUM) {
        return enumeration(element);
      }
      if (!Annotations.isSerializable(element)) {
        throw unsupported(name, remedyFor(element));
      }
    }
    List<? extends TypeMirror> arguments = type.getTypeArguments();
    if (arguments.size() != element.getTypeParameters().size()) {
      throw new Refusal(
          Tag.UNSUPPORTED_TYPE, "needs the raw type " + name, "Give its type arguments.");
    }
    if (kind == null && !isMap) {
      return named(element, arguments);
    }
    WireType container =
        kind == null
            ? dictionary(arguments, name, marks)
            : container(kind, arguments.getFirst(), name, marks);
    return INTERFACES.contains(element.getSimpleName().toString())
        ? container
        : new WireType.DeclaredAs(container, ClassName.get(element));
  }

  private WireType dictionary(List<? extends TypeMirror> arguments, TypeName name, Marks marks) {
    marks.requireUsedUp(name);
    return new WireType.Dictionary(
        resolveUse(arguments.get(0), marks, false), resolveUse(arguments.get(1), marks, false));
  }

  private WireType container(Kind kind, TypeMirror element, TypeName name, Marks marks) {
    if (kind == Kind.LIST) {
      return new Container(kind, resolveUse(element, marks.inner(), false), marks.length());
    }
    if (kind != Kind.OPTIONAL) {
      marks.requireNoLength(name);
    }
    return new Container(kind, resolveUse(element, marks, false), WireType.ANY_LENGTH);
  }

  WireType enumeration(TypeElement element) {
    boolean annotated = Annotations.isSerializable(element);
    if (annotated) {
      requireGenerated(element);
    }
    return new WireType.Enumeration(
        ClassName.get(element),
        EnumValues.shapeOf(compilation, element, annotated ? element : host),
        annotated ? Compilation.generatedName(element) : null);
  }

  WireType.Named named(TypeElement element, List<? extends TypeMirror> arguments) {
    requireGenerated(element);
    return new WireType.Named(
        ClassName.get(element), Compilation.generatedName(element), typed(element, arguments));
  }

  List<WireType.Typed> typed(TypeElement generic, List<? extends TypeMirror> arguments) {
    List<WireType.Typed> typed = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      TypeMirror argument = arguments.get(i);
      if (!ParameterUse.travels(compilation, generic, i)) {

        typed.add(new WireType.Typed(ClassName.OBJECT, new WireType.Unused()));
        continue;
      }
      WireType wire = resolveUse(argument, Marks.NONE, false);
      TypeMirror bound =
          argument instanceof WildcardType wildcard ? wildcard.getExtendsBound() : argument;
      typed.add(new WireType.Typed(TypeName.get(bound), wire));
    }
    return typed;
  }

  private void requireGenerated(TypeElement element) {
    if (!compilation.isSource(element) && compilation.findGenerated(element) == null) {
      throw new Refusal(
          Tag.NESTED_TYPE,
          "needs " + element + ", which is annotated but has no generated class",
          "Build the jar or module that holds it with mpi-records-processor on the processor path.");
    }
  }

  /** Generated code spells out the whole type, with the parts that do not travel themselves. */
  private void requireNameable(@Nullable TypeMirror type) {
    if (type != null && type.getKind() == TypeKind.ERROR) {
      throw new Refusal(
          Tag.UNRESOLVED_TYPE,
          "needs " + type + ", which cannot be found",
          "Import it, put it on the class path, or check the processor that should write it.");
    } else if (type instanceof DeclaredType declared) {
      requireVisible((TypeElement) declared.asElement());
      declared.getTypeArguments().forEach(this::requireNameable);
    } else if (type instanceof ArrayType array) {
      requireNameable(array.getComponentType());
    } else if (type instanceof WildcardType wildcard) {
      requireNameable(wildcard.getExtendsBound());
      requireNameable(wildcard.getSuperBound());
    }
  }

  void requireVisible(TypeElement element) {
    if (!compilation.isVisible(element, host)) {
      throw new Refusal(
          Tag.INACCESSIBLE,
          "needs " + element + ", which the generated class cannot name",
          "Make it public, or package-private in the package of " + host.getSimpleName() + ".");
    }
  }

  private String remedyFor(TypeElement element) {
    boolean fromJdk = compilation.isFromJdk(element);
    if (isSubtype(element, "java.lang.Throwable")) {
      return "Declare it as a Throwable, Exception or RuntimeException, which arrives as a RemoteFailure, or give it a stand-in with @Via.";
    }
    if (fromJdk
        && (isSubtype(element, "java.util.Collection") || isSubtype(element, "java.util.Map"))) {
      return "Declare it by its interface, such as List, Set, Map or BlockingQueue, or give it a stand-in with @Via.";
    }
    if (!fromJdk) {
      return (compilation.isSource(element) ? "Mark " : "If you can edit it, mark ")
          + element.getSimpleName()
          + " @MpiSerializable"
          + (compilation.isSource(element) ? ", " : ". Otherwise ")
          + "give it a stand-in with @Via, or leave the field out (in a class, mark it transient).";
    }
    return host.getKind() == ElementKind.RECORD
        ? "Give it a stand-in with @Via, or use a class and mark it transient."
        : "Mark it transient, or give it a stand-in with @Via.";
  }

  private boolean isSubtype(TypeElement element, String family) {
    return compilation.types.isSubtype(
        compilation.types.erasure(element.asType()),
        compilation.types.erasure(compilation.elements.getTypeElement(family).asType()));
  }

  private static Refusal unsupported(TypeName name, String remedy) {
    return new Refusal(Tag.UNSUPPORTED_TYPE, "needs " + name + ", which has no MPI type", remedy);
  }
}
