package dev.mpirecords.internal.datatype.model;

import dev.mpirecords.datatype.DatatypeTree;
import java.util.ArrayList;
import java.util.List;

/**
 * One node of a tree in a form that is the same for every constructor.
 *
 * @param arguments all but the datatypes, which are the {@code parts}
 */
public record ConstructorCall(
    String constructor, List<Argument> arguments, List<DatatypeTree> parts) {
  /** A number, a list or an order. */
  public record Argument(String name, Object value) {}

  public static ConstructorCall of(DatatypeTree tree) {
    return switch (tree) {
      case DatatypeTree.Named t -> new ConstructorCall(t.name(), List.of(), List.of());
      case DatatypeTree.Dup t -> on(t.element(), "dup");
      case DatatypeTree.Contiguous t -> on(t.element(), "contiguous", "count", t.count());
      case DatatypeTree.Vector t ->
          strided(t.element(), "vector", t.count(), t.blockLength(), t.stride());
      case DatatypeTree.Hvector t ->
          strided(t.element(), "hvector", t.count(), t.blockLength(), t.stride());
      case DatatypeTree.Indexed t ->
          listed(t.element(), "indexed", t.blockLengths(), t.displacements());
      case DatatypeTree.Hindexed t ->
          listed(t.element(), "hindexed", t.blockLengths(), t.displacements());
      case DatatypeTree.IndexedBlock t ->
          listed(t.element(), "indexedBlock", t.blockLength(), t.displacements());
      case DatatypeTree.HindexedBlock t ->
          listed(t.element(), "hindexedBlock", t.blockLength(), t.displacements());
      case DatatypeTree.Struct t -> struct(t.blocks());
      case DatatypeTree.Subarray t ->
          new ConstructorCall(
              "subarray",
              List.of(
                  new Argument("sizes", t.sizes()),
                  new Argument("subsizes", t.subsizes()),
                  new Argument("starts", t.starts()),
                  new Argument("order", t.order())),
              List.of(t.element()));
      case DatatypeTree.Darray t ->
          on(t.element(), "darray", "rank", t.rank(), "axes", t.axes(), "order", t.order());
      case DatatypeTree.Resized t ->
          on(t.element(), "resized", "lowerBound", t.lowerBound(), "extent", t.extent());
    };
  }

  private static ConstructorCall strided(
      DatatypeTree element, String constructor, long count, long blockLength, long stride) {
    return on(element, constructor, "count", count, "blockLength", blockLength, "stride", stride);
  }

  private static ConstructorCall listed(
      DatatypeTree element, String constructor, Object lengths, List<Long> displacements) {
    String name = lengths instanceof List<?> ? "blockLengths" : "blockLength";
    return on(element, constructor, name, lengths, "displacements", displacements);
  }

  private static ConstructorCall on(
      DatatypeTree element, String constructor, Object... namesAndValues) {
    List<Argument> arguments = new ArrayList<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      arguments.add(new Argument((String) namesAndValues[i], namesAndValues[i + 1]));
    }
    return new ConstructorCall(constructor, arguments, List.of(element));
  }

  private static ConstructorCall struct(List<DatatypeTree.Block> blocks) {
    return new ConstructorCall(
        "struct",
        List.of(
            new Argument("blockLengths", blocks.stream().map(DatatypeTree.Block::length).toList()),
            new Argument(
                "displacements", blocks.stream().map(DatatypeTree.Block::displacement).toList())),
        blocks.stream().map(DatatypeTree.Block::element).toList());
  }

  /** The call without its datatypes, such as {@code contiguous(count=3)}. */
  @Override
  public String toString() {
    List<String> shown = arguments.stream().map(a -> a.name() + "=" + a.value()).toList();
    return shown.isEmpty() ? constructor : constructor + "(" + String.join(", ", shown) + ")";
  }
}
