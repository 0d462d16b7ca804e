package dev.mpirecords.cli.types;

import dev.mpirecords.cli.types.Element.Named;
import dev.mpirecords.cli.types.Element.StructType;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code mpi-records layout}. */
@Command(
    name = "layout",
    description = "Draws the offsets and padding of types, and suggests a tighter order of fields.")
public final class LayoutCommand implements Callable<Integer> {
  @Mixin private final TypeArguments types = new TypeArguments();

  LayoutCommand() {}

  @Override
  public Integer call() throws IOException {
    Set<Named> outerFirst = new LinkedHashSet<>();
    types.read("A layout").forEach(type -> collect(type, outerFirst));
    IO.print(outerFirst.stream().map(Drawing::of).collect(Collectors.joining("\n")));
    return 0;
  }

  private static void collect(Named type, Set<Named> found) {
    if (found.add(type) && type instanceof StructType struct) {
      struct.nestedStructs().forEach(nested -> collect(nested, found));
    }
  }
}
