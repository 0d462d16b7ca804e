package dev.mpirecords.processor.analysis;

import com.palantir.javapoet.TypeName;
import dev.mpirecords.processor.model.WireType;
import java.util.List;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * The annotations that have been written on a type and not yet used up on the way to its elements.
 */
record Marks(List<Integer> lengths, boolean unsigned, @Nullable TypeMirror standIn) {
  static final Marks NONE = new Marks(List.of(), false, null);

  /** Adds what is written at one place. */
  Marks with(Annotations written) {
    List<Integer> own = written.values("Length", "value", Integer.class);
    if (written.has("Length") && (own.isEmpty() || own.stream().anyMatch(length -> length <= 0))) {
      throw new Refusal(
          Tag.LENGTH, "has the @Length " + own, "Give one positive length for each level.");
    }
    if (!lengths.isEmpty() && !own.isEmpty() && !lengths.equals(own)) {
      throw new Refusal(
          Tag.LENGTH,
          "has both the @Length " + lengths + " and " + own + " for one level",
          "Write one @Length before the type, with a length for each level, outermost first.");
    }
    Object via = written.value("Via", "value");
    if (written.has("Via")
        && !(via instanceof TypeMirror mirror && mirror.getKind() != TypeKind.ERROR)) {
      throw new Refusal(
          Tag.UNRESOLVED_TYPE,
          "has a stand-in that cannot be found",
          "Import it, or put it on the class path.");
    }
    return new Marks(
        lengths.isEmpty() ? own : lengths,
        unsigned || written.has("Unsigned"),
        standIn == null ? (TypeMirror) via : standIn);
  }

  int length() {
    return lengths.isEmpty() ? WireType.ANY_LENGTH : lengths.getFirst();
  }

  /** What is left for the elements. */
  Marks inner() {
    return lengths.isEmpty()
        ? this
        : new Marks(lengths.subList(1, lengths.size()), unsigned, standIn);
  }

  Marks withoutUnsigned() {
    return new Marks(lengths, false, standIn);
  }

  Marks withoutStandIn() {
    return new Marks(lengths, unsigned, null);
  }

  void requireNoLength(TypeName type) {
    if (!lengths.isEmpty()) {
      throw new Refusal(
          Tag.LENGTH,
          "has a @Length for " + type + ", which takes none",
          "Give one length for each level of array, List or String, and no more.");
    }
  }

  /** Refuses whatever is left, since it would be silently ignored. */
  void requireUsedUp(TypeName type) {
    requireNoLength(type);
    if (unsigned) {
      throw new Refusal(
          Tag.UNSIGNED,
          "has @Unsigned on " + type,
          "Use it on byte, short, int or long; in a map or a generic type, on the type argument.");
    }
    if (standIn != null) {
      throw StandIns.cannotConvert(standIn, type);
    }
  }
}
