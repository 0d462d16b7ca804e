package dev.mpirecords.internal.datatype.model;

import dev.mpirecords.datatype.DatatypeTree;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.datatype.signature.Signature;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** All that is known of a datatype apart from its handle. It is immutable and needs no MPI. */
public final class Blueprint {
  /** The most constructors that may lie inside each other, since every walk here is recursive. */
  public static final int DEEPEST = 1000;

  /** Sizes and offsets stay below this, so that the sum of two cannot overflow. */
  private static final long LARGEST = 1L << 62;

  /** Which bytes travel, and what they mean. */
  public record Form(Footprint footprint, Signature signature) {}

  private final DatatypeTree tree;
  private final List<Blueprint> parts;
  private final long lowerBound;
  private final long extent;
  private final int depth;
  private final boolean degenerate;
  private final boolean distributed;
  private final Form form;

  /** Null if no struct of an {@code MpiType} is inside, so that both wire modes are alike. */
  private final @Nullable Form bytesForm;

  private Blueprint(
      DatatypeTree tree,
      List<Blueprint> parts,
      long lowerBound,
      long extent,
      Form form,
      @Nullable Form bytesForm) {
    this.tree = tree;
    this.parts = parts;
    this.lowerBound = lowerBound;
    this.extent = extent;
    this.form = form;
    this.bytesForm = bytesForm;
    depth = depthAbove(parts);
    distributed =
        tree instanceof DatatypeTree.Darray || parts.stream().anyMatch(Blueprint::isDistributed);
    Footprint covered = form.footprint();
    degenerate =
        covered.size() == 0
            || covered.size() > covered.high() - covered.low()
            || parts.stream().anyMatch(Blueprint::isDegenerate);
  }

  public static Blueprint named(DatatypeTree.Named tree, long extent, Form form) {
    return new Blueprint(tree, List.of(), 0, extent, form, null);
  }

  /** The bounds come from MPI, since libraries differ in how they round a struct's extent. */
  public static Blueprint derived(
      DatatypeTree tree, List<Blueprint> parts, long lowerBound, long extent) {
    boolean records = false;
    for (Blueprint part : parts) {
      records |= part.holdsRecords();
    }
    return new Blueprint(
        tree,
        parts,
        lowerBound,
        extent,
        formOf(tree, parts, false),
        records ? formOf(tree, parts, true) : null);
  }

  /** This datatype as that of an {@code MpiType}, which has names and its own bytes form. */
  public Blueprint asRecord(Signature signature, Form asBytes) {
    return new Blueprint(
        tree, parts, lowerBound, extent, new Form(form.footprint(), signature), asBytes);
  }

  /** Refuses a constructor call whose result MPI could not measure without overflow. */
  public static void checkLimits(DatatypeTree tree, List<Blueprint> parts) {
    checkDepth(depthAbove(parts));
    boolean fits;
    try {
      fits =
          fits(place(tree, parts, part -> part.form(true).footprint()))
              && fits(place(tree, parts, Blueprint::bounds))
              && (!(tree instanceof DatatypeTree.Resized resized)
                  || fits(bounds(resized.lowerBound(), resized.extent())));
    } catch (ArithmeticException _) {
      fits = false;
    }
    if (!fits) {
      throw new MpiUsageException(
          "The datatype "
              + ConstructorCall.of(tree).constructor()
              + " would be 2^62 bytes or more in size or extent. Check its counts, strides and displacements.");
    }
  }

  public static void checkDepth(int depth) {
    if (depth > DEEPEST) {
      throw new MpiUsageException(
          "A datatype cannot be more than "
              + DEEPEST
              + " constructors deep. Build it from fewer, with longer lists of blocks.");
    }
  }

  private static int depthAbove(List<Blueprint> parts) {
    int depth = 0;
    for (Blueprint part : parts) {
      depth = Math.max(depth, part.depth + 1);
    }
    return depth;
  }

  private static boolean fits(Footprint footprint) {
    return footprint.size() < LARGEST && footprint.low() > -LARGEST && footprint.high() < LARGEST;
  }

  /** A footprint that reaches from bound to bound, to find where a constructor moves the bounds. */
  private Footprint bounds() {
    return bounds(lowerBound, extent);
  }

  private static Footprint bounds(long lowerBound, long extent) {
    long upperBound = Math.addExact(lowerBound, extent);
    return new Footprint.Sequence(
        List.of(), 1, Math.min(lowerBound, upperBound), Math.max(lowerBound, upperBound));
  }

  private static Footprint place(
      DatatypeTree tree, List<Blueprint> parts, Function<Blueprint, Footprint> footprint) {
    List<TypeMaps.Element> elements = new ArrayList<>();
    for (Blueprint part : parts) {
      elements.add(new TypeMaps.Element(footprint.apply(part), part.extent));
    }
    return TypeMaps.apply(tree, elements);
  }

  private static Form formOf(DatatypeTree tree, List<Blueprint> parts, boolean bytesMode) {
    Footprint footprint = place(tree, parts, part -> part.form(bytesMode).footprint());
    if (tree instanceof DatatypeTree.Struct struct) {
      List<Signature.Field> fields = new ArrayList<>();
      for (int i = 0; i < parts.size(); i++) {
        Signature element = parts.get(i).form(bytesMode).signature();
        fields.add(
            new Signature.Field("block" + i, element.repeated(struct.blocks().get(i).length())));
      }
      return new Form(footprint, Signature.group("", fields));
    }
    Signature element = parts.getFirst().form(bytesMode).signature();
    return new Form(
        footprint,
        element.size() == 0 ? element : element.repeated(footprint.size() / element.size()));
  }

  public DatatypeTree tree() {
    return tree;
  }

  public long extent() {
    return extent;
  }

  /** The datatype inside a dup or a contiguous(1), or null if this is neither. */
  public @Nullable Blueprint wrapped() {
    return Structures.wrapped(tree) == null ? null : parts.getFirst();
  }

  /** Whether this or a datatype inside it has no data, or more than it has room for. */
  public boolean isDegenerate() {
    return degenerate;
  }

  /** Whether this or a datatype inside it is a distributed array. */
  public boolean isDistributed() {
    return distributed;
  }

  public boolean holdsRecords() {
    return bytesForm != null;
  }

  /** In bytes mode a struct of an {@code MpiType} travels with its padding. */
  public Form form(boolean bytesMode) {
    return bytesMode && bytesForm != null ? bytesForm : form;
  }

  public Signature signature() {
    return form.signature();
  }
}
