package dev.mpirecords.it.datatype;

import dev.mpirecords.datatype.ArrayOrder;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.datatype.DatatypeTree;
import dev.mpirecords.internal.ffi.abi.Predefined;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * Makes seeded trees, builds them through the Java constructors, and expands them the plain way.
 */
final class RandomTrees {
  /** One primitive of a type map. */
  record Entry(String kind, long size, long offset) {}

  private static final Map<String, String> KINDS =
      Map.of(
          "MPI_INT8_T", "int",
          "MPI_INT16_T", "int",
          "MPI_INT32_T", "int",
          "MPI_INT", "int",
          "MPI_UNSIGNED", "unsigned",
          "MPI_FLOAT", "float",
          "MPI_DOUBLE", "float");

  static final List<DatatypeTree.Named> ALL_LEAVES =
      List.of(
          new DatatypeTree.Named("MPI_INT32_T", 4),
          new DatatypeTree.Named("MPI_INT", 4),
          new DatatypeTree.Named("MPI_FLOAT", 4),
          new DatatypeTree.Named("MPI_UNSIGNED", 4),
          new DatatypeTree.Named("MPI_INT8_T", 1),
          new DatatypeTree.Named("MPI_INT16_T", 2),
          new DatatypeTree.Named("MPI_DOUBLE", 8));

  private final Random random;
  private final List<DatatypeTree.Named> leaves;

  RandomTrees(long seed, List<DatatypeTree.Named> leaves) {
    random = new Random(seed);
    this.leaves = leaves;
  }

  DatatypeTree next(int depth) {
    if (depth == 0) {
      return leaves.get(random.nextInt(leaves.size()));
    }
    DatatypeTree element = next(random.nextInt(depth));
    int blocks = random.nextInt(1, 4);
    return switch (random.nextInt(13)) {
      case 0 -> new DatatypeTree.Dup(element);
      case 1 -> new DatatypeTree.Contiguous(count(), element);
      case 2 -> new DatatypeTree.Vector(count(), count(), random.nextInt(-4, 6), element);
      case 3 -> new DatatypeTree.Hvector(count(), count(), random.nextInt(-40, 60), element);
      case 4 -> new DatatypeTree.Indexed(counts(blocks), places(blocks, 9), element);
      case 5 -> new DatatypeTree.Hindexed(counts(blocks), places(blocks, 90), element);
      case 6 -> new DatatypeTree.IndexedBlock(count(), places(blocks, 9), element);
      case 7 -> new DatatypeTree.HindexedBlock(count(), places(blocks, 90), element);
      case 8 -> subarray(blocks, element);
      case 9 -> new DatatypeTree.Resized(random.nextInt(-8, 9), random.nextInt(1, 50), element);
      default ->
          new DatatypeTree.Struct(
              places(blocks, 90).stream()
                  .map(at -> new DatatypeTree.Block("", count(), at, next(random.nextInt(depth))))
                  .toList());
    };
  }

  private long count() {
    return random.nextInt(12) == 0 ? 0 : random.nextInt(1, 4);
  }

  private List<Long> counts(int n) {
    return Stream.generate(this::count).limit(n).toList();
  }

  private List<Long> places(int n, int most) {
    return random.longs(n, -most / 2, most).boxed().toList();
  }

  private DatatypeTree subarray(int dimensions, DatatypeTree element) {
    List<Long> subsizes = random.longs(dimensions, 1, 3).boxed().toList();
    List<Long> starts = random.longs(dimensions, 0, 2).boxed().toList();
    List<Long> sizes = new ArrayList<>();
    for (int d = 0; d < dimensions; d++) {
      sizes.add(subsizes.get(d) + starts.get(d) + random.nextInt(2));
    }
    ArrayOrder order = random.nextBoolean() ? ArrayOrder.C : ArrayOrder.FORTRAN;
    return new DatatypeTree.Subarray(sizes, subsizes, starts, order, element);
  }

  /** Closes each inner datatype as soon as the next is made of it. */
  Datatype build(DatatypeTree tree) {
    Datatype[] parts = children(tree).stream().map(this::build).toArray(Datatype[]::new);
    try {
      return switch (tree) {
        case DatatypeTree.Named t ->
            Datatype.wrap(Predefined.valueOf(t.name().replace("MPI_", "")).handle());
        case DatatypeTree.Dup _ -> parts[0].dup();
        case DatatypeTree.Contiguous t -> parts[0].contiguous(t.count());
        case DatatypeTree.Vector t ->
            parts[0].vector((int) t.count(), (int) t.blockLength(), (int) t.stride());
        case DatatypeTree.Hvector t ->
            parts[0].hvector((int) t.count(), (int) t.blockLength(), t.stride());
        case DatatypeTree.Indexed t ->
            parts[0].indexed(ints(t.blockLengths()), ints(t.displacements()));
        case DatatypeTree.Hindexed t ->
            parts[0].hindexed(ints(t.blockLengths()), longs(t.displacements()));
        case DatatypeTree.IndexedBlock t ->
            parts[0].indexedBlock((int) t.blockLength(), ints(t.displacements()));
        case DatatypeTree.HindexedBlock t ->
            parts[0].hindexedBlock((int) t.blockLength(), longs(t.displacements()));
        case DatatypeTree.Struct t ->
            Datatype.struct(ints(lengths(t)), longs(displacements(t)), parts);
        case DatatypeTree.Subarray t ->
            parts[0].subarray(ints(t.sizes()), ints(t.subsizes()), ints(t.starts()), t.order());
        case DatatypeTree.Resized t -> parts[0].resized(t.lowerBound(), t.extent());
        case DatatypeTree.Darray _ -> throw new AssertionError(tree);
      };
    } finally {
      Stream.of(parts).forEach(Datatype::close);
    }
  }

  /** The primitives in order, without their places. */
  List<String> signature(DatatypeTree tree) {
    return expand(tree, _ -> 0).stream().map(entry -> entry.kind + entry.size).toList();
  }

  /** The type map. Extents are MPI's, since libraries round those of structs differently. */
  List<Entry> typeMap(DatatypeTree tree) {
    return expand(
        tree,
        part -> {
          try (Datatype built = build(part)) {
            return built.extent();
          }
        });
  }

  private static List<Entry> expand(DatatypeTree tree, ToLongFunction<DatatypeTree> extents) {
    if (tree instanceof DatatypeTree.Named named) {
      return List.of(new Entry(KINDS.get(named.name()), named.size(), 0));
    }
    List<Entry> map = new ArrayList<>();
    List<DatatypeTree> children = children(tree);
    for (int child = 0; child < children.size(); child++) {
      List<Entry> each = expand(children.get(child), extents);
      for (long at : origins(tree, child, extents.applyAsLong(children.get(child)))) {
        each.forEach(entry -> map.add(new Entry(entry.kind, entry.size, at + entry.offset)));
      }
    }
    return map;
  }

  /** Where each copy of a child lies. */
  private static List<Long> origins(DatatypeTree tree, int child, long extent) {
    List<Long> at = new ArrayList<>();
    switch (tree) {
      case DatatypeTree.Contiguous t -> block(at, 0, t.count(), extent);
      case DatatypeTree.Vector t -> {
        for (long i = 0; i < t.count(); i++) {
          block(at, i * t.stride() * extent, t.blockLength(), extent);
        }
      }
      case DatatypeTree.Hvector t -> {
        for (long i = 0; i < t.count(); i++) {
          block(at, i * t.stride(), t.blockLength(), extent);
        }
      }
      case DatatypeTree.Indexed t -> {
        for (int i = 0; i < t.displacements().size(); i++) {
          block(at, t.displacements().get(i) * extent, t.blockLengths().get(i), extent);
        }
      }
      case DatatypeTree.Hindexed t -> {
        for (int i = 0; i < t.displacements().size(); i++) {
          block(at, t.displacements().get(i), t.blockLengths().get(i), extent);
        }
      }
      case DatatypeTree.IndexedBlock t ->
          t.displacements().forEach(start -> block(at, start * extent, t.blockLength(), extent));
      case DatatypeTree.HindexedBlock t ->
          t.displacements().forEach(start -> block(at, start, t.blockLength(), extent));
      case DatatypeTree.Struct t ->
          block(at, t.blocks().get(child).displacement(), t.blocks().get(child).length(), extent);
      case DatatypeTree.Subarray t -> {
        long cells = t.sizes().stream().reduce(1L, Math::multiplyExact);
        for (long cell = 0; cell < cells; cell++) {
          if (isInside(t, cell)) {
            at.add(cell * extent);
          }
        }
      }
      default -> at.add(0L);
    }
    return at;
  }

  private static void block(List<Long> at, long start, long length, long extent) {
    for (long i = 0; i < length; i++) {
      at.add(start + i * extent);
    }
  }

  private static boolean isInside(DatatypeTree.Subarray box, long cell) {
    int dimensions = box.sizes().size();
    long rest = cell;
    for (int step = 0; step < dimensions; step++) {
      int d = box.order() == ArrayOrder.C ? dimensions - 1 - step : step;
      long index = rest % box.sizes().get(d) - box.starts().get(d);
      if (index < 0 || index >= box.subsizes().get(d)) {
        return false;
      }
      rest /= box.sizes().get(d);
    }
    return true;
  }

  static List<DatatypeTree> children(DatatypeTree tree) {
    return switch (tree) {
      case DatatypeTree.Named _ -> List.of();
      case DatatypeTree.Struct t -> t.blocks().stream().map(DatatypeTree.Block::element).toList();
      case DatatypeTree.Dup t -> List.of(t.element());
      case DatatypeTree.Contiguous t -> List.of(t.element());
      case DatatypeTree.Vector t -> List.of(t.element());
      case DatatypeTree.Hvector t -> List.of(t.element());
      case DatatypeTree.Indexed t -> List.of(t.element());
      case DatatypeTree.Hindexed t -> List.of(t.element());
      case DatatypeTree.IndexedBlock t -> List.of(t.element());
      case DatatypeTree.HindexedBlock t -> List.of(t.element());
      case DatatypeTree.Subarray t -> List.of(t.element());
      case DatatypeTree.Darray t -> List.of(t.element());
      case DatatypeTree.Resized t -> List.of(t.element());
    };
  }

  static List<Long> lengths(DatatypeTree.Struct struct) {
    return struct.blocks().stream().map(DatatypeTree.Block::length).toList();
  }

  static List<Long> displacements(DatatypeTree.Struct struct) {
    return struct.blocks().stream().map(DatatypeTree.Block::displacement).toList();
  }

  static long[] longs(List<Long> values) {
    return values.stream().mapToLong(Long::longValue).toArray();
  }

  private static int[] ints(List<Long> values) {
    return values.stream().mapToInt(Math::toIntExact).toArray();
  }
}
