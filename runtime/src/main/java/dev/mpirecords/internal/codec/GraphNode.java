package dev.mpirecords.internal.codec;

import org.jspecify.annotations.Nullable;

/** A shared object that is being written, or the value around them all. */
final class GraphNode {
  /** A place in a node's bytes that stands for another node. */
  static final class Reference {
    final long offset;
    final GraphNode target;
    @Nullable Reference next;

    Reference(long offset, GraphNode target) {
      this.offset = offset;
      this.target = target;
    }
  }

  final Object value;

  /** Null for the value around them all, as is its finder. */
  final @Nullable SharedCodec<?> type;

  /** The node that was the first to refer to this one. */
  final @Nullable GraphNode finder;

  /** Counts the nodes in the order in which they were found. */
  final int serial;

  long start;
  long end;
  @Nullable Reference firstReference;

  /** Where it comes in the encoding, once {@link ReadingOrder} has decided. */
  int position = -1;

  boolean isInCycle;

  GraphNode(Object value, @Nullable SharedCodec<?> type, @Nullable GraphNode finder, int serial) {
    this.value = value;
    this.type = type;
    this.finder = finder;
    this.serial = serial;
  }

  boolean canBeMadeEmpty() {
    return type != null && type.canMakeEmpty();
  }
}
