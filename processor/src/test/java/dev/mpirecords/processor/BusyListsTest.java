package dev.mpirecords.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A list type that has moved many elements gets new loops, which must do what the old did. */
class BusyListsTest {
  private static final String SOURCE =
      """
      import dev.mpirecords.internal.codec.FlatLoops;

      public class Cases {
        private Cases() {}

        static String failureOf(Runnable call) {
          try {
            call.run();
            return "no failure";
          } catch (dev.mpirecords.error.MpiValueException e) {
            return e.getMessage();
          }
        }

        enum Phase { SOLID, LIQUID }
        @MpiSerializable record Inner(boolean on, byte level) {
          Inner { if (level < 0) throw new IllegalArgumentException("negative"); }
        }
        @MpiSerializable record Outer(short id, Inner inner, Phase phase, @Length(2) int... pair) {
          @Override public Phase phase() {
            if (id == 13) throw new IllegalStateException("unlucky");
            return phase;
          }
        }
        static class Failures {
          static List<String> failures(MpiType<List<Outer>> type) {
            Inner inner = new Inner(true, (byte) 1);
            Outer good = new Outer((short) 1, inner, Phase.SOLID, 1, 2);
            List<String> found = new ArrayList<>();
            for (Outer bad : Arrays.asList(
                null,
                new Outer((short) 1, null, Phase.SOLID, 1, 2),
                new Outer((short) 13, inner, Phase.SOLID, 1, 2),
                new Outer((short) 1, inner, Phase.SOLID, 1))) {
              found.add(failureOf(() -> type.encode(Arrays.asList(good, bad))));
            }
            for (int place : new int[] {18, 19, 20}) {
              byte[] bytes = type.encode(List.of(good));
              bytes[place] = -2;
              found.add(failureOf(() -> type.decode(bytes)));
            }
            return found;
          }
          static Object run() {
            MpiType<List<Outer>> type = Cases_OuterMpi.TYPE.list();
            return List.of(failures(type), failures(FlatLoops.listOf(Cases_OuterMpi.TYPE)));
          }
        }

        @MpiSerializable record Tiny(byte value) {
          static String caller = "";
          Tiny { if (value == 1) caller = new Throwable().getStackTrace()[1].getClassName(); }
        }
        @MpiSerializable record Counted(byte value) {
          static long arrivals;
          @AfterReceive void count() { arrivals++; }
        }
        static <T> void move17Million(MpiType<T> type, T value) {
          byte[] bytes = type.list().encode(Collections.nCopies(100_000, value));
          for (int i = 0; i < 170; i++) type.list().decode(bytes);
        }
        static class Switching {
          static String caller() {
            MpiType<List<Tiny>> type = Cases_TinyMpi.TYPE.list();
            type.decode(type.encode(List.of(new Tiny((byte) 1))));
            return Tiny.caller;
          }
          static Object run() {
            String before = caller();
            move17Million(Cases_TinyMpi.TYPE, new Tiny((byte) 0));
            return List.of(before, caller());
          }
        }
        @MpiSerializable record Tree(String name, List<Tree> children) {}
        static class Nesting {
          static Tree chain(int depth, String last) {
            Tree tree = new Tree(last, List.of());
            for (int i = 1; i < depth; i++) tree = new Tree("", List.of(tree));
            return tree;
          }
          static List<String> results() {
            MpiType<Tree> type = Cases_TreeMpi.TYPE;
            return List.of(
                failureOf(() -> type.encode(chain(3, null))).split(" ")[0],
                type.decode(type.encode(chain(2, "leaf"))).toString(),
                failureOf(() -> type.decode(type.encode(chain(1024, "")))),
                failureOf(() -> type.encode(chain(1025, ""))).replaceAll("^\\\\S+ |\\\\. .*", ""));
          }
          static Object run() {
            List<String> before = results();
            Cases_TreeMpi.TYPE.encode(new Tree("", Collections.nCopies(5000, chain(1, ""))));
            return List.of(before, results());
          }
        }
        static class Callbacks {
          static Object run() {
            move17Million(Cases_CountedMpi.TYPE, new Counted((byte) 0));
            return Counted.arrivals;
          }
        }
      }
      """;

  @TempDir static Path folder;
  private static Path classes;

  @BeforeAll
  static void compile() {
    classes = new Build(folder).withFile("Cases.java", Build.IMPORTS + SOURCE).compile();
  }

  @Test
  void flatLoopsRefuseWhatGeneratedCodeDoesInTheSameWords() throws Exception {
    List<?> both = (List<?>) Build.run("Cases$Failures", classes);

    assertThat(both.get(1)).isEqualTo(both.get(0));
    assertThat(((List<?>) both.get(1)).stream().map(message -> ((String) message).split(" ", 2)[0]))
        .containsExactly(
            "List<Outer>[1]",
            "List<Outer>[1].inner",
            "List<Outer>[1].phase",
            "List<Outer>[1].pair",
            "List<Outer>[0].inner.on",
            "List<Outer>[0].inner",
            "List<Outer>[0].phase");
  }

  @Test
  void aBusyListMakesItsRecordsWithNoGeneratedCodeBetween() throws Exception {
    List<?> callers = (List<?>) Build.run("Cases$Switching", classes);

    assertThat(callers.get(0)).isEqualTo("Cases_TinyMpi");
    assertThat(callers.get(1)).asString().startsWith("dev.mpirecords.internal.codec.");
  }

  @Test
  void aBusyListOfVariableSizeRecordsKeepsItsErrorsAndItsLimitOfDepth() throws Exception {
    List<String> expected =
        List.of(
            "Tree.children[0].children[0].name",
            "Tree[name=, children=[Tree[name=leaf, children=[]]]]",
            "no failure",
            "is nested more than 1024 deep");

    assertThat(Build.run("Cases$Nesting", classes)).isEqualTo(List.of(expected, expected));
  }

  @Test
  void aBusyListStillCallsBack() throws Exception {
    assertThat(Build.run("Cases$Callbacks", classes)).isEqualTo(17_000_000L);
  }
}
