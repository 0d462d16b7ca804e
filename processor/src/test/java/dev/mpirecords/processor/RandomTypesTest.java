package dev.mpirecords.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.error.MpiMismatchException;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.internal.codec.FlatLoops;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.StructDescriptor;
import dev.mpirecords.type.spi.ElementCursor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class RandomTypesTest {
  private static final int TYPES = 120;

  @TempDir static Path folder;

  private static final RandomTypes DEFINITIONS =
      new RandomTypes(new Random(Long.getLong("seed", 20)));
  private static final List<Function<Random, Object>> MAKERS = new ArrayList<>();

  @BeforeAll
  @SuppressWarnings("unchecked")
  static void compile() throws Exception {
    StringJoiner makers = new StringJoiner(", ");
    for (int i = 0; i < TYPES; i++) {
      DEFINITIONS.add("T" + i, i % 2 == 0);
      makers.add("All::makeT" + i);
    }
    assertThat(DEFINITIONS.hasEveryJdkType()).isTrue();
    Path classes =
        new Build(folder)
            .withFile(
                "All.java",
                Build.IMPORTS
                    + "import java.math.*; import java.net.URI; import java.nio.file.Path; import java.util.concurrent.*;"
                    + " import java.time.*; import java.util.function.*; import dev.mpirecords.processor.RandomValues;"
                    + " import static dev.mpirecords.processor.RandomValues.*;\n"
                    + "@SuppressWarnings(\"cast\") public class All { private All() {}\n"
                    + DEFINITIONS.java
                    + "public static final List<Function<Random, Object>> MAKERS = List.of("
                    + makers
                    + "); }")
            .compile();
    var loader =
        new URLClassLoader(new URL[] {classes.toUri().toURL()}, Build.class.getClassLoader());
    MAKERS.addAll(
        (List<Function<Random, Object>>) loader.loadClass("All").getField("MAKERS").get(null));
  }

  @SuppressWarnings("unchecked")
  private static MpiType<Object> typeOf(Function<Random, Object> maker) {
    return (MpiType<Object>) MpiType.of(maker.apply(new Random(0)).getClass());
  }

  @Test
  @Tag("c")
  void layoutsEqualThoseOfTheCCompiler() throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("twins.c"),
            "#include <stddef.h>\n#include <stdint.h>\n#include <stdio.h>\n"
                + DEFINITIONS.cTypes
                + "int main(void) {\n"
                + DEFINITIONS.cPrints
                + "}\n");
    String program = folder.resolve("twins").toString();
    Build.output("gcc", source.toString(), "-o", program);
    List<String> ours = new ArrayList<>();
    for (int i = 0; i < TYPES; i++) {
      MpiType<Object> type = typeOf(MAKERS.get(i));
      if (type.isFixedSize()) {
        StructDescriptor layout = type.descriptor();
        StringBuilder line =
            new StringBuilder("T" + i + " " + layout.extent() + " " + layout.alignment());
        Arrays.stream(layout.displacements()).forEach(offset -> line.append(' ').append(offset));
        ours.add(line.toString());
      }
    }
    assertThat(ours)
        .hasSizeGreaterThanOrEqualTo(TYPES / 2)
        .isEqualTo(Build.output(program).lines().toList());
  }

  @Test
  void valuesComeBackBitForBit() {
    Random random = new Random(1);
    for (Function<Random, Object> maker : MAKERS) {
      MpiType<Object> type = typeOf(maker);
      List<Object> values = RandomValues.list(20, () -> maker.apply(random));
      Object expected = RandomValues.bitsOf(values);
      assertThat(RandomValues.bitsOf(values.stream().map(type::encode).map(type::decode).toList()))
          .as("%s", type)
          .isEqualTo(expected);
      assertThat(RandomValues.bitsOf(type.list().decode(type.list().encode(values))))
          .as("%s", type)
          .isEqualTo(expected);
      if (type.isFixedSize()) {
        try (MpiBuffer<Object> buffer = type.allocate(values.size())) {
          // Backwards, so that an element that wrote past its end would spoil the next.
          for (int i = values.size() - 1; i >= 0; i--) {
            buffer.set(i, values.get(i));
          }
          assertThat(
                  RandomValues.bitsOf(
                      IntStream.range(0, values.size()).mapToObj(buffer::get).toList()))
              .as("%s", type)
              .isEqualTo(expected);
        }
      }
    }
  }

  @Test
  void flatLoopsWriteAndReadWhatGeneratedCodeDoes() throws Exception {
    Random random = new Random(4);
    int flat = 0;
    for (Function<Random, Object> maker : MAKERS) {
      MpiType<Object> type = typeOf(maker);
      if (!FlatLoops.suit(type)) {
        continue;
      }
      flat++;
      List<Object> values = RandomValues.list(3, () -> maker.apply(random));
      Object expected = RandomValues.bitsOf(values);
      MpiType<List<Object>> lists = FlatLoops.listOf(type);
      byte[] bytes = type.list().encode(values);
      assertThat(lists.encode(values)).as("%s", type).isEqualTo(bytes);
      assertThat(RandomValues.bitsOf(lists.decode(bytes))).as("%s", type).isEqualTo(expected);
      try (MpiBuffer<Object> buffer = type.allocate(values.size())) {
        Object[] copy = new Object[values.size()];
        FlatLoops.copy(type, values.toArray(), buffer.segment(), copy);
        assertThat(RandomValues.bitsOf(List.of(copy))).as("%s", type).isEqualTo(expected);
        assertThat(RandomValues.bitsOf(List.of(buffer.get(0), buffer.get(1), buffer.get(2))))
            .as("%s", type)
            .isEqualTo(expected);
      }
    }
    assertThat(flat).isGreaterThan(TYPES / 10);
  }

  @Test
  void aCursorStoresEveryFieldThatItLoaded() throws Exception {
    Random random = new Random(3);
    for (Function<Random, Object> maker : MAKERS) {
      MpiType<Object> type = typeOf(maker);
      if (!type.isFixedSize()) {
        continue;
      }
      Object value = maker.apply(random);
      Class<?> generated =
          value
              .getClass()
              .getClassLoader()
              .loadClass("All_" + value.getClass().getSimpleName() + "Mpi");
      Method factory = generated.getMethod("cursor", MpiBuffer.class);
      factory.setAccessible(true);
      try (MpiBuffer<Object> buffer = type.allocate(2)) {
        buffer.set(1, value);
        ElementCursor cursor = (ElementCursor) factory.invoke(null, buffer);
        cursor.load(1);
        cursor.store(0);
        assertThat(RandomValues.bitsOf(buffer.get(0)))
            .as("%s", type)
            .isEqualTo(RandomValues.bitsOf(value));
      }
    }
  }

  @Test
  @Timeout(60)
  void damagedEncodingsGiveAValidValueOrOurException() {
    Random random = new Random(2);
    int refused = 0;
    for (Function<Random, Object> maker : MAKERS) {
      MpiType<Object> type = typeOf(maker);
      for (int trial = 0; trial < 100; trial++) {
        byte[] bytes = type.encode(maker.apply(random));
        byte[] cut = Arrays.copyOf(bytes, random.nextInt(bytes.length));
        assertThatThrownBy(() -> type.decode(cut))
            .isInstanceOfAny(MpiValueException.class, MpiMismatchException.class);
        bytes[random.nextInt(12, bytes.length)] =
            (byte) (random.nextBoolean() ? 0x7f : random.nextInt());
        Object value;
        try {
          value = type.decode(bytes);
        } catch (MpiValueException _) {
          refused++;
          continue;
        }
        assertThat(RandomValues.bitsOf(type.decode(type.encode(value))))
            .isEqualTo(RandomValues.bitsOf(value));
      }
    }
    assertThat(refused).isPositive();
  }
}
