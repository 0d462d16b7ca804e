package dev.mpirecords.internal.datatype.model;

import dev.mpirecords.datatype.ArrayOrder;
import dev.mpirecords.datatype.DatatypeTree;
import dev.mpirecords.internal.datatype.model.Footprint.Placed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Where each constructor puts its elements (MPI 5.0, sections 5.1.2 to 5.1.4). */
final class TypeMaps {
  /** One of the datatypes that a constructor was given. */
  record Element(Footprint footprint, long extent) {
    Footprint block(long length) {
      return footprint.repeated(length, extent);
    }
  }

  private TypeMaps() {}

  /**
   * Applies the outermost constructor of a derived tree.
   *
   * @throws ArithmeticException if an offset or the size overflows
   */
  static Footprint apply(DatatypeTree tree, List<Element> parts) {
    if (tree instanceof DatatypeTree.Struct struct) {
      List<Placed> placed = new ArrayList<>();
      for (int i = 0; i < parts.size(); i++) {
        DatatypeTree.Block block = struct.blocks().get(i);
        placed.add(new Placed(block.displacement(), parts.get(i).block(block.length())));
      }
      return Footprint.sequence(placed);
    }
    Element element = parts.getFirst();
    long extent = element.extent();
    return switch (tree) {
      case DatatypeTree.Contiguous t -> element.block(t.count());
      case DatatypeTree.Vector t ->
          element
              .block(t.blockLength())
              .repeated(t.count(), Math.multiplyExact(t.stride(), extent));
      case DatatypeTree.Hvector t -> element.block(t.blockLength()).repeated(t.count(), t.stride());
      case DatatypeTree.Indexed t -> blocks(element, t.blockLengths(), t.displacements(), extent);
      case DatatypeTree.Hindexed t -> blocks(element, t.blockLengths(), t.displacements(), 1);
      case DatatypeTree.IndexedBlock t ->
          equalBlocks(element, t.blockLength(), t.displacements(), extent);
      case DatatypeTree.HindexedBlock t ->
          equalBlocks(element, t.blockLength(), t.displacements(), 1);
      case DatatypeTree.Subarray t -> subarray(t, element);
      case DatatypeTree.Darray t -> darray(t, element);
      default -> element.footprint();
    };
  }

  private static Footprint equalBlocks(
      Element element, long length, List<Long> displacements, long unit) {
    return blocks(element, Collections.nCopies(displacements.size(), length), displacements, unit);
  }

  private static Footprint blocks(
      Element element, List<Long> lengths, List<Long> displacements, long unit) {
    List<Placed> placed = new ArrayList<>();
    for (int i = 0; i < lengths.size(); i++) {
      long offset = Math.multiplyExact((long) displacements.get(i), unit);
      placed.add(new Placed(offset, element.block(lengths.get(i))));
    }
    return Footprint.sequence(placed);
  }

  /** The dimension that is {@code step} places from the one whose index changes fastest. */
  private static int dimension(int step, int dimensions, ArrayOrder order) {
    return order == ArrayOrder.FORTRAN ? step : dimensions - 1 - step;
  }

  private static Footprint subarray(DatatypeTree.Subarray array, Element element) {
    Element inner = element;
    for (int step = 0; step < array.sizes().size(); step++) {
      int d = dimension(step, array.sizes().size(), array.order());
      long extent = Math.multiplyExact((long) array.sizes().get(d), inner.extent());
      long start = array.starts().get(d) * inner.extent();
      inner = new Element(inner.block(array.subsizes().get(d)).movedBy(start), extent);
    }
    return inner.footprint();
  }

  private static Footprint darray(DatatypeTree.Darray array, Element element) {
    List<DatatypeTree.Axis> axes = array.axes();
    // The process grid is row-major, whatever the array's order.
    long[] coordinates = new long[axes.size()];
    long rest = array.rank();
    for (int d = axes.size() - 1; d >= 0; d--) {
      coordinates[d] = rest % axes.get(d).processes();
      rest /= axes.get(d).processes();
    }
    Element inner = element;
    for (int step = 0; step < axes.size(); step++) {
      int d = dimension(step, axes.size(), array.order());
      inner = share(axes.get(d), coordinates[d], inner);
    }
    return inner.footprint();
  }

  private static Element share(DatatypeTree.Axis axis, long coordinate, Element inner) {
    long length = axis.blockLength();
    long first = coordinate * length;
    long period = axis.processes() * length;
    long whole = Math.max(0, Math.floorDiv(axis.size() - first - length, period) + 1);
    long last = first + whole * period;
    long unit = inner.extent();
    return new Element(
        Footprint.sequence(
            List.of(
                new Placed(first * unit, inner.block(length).repeated(whole, period * unit)),
                new Placed(last * unit, inner.block(Math.max(0, axis.size() - last))))),
        axis.size() * unit);
  }
}
