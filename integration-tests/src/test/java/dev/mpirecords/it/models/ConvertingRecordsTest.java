package dev.mpirecords.it.models;

import static dev.mpirecords.it.models.Trips.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A record's fields cannot be set back after its constructor, as those of a class are. */
@Tag("once")
class ConvertingRecordsTest {
  @MpiSerializable
  record Bearing(int id, double angle) {
    Bearing {
      angle = Math.toRadians(angle);
    }
  }

  @MpiSerializable
  record Vector(double x, double y) {}

  @MpiSerializable
  record Route(String name, List<Vector> stops, Map<String, Long> cents) {
    Route {
      name = name.isEmpty() ? name : "<" + name + ">";
      stops = stops.stream().map(stop -> new Vector(2 * stop.x(), stop.y())).toList();
      cents = new HashMap<>(cents);
      cents.replaceAll((_, euros) -> 100 * euros);
    }
  }

  @Test
  void aConversionIsAnErrorThatNamesItsComponent() {
    assertRefused(new Bearing(1, 180), "Bearing.angle");
    assertRefused(new Route("a", List.of(), Map.of()), "Route.name");
    assertRefused(new Route("", List.of(new Vector(1, 1)), Map.of()), "Route.stops");
    assertRefused(new Route("", List.of(), Map.of("toll", 3L)), "Route.cents");
    try (MpiBuffer<Bearing> buffer = MpiType.of(Bearing.class).allocate(1)) {
      buffer.set(0, new Bearing(1, 180));
      assertThatThrownBy(() -> buffer.get(0)).hasMessageContaining("angle would arrive changed");
    }
  }

  private static void assertRefused(Object value, String path) {
    assertThatThrownBy(() -> copy(value))
        .isInstanceOf(MpiValueException.class)
        .hasMessageStartingWith(path + " would arrive changed")
        .hasMessageContaining("static factory");
  }

  @MpiSerializable
  record Level(int value) {
    Level {
      value = Math.max(value, 1);
    }
  }

  @Test
  void aConstructorStillClampsWhatNoRecordWrote() {
    try (MpiBuffer<Level> zeros = MpiType.of(Level.class).allocate(1)) {
      assertThat(zeros.get(0).value()).isOne();
    }
  }

  @MpiSerializable
  static final class Token {
    final int id;

    Token(int id) {
      this.id = id;
    }
  }

  @MpiSerializable
  @SuppressWarnings("ArrayRecordComponent")
  record Ray(Vector direction, float[] weights, Set<Token> tokens, double missing) {
    Ray {
      double length = Math.sqrt(direction.x() * direction.x() + direction.y() * direction.y());
      direction = new Vector(direction.x() / length, direction.y() / length);
      float sum = weights[0] + weights[1];
      weights = new float[] {weights[0] / sum, weights[1] / sum};
      tokens = tokens.stream().map(token -> new Token(token.id)).collect(Collectors.toSet());
    }
  }

  @Test
  void copyingAndNormalizingAreNoConversions() {
    Random random = new Random(1);
    for (int i = 0; i < 1000; i++) {
      Ray sent =
          new Ray(
              new Vector(random.nextDouble(), random.nextDouble()),
              new float[] {random.nextFloat(), random.nextFloat()},
              Set.of(new Token(1), new Token(2)),
              Double.NaN);
      Ray ray = copy(sent);
      assertThat(ray.direction().x()).isCloseTo(sent.direction().x(), within(1e-15));
      assertThat(ray.weights()).containsExactly(sent.weights(), within(1e-6f));
      assertThat(ray.tokens()).extracting(token -> token.id).containsExactlyInAnyOrder(1, 2);
    }
  }
}
