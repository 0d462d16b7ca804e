package dev.mpirecords.it.hang;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Runs static methods that take the world as whole jobs. They mostly wait, so several run at once.
 */
final class Programs {
  static final String STRICT = "-Dmpirecords.checked=strict";

  private static final ExecutorService JOBS =
      Executors.newFixedThreadPool(3, Thread.ofPlatform().daemon().factory());

  private final Class<?> owner;
  private final List<DynamicTest> tests = new ArrayList<>();

  Programs(Class<?> owner) {
    this.owner = owner;
  }

  /** Takes the class and the method. */
  static void main(String[] args) {
    Mpi.run(
        world -> {
          try {
            Class.forName(args[0])
                .getDeclaredMethod(args[1], Communicator.class)
                .invoke(null, world);
          } catch (InvocationTargetException failure) {
            throw (Exception) failure.getCause();
          }
        });
  }

  Program program(String method, String... jvmArgs) {
    return Program.java(List.of(jvmArgs), Programs.class, owner.getName(), method);
  }

  Outcome run(int ranks, String method, String... jvmArgs) {
    return Job.of(ranks, program(method, jvmArgs)).run();
  }

  /** Starts a job, and adds a test that judges it. */
  Programs add(int ranks, String method, List<String> jvmArgs, Consumer<Outcome> judge) {
    CompletableFuture<Outcome> job =
        CompletableFuture.supplyAsync(
            () -> run(ranks, method, jvmArgs.toArray(String[]::new)), JOBS);
    tests.add(DynamicTest.dynamicTest(method + " " + jvmArgs, () -> judge.accept(job.join())));
    return this;
  }

  Stream<DynamicTest> tests() {
    return tests.stream();
  }

  /**
   * Replaces each word in braces with the place of the line that ends in that word as a comment.
   */
  String[] withLines(String... texts) {
    return Stream.of(texts)
        .map(text -> Pattern.compile("\\{(\\w+)}").matcher(text).replaceAll(m -> line(m.group(1))))
        .toArray(String[]::new);
  }

  private String line(String mark) {
    String file = owner.getName().replace('.', '/') + ".java";
    try {
      List<String> source =
          Files.readAllLines(
              MpiUnderTest.projectRoot().resolve("integration-tests/src/test/java").resolve(file));
      int[] marked =
          IntStream.range(0, source.size())
              .filter(i -> source.get(i).endsWith("// " + mark))
              .toArray();
      assertThat(marked).as(mark).hasSize(1);
      return owner.getSimpleName() + ".java:" + (marked[0] + 1);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
