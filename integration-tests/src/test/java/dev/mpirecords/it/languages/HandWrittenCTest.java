package dev.mpirecords.it.languages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.NativeCompiler;
import dev.mpirecords.it.support.Program;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A Java rank with default settings, and a C rank that uses nothing of ours. One job serves all.
 */
@Tag("per-library")
@Tag("transport")
@Tag("c")
class HandWrittenCTest {
  private static final NavigableSet<Integer> COUNTS = counts();

  private static List<String> lines;

  /** Transports change protocol near these sizes, counted with or without a particle's padding. */
  private static NavigableSet<Integer> counts() {
    NavigableSet<Integer> counts = new TreeSet<>(List.of(1_000, 10_000, 100_000));
    IntStream.rangeClosed(1, 20).forEach(counts::add);
    for (int kibibytes : new int[] {2, 4, 8, 12, 16, 32, 64, 128, 256, 512, 1024}) {
      for (int particleBytes : new int[] {57, 64}) {
        int fitting = kibibytes * 1024 / particleBytes;
        IntStream.rangeClosed(fitting - 2, fitting + 2).forEach(counts::add);
      }
    }
    return counts;
  }

  @BeforeAll
  static void runTheJob() {
    Path peer = NativeCompiler.c(NativeCompiler.resource(HandWrittenCTest.class, "handwritten.c"));
    String[] counts = COUNTS.stream().map(String::valueOf).toArray(String[]::new);
    List<String> defaultWire = List.of("-Dmpirecords.wire=");
    lines =
        Job.of(1, Program.java(defaultWire, HandWrittenCRank.class, counts))
            .and(1, Program.executable(peer, counts))
            .run()
            .assertSuccess()
            .lines();
  }

  @Test
  void oneParticleCrossesBothWays() {
    assertThat(lines).contains("value: 1 right in C, 1 in Java");
  }

  @ParameterizedTest
  @ValueSource(strings = {"list", "array", "buffer"})
  void upTo100000ParticlesCrossBothWays(String form) {
    int total = COUNTS.stream().mapToInt(Integer::intValue).sum();

    assertThat(lines).contains(form + ": " + total + " right in C, " + total + " in Java");
  }

  @ParameterizedTest
  @ValueSource(strings = {"entry list", "entry buffer"})
  void aTransportFragmentMayEndInsideAnElement(String form) {
    assertThat(lines).contains(form + ": 20705 right in C, 20705 in Java");
  }

  @Test
  void aCStringCrossesBothWaysWithOrWithoutItsNul() {
    assertThat(lines).contains("text without NUL: true", "text with NUL: true");
  }

  @Test
  void aBooleanOfTwoIsRefusedWithItsFieldAndValue() {
    assertThat(lines)
        .anyMatch(line -> line.matches("bad boolean: refused: .*Switch\\.on .*\\b2\\b.*"));
  }

  @Test
  void anEnumValueOutOfRangeIsRefusedWithItsFieldAndValue() {
    assertThat(lines)
        .anyMatch(line -> line.matches("bad enum: refused: .*Switch\\.phase .*\\b77\\b.*"));
  }

  @Test
  void theMessageAfterABadOneArrives() {
    assertThat(lines).contains("after those: Switch[on=true, phase=GAS]");
  }
}
