package dev.mpirecords.internal.datatype;

import dev.mpirecords.datatype.ArrayOrder;
import dev.mpirecords.datatype.DatatypeTree;
import dev.mpirecords.internal.datatype.model.Blueprint;
import dev.mpirecords.internal.datatype.model.ConstructorCall;
import dev.mpirecords.internal.datatype.model.Footprint;
import dev.mpirecords.internal.datatype.signature.Signature;
import dev.mpirecords.internal.datatype.signature.Signatures;
import dev.mpirecords.internal.ffi.abi.Constant;
import dev.mpirecords.internal.ffi.abi.Predefined;
import dev.mpirecords.internal.ffi.call.TypeQueries;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads from MPI how a datatype was made. Call it inside the gate. */
public final class DatatypeDecoder {
  /** The predefined datatypes that are two primitives (MPI 5.0, section 6.9.4). */
  private static final Map<String, List<Predefined>> PAIRS =
      Map.of(
          "MPI_2INT", List.of(Predefined.INT, Predefined.INT),
          "MPI_SHORT_INT", List.of(Predefined.SHORT, Predefined.INT),
          "MPI_LONG_INT", List.of(Predefined.LONG, Predefined.INT),
          "MPI_FLOAT_INT", List.of(Predefined.FLOAT, Predefined.INT),
          "MPI_DOUBLE_INT", List.of(Predefined.DOUBLE, Predefined.INT),
          "MPI_LONG_DOUBLE_INT", List.of(Predefined.LONG_DOUBLE, Predefined.INT),
          "MPI_2INTEGER", List.of(Predefined.INT, Predefined.INT),
          "MPI_2REAL", List.of(Predefined.FLOAT, Predefined.FLOAT),
          "MPI_2DOUBLE_PRECISION", List.of(Predefined.DOUBLE, Predefined.DOUBLE));

  /** Kept open until the end, so that no handle in {@link #seen} can be given out again. */
  private final List<TypeQueries.Contents> opened = new ArrayList<>();

  private final Map<Long, Blueprint> seen = new HashMap<>();

  private DatatypeDecoder() {}

  /**
   * Decodes a datatype to its leaves.
   *
   * @param names a tree of the same datatype that lends its field names, since MPI keeps none
   */
  public static Blueprint decode(long handle, @Nullable DatatypeTree names) {
    DatatypeDecoder decoder = new DatatypeDecoder();
    try {
      return decoder.visit(handle, names, 0);
    } finally {
      decoder.opened.forEach(TypeQueries.Contents::close);
    }
  }

  static Blueprint predefined(long handle) {
    String name = TypeQueries.name(handle);
    TypeQueries.Measures measures = TypeQueries.measure(handle);
    List<Predefined> pair = PAIRS.get(name);
    return Blueprint.named(
        new DatatypeTree.Named(name, measures.size()),
        measures.extent(),
        pair == null
            ? new Blueprint.Form(
                new Footprint.Run(0, measures.size()),
                Signatures.ofPredefined(name, measures.size()))
            : pair(name, pair));
  }

  private static Blueprint.Form pair(String name, List<Predefined> members) {
    Signature value = predefined(members.getFirst().handle()).signature();
    Signature index = predefined(members.getLast().handle()).signature();
    long second = Math.max(value.size(), index.size());
    return new Blueprint.Form(
        Footprint.sequence(
            List.of(
                new Footprint.Placed(0, new Footprint.Run(0, value.size())),
                new Footprint.Placed(second, new Footprint.Run(0, index.size())))),
        Signature.group(
            name,
            List.of(new Signature.Field("value", value), new Signature.Field("index", index))));
  }

  private Blueprint visit(long handle, @Nullable DatatypeTree names, int depth) {
    Blueprint known = seen.get(handle);
    if (known != null) {
      return known;
    }
    if (!TypeQueries.isDerived(handle)) {
      return seen.computeIfAbsent(handle, _ -> DatatypeCache.predefined(handle).blueprint());
    }
    Blueprint.checkDepth(depth + 1);
    TypeQueries.Contents contents = TypeQueries.contents(handle);
    opened.add(contents);
    List<DatatypeTree> partNames = names == null ? List.of() : ConstructorCall.of(names).parts();
    boolean alike = partNames.size() == contents.parts().size();
    List<Blueprint> parts = new ArrayList<>();
    for (TypeQueries.Part part : contents.parts()) {
      parts.add(visit(part.handle(), alike ? partNames.get(parts.size()) : null, depth + 1));
    }
    DatatypeTree tree =
        contents.combiner() == Constant.COMBINER_STRUCT
            ? struct(contents.numbers(), parts, alike ? names : null)
            : tree(contents.combiner(), contents.numbers(), parts.getFirst().tree());
    TypeQueries.Measures measures = TypeQueries.measure(handle);
    Blueprint blueprint = Blueprint.derived(tree, parts, measures.lowerBound(), measures.extent());
    seen.put(handle, blueprint);
    return blueprint;
  }

  private static DatatypeTree struct(
      List<Long> numbers, List<Blueprint> parts, @Nullable DatatypeTree names) {
    List<DatatypeTree.Block> blocks = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      blocks.add(
          new DatatypeTree.Block(
              names instanceof DatatypeTree.Struct named ? named.blocks().get(i).name() : "",
              numbers.get(1 + i),
              numbers.get(1 + parts.size() + i),
              parts.get(i).tree()));
    }
    return new DatatypeTree.Struct(blocks);
  }

  private static DatatypeTree tree(Constant combiner, List<Long> n, DatatypeTree element) {
    return switch (combiner) {
      case COMBINER_DUP -> new DatatypeTree.Dup(element);
      case COMBINER_CONTIGUOUS -> new DatatypeTree.Contiguous(n.get(0), element);
      case COMBINER_VECTOR -> new DatatypeTree.Vector(n.get(0), n.get(1), n.get(2), element);
      case COMBINER_HVECTOR -> new DatatypeTree.Hvector(n.get(0), n.get(1), n.get(2), element);
      case COMBINER_INDEXED -> new DatatypeTree.Indexed(array(n, 0), array(n, 1), element);
      case COMBINER_HINDEXED -> new DatatypeTree.Hindexed(array(n, 0), array(n, 1), element);
      case COMBINER_INDEXED_BLOCK ->
          new DatatypeTree.IndexedBlock(n.get(1), n.subList(2, n.size()), element);
      case COMBINER_HINDEXED_BLOCK ->
          new DatatypeTree.HindexedBlock(n.get(1), n.subList(2, n.size()), element);
      case COMBINER_SUBARRAY ->
          new DatatypeTree.Subarray(
              array(n, 0), array(n, 1), array(n, 2), order(n.getLast()), element);
      case COMBINER_DARRAY ->
          new DatatypeTree.Darray(
              n.get(1), axes(n.subList(2, n.size())), order(n.getLast()), element);
      case COMBINER_RESIZED -> new DatatypeTree.Resized(n.get(0), n.get(1), element);
      default -> throw new IllegalArgumentException(combiner + " has no single element");
    };
  }

  /** One of the arrays that follow their common length. */
  private static List<Long> array(List<Long> numbers, int index) {
    int length = Math.toIntExact(numbers.getFirst());
    return numbers.subList(1 + index * length, 1 + (index + 1) * length);
  }

  private static ArrayOrder order(long value) {
    return value == Constant.ORDER_C.value() ? ArrayOrder.C : ArrayOrder.FORTRAN;
  }

  private static List<DatatypeTree.Axis> axes(List<Long> numbers) {
    List<DatatypeTree.Axis> axes = new ArrayList<>();
    for (int d = 0; d < numbers.getFirst(); d++) {
      long size = array(numbers, 0).get(d);
      long distribution = array(numbers, 1).get(d);
      long length = array(numbers, 2).get(d);
      long processes = array(numbers, 3).get(d);
      if (distribution == Constant.DISTRIBUTE_NONE.value()) {
        length = size;
      } else if (length == Constant.DISTRIBUTE_DFLT_DARG.value()) {
        boolean cyclic = distribution == Constant.DISTRIBUTE_CYCLIC.value();
        length = cyclic ? 1 : Math.ceilDiv(size, processes);
      }
      axes.add(new DatatypeTree.Axis(size, processes, Math.max(1, length)));
    }
    return axes;
  }
}
