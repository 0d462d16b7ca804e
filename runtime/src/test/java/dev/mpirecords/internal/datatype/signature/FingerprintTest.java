package dev.mpirecords.internal.datatype.signature;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FingerprintTest {
  private static final Signature INT = Signature.atom("int32", 4);
  private static final Signature DOUBLE = Signature.atom("float64", 8);

  /** A signature, and its primitives as letters. */
  private record Sample(Signature signature, String letters) {}

  private static Signature group(Signature... parts) {
    List<Signature.Field> fields = new ArrayList<>();
    for (Signature part : parts) {
      fields.add(new Signature.Field("f" + fields.size(), part));
    }
    return Signature.group("Pair", fields);
  }

  private static Sample random(Random random, int depth) {
    if (depth == 0) {
      return random.nextInt(4) > 0 ? new Sample(INT, "i") : new Sample(DOUBLE, "d");
    }
    Sample first = random(random, random.nextInt(depth));
    if (random.nextBoolean()) {
      int count = random.nextInt(4);
      return new Sample(first.signature.repeated(count), first.letters.repeat(count));
    }
    Sample second = random(random, depth - 1);
    return new Sample(group(first.signature, second.signature), first.letters + second.letters);
  }

  @Test
  void fingerprintsAreEqualExactlyWhenThePrimitivesAre() {
    Random random = new Random(5);
    int equal = 0;
    for (int round = 0; round < 3_000; round++) {
      Sample a = random(random, 3);
      Sample b = random(random, 3);
      boolean same = a.letters.equals(b.letters);
      equal += same && !a.letters.isEmpty() ? 1 : 0;

      assertThat(a.signature.fingerprint().equals(b.signature.fingerprint())).isEqualTo(same);
      assertThat(a.signature.fingerprint().repeatsLike(b.signature.fingerprint()))
          .isEqualTo(
              a.letters.repeat(b.letters.length()).equals(b.letters.repeat(a.letters.length())));
    }
    assertThat(equal).isGreaterThan(20);
  }

  @Test
  void hugeRepeatsAreComparedHoweverTheyAreGrouped() {
    long many = 1L << 50;
    Signature shifted = group(INT, group(DOUBLE, INT).repeated(many - 1), DOUBLE);

    assertThat(Differences.same(group(INT, DOUBLE).repeated(many), shifted)).isTrue();
    assertThat(Differences.same(group(DOUBLE, INT).repeated(many), shifted)).isFalse();
  }

  @Test
  void theFirstDifferenceIsNamedByItsPlace() {
    assertThat(
            Differences.first(
                group(INT.repeated(3), DOUBLE), "a has", group(INT, INT, DOUBLE), "b has"))
        .contains("Primitive 2 differs: a has int32 at Pair.f0[2], and b has float64 at Pair.f2.");
  }
}
