package dev.mpirecords.it.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A folder in which a user of the installed product works. */
record Project(Installation installation, Path folder) {
  static final String EXAMPLE = "src/main/java/dev/mpirecords/samples/hello/";

  private static final Pattern TYPE_NAME =
      Pattern.compile("(?m)^(?:\\w+ )*(?:record|class) (\\w+)");

  Project write(String file, String text) throws IOException {
    Path path = folder.resolve(file);
    Files.createDirectories(path.getParent());
    Files.writeString(path, text);
    return this;
  }

  Project edit(String file, String before, String after) throws IOException {
    String text = Files.readString(folder.resolve(file));
    assertThat(text).contains(before);
    return write(file, text.replace(before, after));
  }

  /** Replaces the first match of a regular expression with plain text. */
  Project replace(String file, String pattern, String after) throws IOException {
    String text = Files.readString(folder.resolve(file));
    assertThat(text).containsPattern(pattern);
    return write(file, text.replaceFirst(pattern, Matcher.quoteReplacement(after)));
  }

  /** Copies the Java files out of Getting started. */
  Project withExample() throws IOException {
    for (String source : installation.gettingStarted().blocks("Example", "java")) {
      MatchResult name = TYPE_NAME.matcher(source).results().findFirst().orElseThrow();
      write(EXAMPLE + name.group(1) + ".java", source);
    }
    return this;
  }

  /** Collects our jars in {@code lib}, as the manual says. */
  Project withJars() {
    run(installation.gettingStarted().block("javac", "sh"));
    return this;
  }

  /** Saves a jar from Maven Central under the name of its artifact. */
  Project withTool(String coordinates) {
    run(
        "mvn org.apache.maven.plugins:maven-dependency-plugin:3.9.0:copy -DoutputDirectory=."
            + " -Dmdep.stripVersion -Dartifact="
            + coordinates);
    return this;
  }

  Outcome attempt(String script) {
    return installation.run(folder, script);
  }

  Outcome run(String script) {
    return attempt(script).assertSuccess();
  }

  /** Runs lines that must end with the example's output, with no warning from the JVM before it. */
  void assertRunsExample(String script) {
    Outcome outcome = run(script);
    assertThat(outcome.output()).endsWith(installation.gettingStarted().block("Example", "text"));
    assertThat(outcome.output()).doesNotContain("restricted method");
  }
}
