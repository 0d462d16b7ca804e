package dev.mpirecords.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the value of one field travels. */
public sealed interface WireType {
  /** The length of an array or list that has no {@code @Length}. */
  int ANY_LENGTH = -1;

  /** The collection itself, whichever class it is declared with. */
  default WireType undeclared() {
    return switch (this) {
      case DeclaredAs declared -> declared.collection();
      case NullTolerant tolerant -> tolerant.plain().undeclared();
      default -> this;
    };
  }

  /** A constant of {@code MpiType}, with its shape if it is fixed-size. */
  record BuiltIn(String constant, @Nullable Shape shape) implements WireType {}

  /** A JDK class whose type {@code MpiType.of} gives, with its shape if it is fixed-size. */
  record JdkValue(ClassName name, @Nullable Shape shape) implements WireType {}

  /** A string with a {@code @Length}. */
  record BoundedString(int length) implements WireType {}

  /** An enum, with its generated class if it is annotated. */
  record Enumeration(ClassName name, Primitive shape, @Nullable ClassName generated)
      implements WireType {}

  /** A record, class or sealed type that has generated code. */
  record Named(ClassName name, ClassName generated, List<Typed> arguments) implements WireType {}

  /** A type parameter of the enclosing class. */
  record Parameter(int index) implements WireType {}

  /** The argument for a type parameter of which no value travels. */
  record Unused() implements WireType {}

  /** A container of one kind of element. */
  record Container(Kind kind, WireType element, int length) implements WireType {
    /** What holds the elements in Java. */
    public enum Kind {
      PRIMITIVE_ARRAY,
      ARRAY,
      LIST,
      COLLECTION,
      SET,
      OPTIONAL,
      NULLABLE
    }
  }

  /** A map. */
  record Dictionary(WireType keys, WireType values) implements WireType {}

  /** A collection that is declared with another class than its interface. */
  record DeclaredAs(WireType collection, ClassName declared) implements WireType {}

  /** A container of any length that travels as {@code ofNullables} only when it holds a null. */
  record NullTolerant(WireType plain, WireType ofNullables) implements WireType {}

  /** A class that travels as a stand-in. */
  record Converted(Named standIn, TypeName javaType, Conversion toStandIn, Conversion fromStandIn)
      implements WireType {}

  /** A member of a stand-in that converts; a constructor has the name {@code new}. */
  record Conversion(String name, boolean onInstance) {}

  /** A type argument. */
  record Typed(TypeName javaType, WireType wire) {}
}
