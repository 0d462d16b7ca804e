package dev.mpirecords.internal.datatype.model;

import dev.mpirecords.datatype.DatatypeTree;

/** Prints a tree with one line for each constructor and each member of a struct. */
public final class TreePrinter {
  private final StringBuilder text = new StringBuilder();

  private TreePrinter() {}

  public static String print(DatatypeTree tree) {
    TreePrinter printer = new TreePrinter();
    printer.append(tree, 1);
    return printer.text.toString();
  }

  private void append(DatatypeTree tree, int depth) {
    if (tree instanceof DatatypeTree.Struct struct) {
      text.append("struct");
      for (DatatypeTree.Block block : struct.blocks()) {
        newLine(depth);
        text.append(block.name().isEmpty() ? "" : block.name() + " ");
        text.append("at ").append(block.displacement()).append(": ");
        text.append(block.length() == 1 ? "" : block.length() + " x ");
        append(block.element(), depth + 1);
      }
      return;
    }
    ConstructorCall call = ConstructorCall.of(tree);
    text.append(call);
    for (DatatypeTree part : call.parts()) {
      newLine(depth);
      append(part, depth + 1);
    }
  }

  private void newLine(int depth) {
    text.append('\n').repeat("  ", depth);
  }
}
