package dev.mpirecords.internal.datatype.model;

import dev.mpirecords.datatype.DatatypeTree;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Compares how two datatypes were built, ignoring names, dup and contiguous(1). */
public final class Structures {
  /** Pairs found equal, so that a part which is used many times is compared once. */
  private final IdentityHashMap<DatatypeTree, DatatypeTree> equal = new IdentityHashMap<>();

  private final List<String> path = new ArrayList<>();

  private Structures() {}

  /** The datatype inside a dup or a contiguous(1), or null if this is neither. */
  static @Nullable DatatypeTree wrapped(DatatypeTree tree) {
    return switch (tree) {
      case DatatypeTree.Dup dup -> dup.element();
      case DatatypeTree.Contiguous run when run.count() == 1 -> run.element();
      default -> null;
    };
  }

  private static DatatypeTree unwrap(DatatypeTree tree) {
    DatatypeTree core = tree;
    for (DatatypeTree inner = wrapped(core); inner != null; inner = wrapped(core)) {
      core = inner;
    }
    return core;
  }

  /** Describes the first difference. */
  public static Optional<String> mismatch(DatatypeTree first, DatatypeTree second) {
    return Optional.ofNullable(new Structures().compare(first, second));
  }

  /** How many of {@code part} the whole is, if contiguous alone made it from that; else 0. */
  public static long count(DatatypeTree whole, DatatypeTree part) {
    long count = 1;
    DatatypeTree rest = whole;
    while (mismatch(rest, part).isPresent()) {
      if (!(unwrap(rest) instanceof DatatypeTree.Contiguous run)) {
        return 0;
      }
      count *= run.count();
      rest = run.element();
    }
    return count;
  }

  @SuppressWarnings("ReferenceEquality") // Comparing by value is this method's own job.
  private @Nullable String compare(DatatypeTree first, DatatypeTree second) {
    DatatypeTree a = unwrap(first);
    DatatypeTree b = unwrap(second);
    if (a == b || equal.get(a) == b) {
      return null;
    }
    String difference =
        a instanceof DatatypeTree.Struct x && b instanceof DatatypeTree.Struct y
            ? compareBlocks(x.blocks(), y.blocks())
            : compareCalls(ConstructorCall.of(a), ConstructorCall.of(b));
    if (difference == null) {
      equal.put(a, b);
    }
    return difference;
  }

  private @Nullable String compareCalls(ConstructorCall a, ConstructorCall b) {
    if (!a.constructor().equals(b.constructor())) {
      return differs("type", a.constructor(), b.constructor());
    }
    for (int i = 0; i < a.arguments().size(); i++) {
      ConstructorCall.Argument argument = a.arguments().get(i);
      Object other = b.arguments().get(i).value();
      if (!argument.value().equals(other)) {
        return differsIn(a.constructor() + "'s " + argument.name(), argument.value(), other);
      }
    }
    return a.parts().isEmpty() ? null : compare(a.parts().getFirst(), b.parts().getFirst());
  }

  private @Nullable String compareBlocks(List<DatatypeTree.Block> a, List<DatatypeTree.Block> b) {
    for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
      DatatypeTree.Block x = a.get(i);
      DatatypeTree.Block y = b.get(i);
      String name = x.name().isEmpty() ? y.name() : x.name();
      path.add(name.isEmpty() ? "block" + i : name);
      String difference = compare(x.element(), y.element());
      if (difference == null && x.length() != y.length()) {
        difference = differs("length", x.length(), y.length());
      }
      if (difference == null && x.displacement() != y.displacement()) {
        difference = differs("displacement", x.displacement(), y.displacement());
      }
      path.removeLast();
      if (difference != null) {
        return difference;
      }
    }
    return a.size() == b.size() ? null : differs("number of blocks", a.size(), b.size());
  }

  private String differsIn(String what, Object first, Object second) {
    if (!(first instanceof List<?> a && second instanceof List<?> b)) {
      return differs(what, first, second);
    }
    for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
      if (!a.get(i).equals(b.get(i))) {
        return differs(what + "[" + i + "]", a.get(i), b.get(i));
      }
    }
    return differs("length of the " + what, a.size(), b.size());
  }

  private String differs(String what, Object first, Object second) {
    String place = path.isEmpty() ? "" : " of " + String.join(".", path);
    return "The "
        + what
        + place
        + " is "
        + first
        + " in this datatype and "
        + second
        + " in the other.";
  }
}
