package dev.mpirecords.processor.analysis;

import com.palantir.javapoet.ClassName;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Shape;
import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.processor.model.WireType;
import dev.mpirecords.processor.model.WireType.Container;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * Lays out fixed-size types by the runtime's rule, each once in a round. Null means variable-size.
 */
final class Layouts {
  private final Compilation compilation;
  private final Map<String, Contents> contents = new HashMap<>();
  private final Map<ClassName, Optional<Struct>> structs = new HashMap<>();

  /**
   * A field on the way down from the type being analysed.
   *
   * @param arguments the type arguments of its class, which were written at {@code outer}
   */
  private record Scope(
      TypeElement type, String field, List<WireType.Typed> arguments, @Nullable Scope outer) {}

  Layouts(Compilation compilation) {
    this.compilation = compilation;
  }

  Contents contentsOf(TypeElement type) {
    return contents.computeIfAbsent(
        type.getQualifiedName().toString(), _ -> Contents.of(compilation, type, type));
  }

  /** Lays out one field, taking the type parameters of its class to be fixed-size. */
  @Nullable Member memberOf(TypeElement type, String field, WireType wire) {
    Member member = member(field, wire, new Scope(type, field, List.of(), null));
    if (member != null) {
      try {
        long _ = Math.multiplyExact(member.shape().extent(), member.blockLength());
      } catch (ArithmeticException _) {
        throw tooLarge("it has 2^63 or more bytes");
      }
    }
    return member;
  }

  private @Nullable Member member(String name, WireType wire, Scope scope) {
    return switch (wire) {
      case WireType.BuiltIn builtIn ->
          builtIn.shape() == null ? null : new Member(name, builtIn.shape());
      case WireType.JdkValue value ->
          value.shape() == null ? null : new Member(name, value.shape());
      case WireType.BoundedString text -> new Member(name, Primitive.CHAR).times(text.length());
      case WireType.Enumeration enumeration -> new Member(name, enumeration.shape());
      case WireType.Parameter parameter ->
          scope.outer() == null
              ? new Member(name, Primitive.INT8)
              : member(name, scope.arguments().get(parameter.index()).wire(), scope.outer());
      case Container container when container.length() != WireType.ANY_LENGTH -> {
        Member element = member(name, container.element(), scope);
        yield element == null ? null : element.times(container.length());
      }
      case Container _, WireType.Dictionary _, WireType.NullTolerant _, WireType.Unused _ -> null;
      case WireType.DeclaredAs declared -> member(name, declared.collection(), scope);
      case WireType.Converted converted -> member(name, converted.standIn(), scope);
      case WireType.Named named -> {
        Shape shape = shapeOf(named, scope);
        yield shape == null ? null : new Member(name, shape);
      }
    };
  }

  private @Nullable Shape shapeOf(WireType.Named named, Scope scope) {
    Optional<Struct> known = structs.get(named.name());
    if (known != null) {
      return known.orElse(null);
    }
    TypeElement type = compilation.elements.getTypeElement(named.name().canonicalName());
    if (type.getKind() == ElementKind.ENUM) {
      return EnumValues.shapeOf(compilation, type, type);
    }
    if (Analyzer.isSealedFamily(type) || Annotations.isShared(type)) {
      return null;
    }
    requireNoCycle(type, scope);
    Contents nested = contentsOf(type);
    if (!nested.problems().isEmpty()) {
      throw new Refusal(
          Tag.NESTED_TYPE,
          "needs "
              + type
              + ", which has an error: "
              + nested.problems().getFirst().cause().replaceFirst("\\.$", ""),
          "Mend that type, and rebuild it.",
          compilation.isSource(type));
    }
    List<Member> members = new ArrayList<>();
    for (int i = 0; i < nested.properties().size(); i++) {
      String field = nested.properties().get(i).name();
      Member member =
          member(
              field,
              Objects.requireNonNull(nested.wires().get(i)),
              new Scope(type, field, named.arguments(), scope));
      if (member != null) {
        members.add(member);
      }
    }
    Struct struct = structOf(nested, members);
    if (named.arguments().isEmpty()) {
      structs.put(named.name(), Optional.ofNullable(struct));
    }
    return struct;
  }

  /** The struct, if every field gave a member. */
  static @Nullable Struct structOf(Contents contents, List<Member> members) {
    if (members.size() < contents.properties().size()) {
      return null;
    }
    try {
      return new Struct(contents.type().getSimpleName().toString(), members, contents.packed());
    } catch (ArithmeticException _) {
      throw tooLarge(
          "a field of "
              + contents.type().getSimpleName()
              + " has 2^31 or more elements, or the whole has 2^63 or more bytes");
    }
  }

  /** Refuses lengths whose product overflows, wherever in a field's type they stand. */
  static void requireCountable(WireType wire) {
    if (elementsIn(wire) > Integer.MAX_VALUE) {
      throw tooLarge("its @Length gives it 2^31 or more elements");
    }
  }

  /** The length of the block that the type is, or 0 if it is plainly variable-size. */
  private static long elementsIn(WireType wire) {
    return switch (wire.undeclared()) {
      case Container container -> Math.max(container.length(), 0) * elementsIn(container.element());
      case WireType.BoundedString text -> text.length();
      case WireType.BuiltIn builtIn -> builtIn.shape() == null ? 0 : 1;
      case WireType.JdkValue value -> value.shape() == null ? 0 : 1;
      case WireType.Dictionary _ -> 0;
      default -> 1;
    };
  }

  private static Refusal tooLarge(String reason) {
    return new Refusal(
        Tag.TOO_LARGE,
        "is too large: " + reason,
        "Use smaller lengths, and send a buffer of many such values.");
  }

  private static void requireNoCycle(TypeElement type, Scope scope) {
    for (Scope start = scope; start != null; start = start.outer()) {
      if (start.type().equals(type)) {
        throw new Refusal(
            Tag.CYCLE,
            "can never end: " + chain(scope) + " -> " + type.getSimpleName(),
            "Make one of these fields @Nullable, an Optional, or a List with no @Length.",
            start.outer() != null);
      }
    }
  }

  private static String chain(Scope scope) {
    String step = scope.type().getSimpleName() + "." + scope.field();
    return scope.outer() == null ? step : chain(scope.outer()) + " -> " + step;
  }
}
