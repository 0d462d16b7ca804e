package dev.mpirecords.internal.check;

import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.datatype.Placement;
import dev.mpirecords.internal.datatype.signature.Signature;
import dev.mpirecords.internal.datatype.signature.Signatures;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * Refuses an overlay that has no primitive in common with its buffer, such as floats on doubles, or
 * that cuts the buffer's primitives apart. Bytes on either side stand for raw memory, and go with
 * anything.
 */
public final class OverlayCheck {
  private OverlayCheck() {}

  public static void requireFit(Placement overlay) {
    Set<String> seen = primitives(overlay.type().blueprint().signature());
    Set<String> held = primitives(Signatures.of(overlay.buffer().type().shape(), false));
    if (!isRaw(seen) && !isRaw(held) && Collections.disjoint(seen, held)) {
      throw new MpiUsageException(
          "over: the datatype consists of %s, but the %s holds %s. Make the datatype of the buffer's type, or for raw memory use a buffer of bytes."
              .formatted(String.join(", ", seen), overlay.buffer(), String.join(", ", held)));
    }
    if (seen.size() == 1 && seen.equals(held) && !isRaw(seen)) {
      requireWhole(overlay, held.iterator().next());
    }
  }

  private static void requireWhole(Placement overlay, String primitive) {
    long size = Long.parseLong(primitive.replaceFirst("^[a-z]+", "")) / Byte.SIZE;
    if (!overlay.isAlignedTo(size)) {
      throw new MpiUsageException(
          "over: the %s has a block that starts in the middle of one %s. The strides and displacements of hvector, hindexed and struct, and the extent of resized, count bytes: make them multiples of %d."
              .formatted(overlay, primitive, size));
    }
  }

  /** MPI's own types, such as MPI_PACKED, have no counterpart among a buffer's. */
  private static boolean isRaw(Set<String> primitives) {
    return primitives.stream().allMatch(name -> name.equals("int8") || name.startsWith("MPI_"));
  }

  private static Set<String> primitives(Signature signature) {
    Set<String> names = new TreeSet<>();
    collect(signature, names, new HashSet<>());
    return names;
  }

  /** A datatype may hold one part in many places, at every level, so each is visited once. */
  private static void collect(Signature signature, Set<String> names, Set<Signature> visited) {
    if (signature.length() == 0 || !visited.add(signature)) {
      return;
    }
    switch (signature) {
      case Signature.Atom atom -> names.add(storageOf(atom));
      case Signature.Repeat repeat -> collect(repeat.each, names, visited);
      case Signature.Group group ->
          group.fields.forEach(field -> collect(field.signature(), names, visited));
    }
  }

  /** Java keeps unsigned integers in signed ones, and often a complex number in two floats. */
  private static String storageOf(Signature.Atom atom) {
    return atom.name.startsWith("complex")
        ? "float" + atom.size() * Byte.SIZE / 2
        : atom.name.replaceFirst("^(uint|char|bool)", "int");
  }
}
