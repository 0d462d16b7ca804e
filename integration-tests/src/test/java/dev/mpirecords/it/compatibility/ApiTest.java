package dev.mpirecords.it.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("once")
@Tag("debian")
class ApiTest {
  /** The product's shapes in small. */
  private static final String SMALL =
      """
      package small;
      import java.util.List;
      public class Small {
        abstract static class Far { public <T> List<T> gather(T value) { return null; } }
        abstract static class Near extends Far { public final void send(int tag) {} }
        public static final class World extends Near implements AutoCloseable {
          public static final int ANY = -1;
          public void close() {}
        }
        public sealed interface Request permits Pending { void await(); }
        abstract static non-sealed class Pending implements Request {}
        public interface Body { void run(); }
        public @interface Mark { boolean packed() default false; }
        public abstract static class Code { protected void put() {} }
      }
      """;

  @TempDir Path folder;

  @Test
  void todaysApiHasAllOfTheReleases() throws IOException {
    assertThat(Breaks.between(Version.release().api(), Version.today().api(), folder))
        // It rises whenever generated code gains a feature, and the runtime accepts lower ones.
        .filteredOn(change -> !change.endsWith(".StructCode.VERSION: CONSTANT_CHANGED"))
        .isEmpty();
  }

  @Test
  void theComparisonCoversEveryModuleAndInheritedVerbsButNothingInternal() throws IOException {
    assertThat(Breaks.between(Version.release().api(), new Api(List.of(), Set.of()), folder))
        .contains(
            "dev.mpirecords.annotation.MpiSerializable.extent: METHOD_REMOVED",
            "dev.mpirecords.Communicator.sendSynchronous: METHOD_REMOVED",
            "dev.mpirecords.CartesianGrid.neighborAllGather: METHOD_REMOVED",
            "dev.mpirecords.type.spi.StructCode.fixedType: METHOD_REMOVED",
            "dev.mpirecords.junit.MpiTest: CLASS_REMOVED")
        .noneMatch(change -> change.matches(".*(Verbs|\\.internal\\.|\\.launch\\.).*"));
  }

  private Api compile(String name, String source) throws IOException {
    Path sources = Files.createDirectory(folder.resolve(name));
    Files.writeString(sources.resolve("Small.java"), source);
    return new Api(List.of(Javac.compile(sources, sources)), Set.of("small"));
  }

  private List<String> breaksAfter(Map<String, String> edits) throws IOException {
    String source = SMALL;
    for (Map.Entry<String, String> edit : edits.entrySet()) {
      assertThat(source).contains(edit.getKey());
      source = source.replace(edit.getKey(), edit.getValue());
    }
    return Breaks.between(compile("before", SMALL), compile("after", source), folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          gather(T value)           | collect(T value)         | World.gather: METHOD_REMOVED
          List<T> gather            | List<String> gather      | World.gather: METHOD_RETURN_TYPE_GENERICS_CHANGED
          send(int tag)             | send(long tag)           | World.send: METHOD_REMOVED
          send(int tag)             | send(int tag) throws Exception | World.send: METHOD_NOW_THROWS_CHECKED_EXCEPTION
          implements AutoCloseable  | ''                       | INTERFACE_REMOVED
          ANY = -1                  | ANY = -2                 | World.ANY: CONSTANT_CHANGED
          public static final class | static final class       | World: CLASS_REMOVED
          void run();               | void run(); void stop(); | Body.stop: METHOD_ADDED_TO_INTERFACE
          default false             | ''                       | Mark.packed: METHOD_NOW_ABSTRACT
          protected void put        | void put                 | Code.put: METHOD_REMOVED
          """)
  void aBreakIsFound(String from, String to, String expected) throws IOException {
    assertThat(breaksAfter(Map.of(from, to))).anyMatch(change -> change.endsWith(expected));
  }

  @Test
  void verbsMayMoveFromHiddenSuperclassesToPublicInterfaces() throws IOException {
    assertThat(
            breaksAfter(
                Map.of(
                    "abstract static class Far { public", "public interface Far { default",
                    "abstract static class Near extends Far { public final",
                        "public interface Near extends Far { default",
                    "extends Near implements", "implements Near,")))
        .isEmpty();
  }

  @Test
  void whatNoUserMustSupplyMayBeAdded() throws IOException {
    assertThat(
            breaksAfter(
                Map.of(
                    "void await();", "void await(); void cancel();",
                    "default false;", "default false; boolean shared() default false;",
                    "void run();", "void run(); default void stop() {}")))
        .isEmpty();
  }
}
