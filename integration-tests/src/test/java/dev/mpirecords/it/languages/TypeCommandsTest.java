package dev.mpirecords.it.languages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.it.languages.Awkward.Nothing;
import dev.mpirecords.it.languages.Awkward.Packed;
import dev.mpirecords.it.languages.Awkward.Tail;
import dev.mpirecords.it.support.Cli;
import dev.mpirecords.it.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code layout} and {@code export} as a user meets them. */
@Tag("once")
class TypeCommandsTest {
  private static final String SOURCE =
      """
      package com.acme;
      import dev.mpirecords.annotation.*;
      class Outer {
        @MpiSerializable record Inner(byte flag, Tail tail, short count, @Length(3) int[] ids, Kind kind, byte end) {}
        @MpiSerializable record Tail(double value, byte mark) {}
        enum Kind { A, B }
      }
      """;

  @TempDir private static Path folder;
  private static String jars;

  @MpiSerializable
  record Order(int id, Owner owner) {}

  @MpiSerializable
  record Owner(long id, String name) {}

  @MpiSerializable(packed = true)
  record ShortEnd(long value, byte mark) {}

  @BeforeAll
  static void buildAJarInAFolderWithSpaces() throws IOException {
    String classes = compile("my classes", "-proc:full");
    Path jar = Files.createDirectory(folder.resolve("my libs")).resolve("my app.jar");
    tool("jar", "cf", jar.toString(), "-C", classes, ".");
    jars = jar.resolveSibling("*").toString();
  }

  @Test
  void layoutDrawsNestedTypesAndSuggestsATighterOrder() {
    assertThat(Cli.run("layout", "-cp", jars, "com.acme.Outer.Inner").assertSuccess().output())
        .isEqualTo(
            """
            com.acme.Outer.Inner: 48 bytes, 29 of data and 19 of padding, aligned to 8

              offset   bytes                              field
                   0       1  |#                       |  flag: int8
                   1       7  |....                    |  (padding)
                   8      16  |    ########            |  tail: Tail, with 7 bytes of padding inside
                  24       2  |            #           |  count: int16
                  26       2  |             .          |  (padding)
                  28      12  |              ######    |  ids: int32[3]
                  40       4  |                    ##  |  kind: Kind as int32
                  44       1  |                      # |  end: int8
                  45       3  |                      ..|  (padding)

              This order takes 40 bytes, 8 fewer: tail, ids, kind, count, flag, end

            com.acme.Outer.Tail: 16 bytes, 9 of data and 7 of padding, aligned to 8

              offset   bytes                      field
                   0       8  |########        |  value: double
                   8       1  |        #       |  mark: int8
                   9       7  |         .......|  (padding)
            """);
  }

  @Test
  void exportWritesTheSameToStandardOutputAndToANewFolder() {
    Path file = folder.resolve("new folder/my types.h");
    Cli.run("export", "--language", "C", "-cp", jars, "-o", file.toString(), "com.acme.Outer$Inner")
        .assertSuccess();

    Outcome printed = Cli.run("export", "--language=c", "-cp", jars, "com.acme.Outer.Inner");

    assertThat(printed.assertSuccess().output()).contains("typedef struct Inner {");
    assertThat(file).hasContent(printed.output());
  }

  @Test
  void anUnknownClassIsReportedWithTheMissingEntriesOfTheClassPath() {
    assertRefused(
        Cli.run("layout", "-cp", jars + ":no such.jar", "com.acme.Particle"),
        "no class com.acme.Particle",
        "do not exist: no such.jar");
  }

  @Test
  void aClassThatWasNotProcessedIsReportedWithTheCause() throws IOException {
    assertRefused(
        Cli.run("layout", "-cp", compile("unprocessed", "-proc:none"), "com.acme.Outer.Tail"),
        "Outer_TailMpi is missing",
        "processor path");
  }

  @Test
  void aClassThatIsNotAnnotatedIsReported() {
    assertRefused(Cli.run("layout", "-cp", jars, "com.acme.Outer"), "@MpiSerializable");
  }

  @Test
  void aMissingDependencyIsNamed() throws IOException {
    String classes = compile("incomplete", "-proc:full");
    Files.delete(Path.of(classes, "com/acme/Outer$Kind.class"));

    assertRefused(Cli.run("layout", "-cp", classes, "com.acme.Outer.Inner"), "Outer$Kind");
  }

  @Test
  void aVariableSizeTypeIsRefusedByItsFieldAndTheOldFileStays() throws IOException {
    Path file = Files.writeString(folder.resolve("old.py"), "old");

    assertRefused(Cli.export("python", file, Tail.class, Order.class), "Order.owner.name");
    assertThat(file).hasContent("old");
  }

  @Test
  void fortranRefusesAPackedTypeThatItWouldPadAndWritesNothing() {
    Path file = folder.resolve("unmade/packed.f90");

    assertRefused(Cli.export("fortran", file, Packed.class), "Packed.value lies at offset 1");
    assertRefused(Cli.export("fortran", file, ShortEnd.class), "takes 9 bytes", "pad to 16");
    assertThat(file.getParent()).doesNotExist();
  }

  @Test
  void anEmptyRecordHasALayoutButNoExport() {
    assertThat(Cli.run("layout", Nothing.class.getName()).assertSuccess().output())
        .contains("Nothing: 0 bytes");
    assertRefused(Cli.export("c", folder.resolve("empty.h"), Nothing.class), "holds no data");
  }

  private static void assertRefused(Outcome outcome, String... phrases) {
    assertThat(outcome.output()).startsWith("mpi-records: ").contains(phrases).hasLineCount(1);
    assertThat(outcome.exitCode()).isEqualTo(1);
  }

  private static String compile(String name, String processing) throws IOException {
    String source = Files.writeString(folder.resolve("Outer.java"), SOURCE).toString();
    String classes = folder.resolve(name).toString();
    tool("javac", processing, "-cp", System.getProperty("java.class.path"), "-d", classes, source);
    return classes;
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
