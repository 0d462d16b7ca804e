package dev.mpirecords.internal.codec;

import dev.mpirecords.internal.codec.GraphNode.Reference;
import dev.mpirecords.internal.memory.Staging;
import dev.mpirecords.type.spi.Code;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes one value with its shared objects. A reference only queues its object, so nothing
 * recurses. The objects go to a draft as they are found, and are then copied out in {@link
 * ReadingOrder}.
 */
final class GraphWriter {
  private static final int LINKS_SHOWN = 6;

  private final Consumer<Output> root;
  private final List<GraphNode> nodes = new ArrayList<>();
  private final IdentityHashMap<Object, GraphNode> known = new IdentityHashMap<>();
  private GraphNode current;
  private @Nullable Reference lastReference;

  /** While a path is retraced: the object that is looked for, and what to throw on meeting it. */
  private record Trap(Object value, FieldError error) {}

  private @Nullable Trap trap;

  GraphWriter(Consumer<Output> root) {
    this.root = root;
    current = new GraphNode(root, null, null, 0);
    nodes.add(current);
  }

  /** Whether two values have the same bytes, and refer to the very same shared objects. */
  static <V> boolean encodeAlike(Code<V> code, V first, V second) {
    GraphWriter numbering = new GraphWriter(_ -> {});
    try {
      return Arrays.equals(numbering.bytesOf(code, first), numbering.bytesOf(code, second));
    } catch (RuntimeException _) {
      return false;
    }
  }

  private <V> byte[] bytesOf(Code<V> code, V value) {
    Output draft = attach(Output.forArray());
    try {
      code.writeTo(value, draft);
      return draft.toArray();
    } finally {
      release(draft);
    }
  }

  private Output attach(Output draft) {
    draft.graphWriter = this;
    return draft;
  }

  private static void release(Output draft) {
    draft.graphWriter = null;
    draft.release();
  }

  /** Writes a reference, whose number is corrected once the order is known. */
  @SuppressWarnings("ReferenceEquality") // Identity is what is kept.
  void refer(Object value, SharedCodec<?> type, Output draft) {
    if (trap != null) {
      if (value == trap.value()) {
        throw trap.error();
      }
      return;
    }
    GraphNode target = known.get(value);
    if (target == null) {
      target = new GraphNode(value, type, current, nodes.size());
      known.put(value, target);
      nodes.add(target);
    } else if (!type.travelsLike(Objects.requireNonNull(target.type))) {
      throw new FieldError(
          "is a "
              + type
              + " here, but the same object is a "
              + target.type
              + " elsewhere in the value. Declare both alike.");
    }
    Reference reference = new Reference(draft.size(), target);
    if (lastReference == null) {
      current.firstReference = reference;
    } else {
      lastReference.next = reference;
    }
    lastReference = reference;
    draft.putInt(target.serial);
  }

  void write(List<SharedCodec<?>> types, Output output) {
    Output draft = attach(Output.forMessage(0));
    Staging block = null;
    try {
      draft.watchIfChecked();
      for (int i = 0; i < nodes.size(); i++) {
        draft(nodes.get(i), draft);
      }
      List<GraphNode> order = ReadingOrder.of(nodes, this::cannotRebuild);
      for (GraphNode node : nodes) {
        for (Reference each = node.firstReference; each != null; each = each.next) {
          draft.setInt(each.offset, each.target.position);
        }
      }
      block = draft.detach();
      output.putInt(order.size() - 1);
      for (GraphNode node : order) {
        if (node.type != null) {
          int number = types.indexOf(node.type);
          output.putInt(node.isInCycle && node.canBeMadeEmpty() ? ~number : number);
        }
        long bytes = node.end - node.start;
        long offset = output.reserve(bytes);
        MemorySegment.copy(block.memory(), node.start, output.reserved(), offset, bytes);
        output.commit();
      }
    } finally {
      if (block != null) {
        block.release();
      }
      release(draft);
    }
  }

  private void draft(GraphNode node, Output draft) {
    current = node;
    lastReference = null;
    node.start = draft.size();
    try {
      writeFields(node, draft);
    } catch (RuntimeException e) {
      RuntimeException failure = FieldError.inField(e, "");
      throw failure instanceof FieldError error ? withPathTo(node, error) : failure;
    }
    node.end = draft.size();
  }

  private void writeFields(GraphNode node, Output draft) {
    if (node.type == null) {
      root.accept(draft);
    } else {
      node.type.writeFields(node.value, draft);
    }
  }

  private FieldError withPathTo(GraphNode node, FieldError error) {
    for (GraphNode step = node; step.finder != null; step = step.finder) {
      addSteps(step.finder, step, error);
    }
    return error;
  }

  /** Writes a node again, and throws the error from the reference so that it collects the steps. */
  private void addSteps(GraphNode from, GraphNode to, FieldError error) {
    trap = new Trap(to.value, error);
    Output draft = attach(Output.forMessage(0));
    try {
      writeFields(from, draft);
    } catch (FieldError _) {
      // It has its steps now.
    } finally {
      release(draft);
    }
  }

  private FieldError cannotRebuild(List<GraphNode> cycle) {
    StringBuilder links = new StringBuilder();
    for (int i = 0; i < Math.min(cycle.size(), LINKS_SHOWN); i++) {
      FieldError steps = new FieldError("");
      addSteps(cycle.get(i), cycle.get((i + 1) % cycle.size()), steps);
      links.append(steps.pathFrom(Objects.requireNonNull(cycle.get(i).type))).append(" -> ");
    }
    if (cycle.size() > LINKS_SHOWN) {
      links.append(cycle.size() - LINKS_SHOWN).append(" more -> ");
    }
    return withPathTo(
        cycle.getFirst(),
        new FieldError(
            "is in a cycle that cannot be rebuilt: "
                + links
                + "the first "
                + cycle.getFirst().type
                + ". Each of these needs the next before it can be made. Make one of them a class"
                + " that has a constructor with no parameters, which may be private."));
  }
}
