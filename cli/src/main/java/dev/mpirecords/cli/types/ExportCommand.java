package dev.mpirecords.cli.types;

import dev.mpirecords.cli.types.Element.Named;
import dev.mpirecords.cli.types.Element.StructType;
import dev.mpirecords.error.MpiUsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code mpi-records export}. */
@Command(
    name = "export",
    description = "Writes types and their MPI datatypes for C, C++, Fortran or Python.")
public final class ExportCommand implements Callable<Integer> {
  enum Language {
    C,
    FORTRAN,
    PYTHON
  }

  @Option(
      names = "--language",
      required = true,
      paramLabel = "c|fortran|python",
      description = "The C header also serves C++.")
  private Language language = Language.C;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Where to write. The default is standard output.")
  private @Nullable Path output;

  @Option(
      names = "--module",
      paramLabel = "NAME",
      description = "The Fortran module's name. The default is the first type's, plus _mpi.")
  private @Nullable String module;

  @Mixin private final TypeArguments types = new TypeArguments();

  ExportCommand() {}

  @Override
  public Integer call() throws IOException {
    if (module != null && language != Language.FORTRAN) {
      throw new MpiUsageException("Only Fortran takes --module. Name the file with -o instead.");
    }
    String text = source(types.read("An export"));
    if (output == null) {
      IO.print(text);
      if (System.out.checkError()) {
        throw new IOException("Standard output could not be written.");
      }
    } else {
      Path folder = output.resolveSibling("").toAbsolutePath();
      Files.createDirectories(folder);
      Files.writeString(output, text);
    }
    return 0;
  }

  private String source(List<Named> asked) {
    Set<Named> innerFirst = new LinkedHashSet<>();
    asked.forEach(type -> collect(type, innerFirst));
    List<Named> all = List.copyOf(innerFirst);
    return switch (language) {
      case C -> CHeader.of(all);
      case FORTRAN -> FortranModule.of(all, asked.getFirst(), module);
      case PYTHON -> PythonModule.of(all);
    };
  }

  private static void collect(Named type, Set<Named> found) {
    if (type instanceof StructType struct && !found.contains(type)) {
      if (struct.storedFields().isEmpty()) {
        throw new MpiUsageException(
            struct.name().qualified()
                + " holds no data, and C has no empty struct. Leave it out: the other side sends or receives it as a message of count 0.");
      }
      for (Field field : struct.storedFields()) {
        if (field.element() instanceof Named inner) {
          collect(inner, found);
        }
      }
    }
    found.add(type);
  }
}
