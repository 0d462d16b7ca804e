package dev.mpirecords.internal.codec;

import dev.mpirecords.annotation.Reduction;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Operands;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Shape;
import dev.mpirecords.internal.layout.Struct;
import dev.mpirecords.type.Op;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One reduction, applied to every primitive of a value. */
public record BuiltInOp<T>(Reduction reduction) implements Op<T> {
  private static final Map<Reduction, BuiltInOp<?>> ALL = new EnumMap<>(Reduction.class);

  static {
    for (Reduction reduction : Reduction.values()) {
      ALL.put(reduction, new BuiltInOp<>(reduction));
    }
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // It holds no T, and the table is complete.
  public static <T> Op<T> of(Reduction reduction) {
    return (Op<T>) ALL.get(reduction);
  }

  /** The one primitive that the type consists of. Refuses a type that this op does not fit. */
  public Primitive operand(Codec<T> type) {
    Framing<T> framing = type.framing();
    if (framing.kind() == Framing.Kind.ENCODED) {
      throw misfit(type, "it is variable-size. Use Op.of or Op.commutative");
    }
    if (!framing.element().isArithmetic()) {
      throw misfit(type, "an enum or a JDK class such as a time has no such arithmetic. Use Op.of");
    }
    Primitive primitive = onlyPrimitive(framing.element().shape());
    if (primitive == null) {
      throw misfit(
          type,
          "its fields are not all of one primitive type. Mark them @Reduce and use the generated REDUCE, or use Op.of");
    }
    Operands operands = Operands.of(reduction);
    if (!operands.include(primitive)) {
      throw misfit(type, "it takes only " + operands + ". Choose another op, or use Op.of");
    }
    return primitive;
  }

  private static @Nullable Primitive onlyPrimitive(Shape shape) {
    if (shape instanceof Primitive primitive) {
      return primitive;
    }
    List<Member> members = ((Struct) shape).members();
    Primitive common = null;
    for (int i = 0; i < members.size(); i++) {
      Primitive own = onlyPrimitive(members.get(i).shape());
      if (own == null || (i > 0 && own != common)) {
        return null;
      }
      common = own;
    }
    return common;
  }

  private MpiUsageException misfit(Codec<T> type, String reason) {
    return new MpiUsageException(this + " cannot combine " + type + ": " + reason + ".");
  }

  /** As the user wrote it, such as {@code Op.logicalAnd()}. */
  @Override
  public String toString() {
    return switch (reduction) {
      case SUM -> "Op.sum()";
      case PRODUCT -> "Op.product()";
      case MIN -> "Op.min()";
      case MAX -> "Op.max()";
      case LOGICAL_AND -> "Op.logicalAnd()";
      case LOGICAL_OR -> "Op.logicalOr()";
      case LOGICAL_XOR -> "Op.logicalXor()";
      case BITWISE_AND -> "Op.bitwiseAnd()";
      case BITWISE_OR -> "Op.bitwiseOr()";
      case BITWISE_XOR -> "Op.bitwiseXor()";
    };
  }
}
