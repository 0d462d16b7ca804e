package dev.mpirecords.it.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Builds C and Fortran against the MPI under test. The results go under {@code target/native}. */
public final class NativeCompiler {
  private NativeCompiler() {}

  /** The file of a test resource, named relative to the class's package or from "/". */
  public static Path resource(Class<?> owner, String name) {
    try {
      return Path.of(Objects.requireNonNull(owner.getResource(name), name).toURI());
    } catch (URISyntaxException impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** Writes source text to a new file with this name. */
  public static Path source(String fileName, String text) {
    try {
      return Files.writeString(newFolder().resolve(fileName), text);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  /** Compiles and links a C program. */
  public static Path c(Path source, String... options) {
    Path library = MpiUnderTest.library();
    List<String> command = new ArrayList<>(List.of("gcc", "-O1", "-Wall", source.toString()));
    command.addAll(headerOptions());
    command.addAll(List.of(options));
    command.addAll(List.of(library.toString(), "-Wl,-rpath," + library.getParent(), "-lm"));
    // What libmpi itself needs is the loader's business.
    command.add("-Wl,--allow-shlib-undefined");
    return build(new ProcessBuilder(command));
  }

  /** Compiles C into a library for {@code SymbolLookup.libraryLookup}. */
  public static Path sharedLibrary(Path source, String... options) {
    return c(
        source,
        Stream.concat(Stream.of("-shared", "-fPIC"), Stream.of(options)).toArray(String[]::new));
  }

  /** Needs the MPI's own {@code mpifort}, which Intel's runtime and the standard ABI lack. */
  public static Path fortran(Path source, String... options) {
    Path launcher = MpiUnderTest.launcher().realFile();
    Path debian =
        launcher.resolveSibling(MpiUnderTest.isOpenMpi() ? "mpifort.openmpi" : "mpifort.mpich");
    Path wrapper = Files.exists(debian) ? debian : launcher.resolveSibling("mpifort");
    ProcessBuilder command = new ProcessBuilder(wrapper.toString(), source.toString());
    command.command().addAll(List.of(options));
    // conda-forge's wrappers would call conda-forge's compiler.
    command.environment().put("OMPI_FC", "gfortran");
    command.environment().put("MPICH_FC", "gfortran");
    return build(command);
  }

  /** The options that make {@code #include <mpi.h>} find the header of the MPI under test. */
  public static List<String> headerOptions() {
    Path libraries = MpiUnderTest.library().getParent();
    // Intel's runtime has no headers, and shares MPICH's ABI.
    Path debian =
        MpiUnderTest.isOpenMpi()
            ? libraries.resolve("openmpi/include")
            : Path.of(
                "/usr/include", Outcome.of("gcc", "-print-multiarch").output().strip(), "mpich");
    Path own = MpiUnderTest.launcher().prefix().resolve("include");
    String headers = "-I" + (Files.exists(own.resolve("mpi.h")) ? own : debian);
    return MpiUnderTest.isStandardAbi() ? List.of(headers, "-DMPI_ABI") : List.of(headers);
  }

  private static Path build(ProcessBuilder compiler) {
    Path folder = newFolder();
    Path output = folder.resolve("program");
    compiler.command().addAll(List.of("-o", output.toString()));
    Outcome.of(compiler.directory(folder.toFile())).assertSuccess();
    return output;
  }

  private static Path newFolder() {
    try {
      Path parent = MpiUnderTest.projectRoot().resolve("integration-tests/target/native");
      return Files.createTempDirectory(Files.createDirectories(parent), "build");
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
