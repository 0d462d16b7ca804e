package dev.mpirecords.processor.analysis;

import dev.mpirecords.processor.model.WireType.Container.Kind;
import org.jspecify.annotations.Nullable;

/** The declared classes that can hold the collections and maps that the runtime makes. */
final class JdkCollections {
  private JdkCollections() {}

  /** Null unless the class holds one kind of element. */
  static @Nullable Kind kindOf(String className) {
    return switch (nameInUtil(className)) {
      case "List", "ArrayList" -> Kind.LIST;
      case "Collection",
          "SequencedCollection",
          "Queue",
          "Deque",
          "ArrayDeque",
          "LinkedList",
          "PriorityQueue",
          "concurrent.ConcurrentLinkedQueue",
          "concurrent.ConcurrentLinkedDeque",
          "concurrent.BlockingQueue",
          "concurrent.BlockingDeque",
          "concurrent.LinkedBlockingQueue",
          "concurrent.LinkedBlockingDeque",
          "concurrent.PriorityBlockingQueue" ->
          Kind.COLLECTION;
      case "Set",
          "SequencedSet",
          "HashSet",
          "LinkedHashSet",
          "EnumSet",
          "SortedSet",
          "NavigableSet",
          "TreeSet",
          "concurrent.ConcurrentSkipListSet" ->
          Kind.SET;
      case "Optional" -> Kind.OPTIONAL;
      default -> null;
    };
  }

  static boolean isMap(String className) {
    return switch (nameInUtil(className)) {
      case "Map",
          "SequencedMap",
          "HashMap",
          "LinkedHashMap",
          "EnumMap",
          "SortedMap",
          "NavigableMap",
          "TreeMap",
          "concurrent.ConcurrentMap",
          "concurrent.ConcurrentHashMap",
          "concurrent.ConcurrentNavigableMap",
          "concurrent.ConcurrentSkipListMap" ->
          true;
      default -> false;
    };
  }

  private static String nameInUtil(String className) {
    String prefix = "java.util.";
    return className.startsWith(prefix) ? className.substring(prefix.length()) : "";
  }
}
