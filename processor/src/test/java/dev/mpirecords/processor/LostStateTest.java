package dev.mpirecords.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LostStateTest {
  private static final String SOURCE =
      """
      import java.io.*;

      @SuppressWarnings("serial")
      class Kept {
        @MpiSerializable static class Stack implements Serializable {
          int size;
          transient int[] items;
          private void writeObject(ObjectOutputStream out) {}
        }
        @MpiSerializable static class Index implements Serializable {
          String[] words;
          transient Map<String, Integer> positions;
          private void readObject(ObjectInputStream in) {}
        }
        @MpiSerializable(fields = "name") static class Named extends HashMap<String, String> {
          String name;
        }

        @MpiSerializable static class Rebuilt implements Serializable {
          String[] words;
          transient Map<String, Integer> positions;
          private void readObject(ObjectInputStream in) {}
          @AfterReceive void rebuild() {}
        }
        @MpiSerializable static class Whole implements Serializable {
          int size;
          private void writeObject(ObjectOutputStream out) {}
        }
        @SuppressWarnings("MpiLostState") @MpiSerializable static class Cached implements Serializable {
          transient int hash;
          private void writeObject(ObjectOutputStream out) {}
        }
      }
      """;

  @Test
  void stateThatWouldNotArriveIsAWarningThatCanBeSuppressed(@TempDir Path folder) {
    Build build = new Build(folder).with("Kept", SOURCE);
    List<String> messages =
        build.messages().stream().filter(text -> !text.contains("-Werror")).toList();
    assertThat(messages)
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("warning: [MpiLostState]", "@SuppressWarnings(\"MpiLostState\")"))
        .satisfiesExactly(
            text ->
                assertThat(text)
                    .contains("Kept.Stack has writeObject", "[items]", "Remove transient"),
            text ->
                assertThat(text)
                    .contains("Kept.Index has readObject", "[positions]", "@AfterReceive"),
            text -> assertThat(text).contains("Kept.Named extends java.util.HashMap", "@Via"));
    assertThat(build.classes().resolve("Kept_StackMpi.java")).exists();
  }
}
