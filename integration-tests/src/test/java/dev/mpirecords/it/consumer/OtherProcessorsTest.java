package dev.mpirecords.it.consumer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.Outcome;
import java.io.IOException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
final class OtherProcessorsTest extends ConsumerTest {
  private static final String MAIN =
      """
      import dev.mpirecords.annotation.MpiSerializable;
      import dev.mpirecords.type.MpiType;
      import java.util.List;
      import lombok.*;
      import lombok.experimental.FieldNameConstants;

      public class Main {
        @MpiSerializable @Value @FieldNameConstants(asEnum = true)
        static class Price { long cents; String currency; }

        @MpiSerializable @Data
        static class Counter { private int count; private double total; }

        @MpiSerializable @AllArgsConstructor @ToString
        static class Basket { private final List<Price> prices; private final Counter counter; }

        // Lombok writes Price.Fields.
        @MpiSerializable
        record Query(Price.Fields sortBy, Basket basket) {}

        public static void main(String[] arguments) {
          Counter counter = new Counter();
          counter.setCount(3);
          counter.setTotal(1.5);
          Basket basket = new Basket(List.of(new Price(250, "EUR")), counter);
          MpiType<Query> type = MpiType.of(Query.class);
          IO.println(type.decode(type.encode(new Query(Price.Fields.currency, basket))));
        }
      }
      """;

  private static final String SHOP =
      """
      import dev.mpirecords.annotation.MpiSerializable;
      import dev.mpirecords.annotation.Nullable;
      import dev.mpirecords.type.MpiType;
      import java.math.BigDecimal;
      import java.time.*;
      import java.util.*;
      import lombok.*;

      public class Shop {
        @MpiSerializable @Value
        static class Money { BigDecimal amount; Currency currency; }

        @MpiSerializable(shared = true) @Getter @Builder
        @AllArgsConstructor @NoArgsConstructor(access = AccessLevel.PRIVATE)
        static class Order {
          private LocalDate placed;
          private ZonedDateTime due;
          private @Nullable Instant shipped;
          private final List<Line> lines = new ArrayList<>();
        }

        @MpiSerializable @Value
        static class Line { Order order; String article; Money price; }

        public static void main(String[] arguments) {
          LocalDate day = LocalDate.of(2030, 5, 17);
          Order sent = Order.builder().placed(day).due(day.atStartOfDay(ZoneId.of("Europe/Oslo"))).build();
          for (String price : List.of("2.50", "10")) {
            sent.getLines().add(new Line(sent, "nail", new Money(new BigDecimal(price), Currency.getInstance("EUR"))));
          }
          MpiType<Order> type = MpiType.of(Order.class);
          Order order = type.decode(type.encode(sent));
          IO.println(order.getPlaced() + " " + order.getDue() + " " + order.getShipped());
          order.getLines().forEach(line -> IO.println(line.getPrice() + " " + (line.getOrder() == order)));
        }
      }
      """;

  /** Writes Late in the first round and Later, which Late needs, in the second. */
  private static final String LATE_PROCESSOR =
      """
      import java.io.*;
      import java.util.*;
      import javax.annotation.processing.*;
      import javax.lang.model.SourceVersion;
      import javax.lang.model.element.TypeElement;

      @SupportedAnnotationTypes("*")
      @SupportedSourceVersion(SourceVersion.RELEASE_25)
      public class Generator extends AbstractProcessor {
        private final Deque<String> records =
            new ArrayDeque<>(List.of("Late(byte b, Later later)", "Later(double d)"));

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
          if (!records.isEmpty()) {
            String header = records.pop();
            String name = header.substring(0, header.indexOf('('));
            try (Writer file = processingEnv.getFiler().createSourceFile(name).openWriter()) {
              file.write("@dev.mpirecords.annotation.MpiSerializable record " + header + " {}");
            } catch (IOException failure) {
              throw new UncheckedIOException(failure);
            }
          }
          return false;
        }
      }
      """;

  private static final String EARLY =
      """
      @dev.mpirecords.annotation.MpiSerializable
      record Early(int id, Late late) {
        static void main() {
          Early early = new Early(1, new Late((byte) 2, new Later(3)));
          IO.println(EarlyMpi.TYPE.decode(EarlyMpi.TYPE.encode(early)));
          IO.println(EarlyMpi.TYPE.descriptor().extent());
        }
      }
      """;

  @ParameterizedTest
  @ValueSource(strings = {"lombok.jar:$ours", "$ours:lombok.jar"})
  void lombokWorksBeforeUsAndAfterUs(String processorPath) throws IOException {
    project.withJars().withTool("org.projectlombok:lombok:1.18.48").write("Main.java", MAIN);

    assertThat(compileAndRun("Main", processorPath).lines())
        .endsWith(
            "Query[sortBy=currency, basket=Main.Basket(prices=[Main.Price(cents=250, currency=EUR)],"
                + " counter=Main.Counter(count=3, total=1.5))]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"lombok.jar:$ours", "$ours:lombok.jar"})
  void anOrderBuiltWithLombokKeepsLinesThatPointBackAtIt(String processorPath) throws IOException {
    project.withJars().withTool("org.projectlombok:lombok:1.18.48").write("Shop.java", SHOP);

    assertThat(compileAndRun("Shop", processorPath).lines())
        .endsWith(
            "2030-05-17 2030-05-17T00:00+02:00[Europe/Oslo] null",
            "Shop.Money(amount=2.50, currency=EUR) true",
            "Shop.Money(amount=10, currency=EUR) true");
  }

  @ParameterizedTest
  @ValueSource(strings = {"generator:$ours", "$ours:generator"})
  void aTypeFromALaterRoundIsAwaited(String processorPath) throws IOException {
    project
        .withJars()
        .write("Early.java", EARLY)
        .write("generator/Generator.java", LATE_PROCESSOR)
        .write("generator/META-INF/services/javax.annotation.processing.Processor", "Generator")
        .run("javac generator/Generator.java");

    assertThat(compileAndRun("Early", processorPath).lines())
        .containsExactly("Early[id=1, late=Late[b=2, later=Later[d=3.0]]]", "24");
  }

  private Outcome compileAndRun(String main, String processorPath) {
    return project.run(
        """
        ours=$(echo lib/* | tr ' ' :)
        javac -cp "%2$s" --processor-path "%2$s" -d classes %1$s.java
        java -cp 'classes:lib/*' %1$s
        """
            .formatted(main, processorPath));
  }
}
