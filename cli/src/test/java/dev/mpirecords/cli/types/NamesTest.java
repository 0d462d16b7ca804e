package dev.mpirecords.cli.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.cli.types.Element.Constant;
import dev.mpirecords.cli.types.Element.EnumType;
import dev.mpirecords.cli.types.Element.Named;
import dev.mpirecords.cli.types.Element.Scalar;
import dev.mpirecords.cli.types.Element.StructType;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.internal.layout.Member;
import dev.mpirecords.internal.layout.Primitive;
import dev.mpirecords.internal.layout.Struct;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
  private static final String INCLUDES =
      Stream.of(
              "assert",
              "complex",
              "ctype",
              "errno",
              "float",
              "inttypes",
              "iso646",
              "limits",
              "math",
              "signal",
              "stdalign",
              "stdbool",
              "stddef",
              "stdio",
              "stdlib",
              "string",
              "time")
          .map(header -> "#include <" + header + ".h>\n")
          .collect(Collectors.joining());

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "g++"})
  @Tag("c")
  void everyMacroOfTheUsualHeadersCanNameAField(String compiler) throws Exception {
    List<String> macros =
        run(INCLUDES, compiler, "-dM", "-E")
            .lines()
            .map(line -> line.split(" ", -1)[1])
            .filter(name -> !name.contains("("))
            .toList();
    assertThat(macros).contains("errno", "unix", "EOF");

    run(INCLUDES + CHeader.of(List.of(struct("a", "Macros", macros))), compiler, "-fsyntax-only");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gcc", "g++"})
  @Tag("c")
  void typesMayBeNamedLikeTheCLibraryOrLikeEachOthersFunctions(String compiler) throws Exception {
    List<Named> types = new ArrayList<>();
    for (String name :
        List.of(
            "FILE", "time", "std", "I", "_Bool", "Größe", "A$B", "A_B", "A_B_create_datatype")) {
      types.add(struct("a", name, List.of("x", name)));
    }
    types.add(
        new EnumType(
            new TypeName("SEEK", "SEEK", "a.SEEK"),
            Primitive.INT32,
            List.of(new Constant("SET", BigInteger.ONE))));

    run(INCLUDES + CHeader.of(types), compiler, "-fsyntax-only");
  }

  @Test
  void typesWithOneSimpleNameGetTheirPackages() {
    List<Named> types =
        List.of(struct("com.a", "Point", List.of("x")), struct("com.b", "POINT", List.of("y")));

    assertThat(CHeader.of(types)).contains("} com_a_Point;", "} com_b_POINT;");
  }

  @Test
  void longFortranNamesAreCutToDistinctOnesOnLinesThatFit() {
    String stem = "N".repeat(70);
    StructType first = struct("a", stem + "1", List.of("x"));
    StructType second = struct("a", stem + "2", List.of("x"));

    String module = FortranModule.of(List.of(first, second), first, null);

    assertThat(module)
        .contains(":: " + "N".repeat(63) + "\n", ":: " + "N".repeat(62) + "_\n")
        .contains(":: " + "N".repeat(47) + "_create_datatype\n")
        .contains(":: " + "N".repeat(46) + "__create_datatype\n");
    assertThat(module.lines()).allMatch(line -> line.length() <= 132);
  }

  @Test
  void aTypeGivesWayToTheFortranModuleThatWasAskedFor() {
    StructType point = struct("a", "Point", List.of("x"));

    assertThat(FortranModule.of(List.of(point), point, "point"))
        .contains("module point\n", "public :: Point_\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"my types", "1st", "_x", "mpi_f08", "", "a\nend"})
  void aBadModuleNameIsRefused(String name) {
    StructType point = struct("a", "Point", List.of("x"));

    assertThatThrownBy(() -> FortranModule.of(List.of(point), point, name))
        .isInstanceOf(MpiUsageException.class)
        .hasMessageContaining("--module");
  }

  private static StructType struct(String home, String name, List<String> fieldNames) {
    List<Member> members = fieldNames.stream().map(f -> new Member(f, Primitive.INT32)).toList();
    List<Field> fields =
        IntStream.range(0, members.size())
            .mapToObj(i -> new Field(members.get(i), 4L * i, new Scalar(Primitive.INT32)))
            .toList();
    return new StructType(
        new TypeName(name, name, home + "." + name), new Struct(name, members, false), fields);
  }

  private String run(String source, String... command) throws IOException, InterruptedException {
    ProcessBuilder compiler = new ProcessBuilder(command).redirectErrorStream(true);
    compiler.command().add(Files.writeString(folder.resolve("names.c"), source).toString());
    Process process = compiler.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
