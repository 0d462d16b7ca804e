package dev.mpirecords.internal.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SchemaDiffTest {
  private static List<String> differences(String a, String b) {
    return SchemaDiff.describe(a.lines().toList(), "A has", b.lines().toList(), "B has")
        .lines()
        .skip(1)
        .map(String::strip)
        .toList();
  }

  @Test
  void aFieldThatOneSideLacksIsTheOnlyDifference() {
    assertThat(differences("x\ny\nz", "x\nz")).containsExactly("only A has `y`");
    assertThat(differences("x", "w\nx\ny")).containsExactly("only B has `w`", "only B has `y`");
  }

  @Test
  void aChangedFieldIsShownBesideItsOtherVersion() {
    assertThat(differences("x: int32\ny", "x: int64\ny"))
        .containsExactly("A has `x: int32` where B has `x: int64`");
  }

  @Test
  void swappedFieldsAreBothShown() {
    assertThat(differences("x\ny\nz", "y\nx\nz"))
        .containsExactly("A has `x` where B has `y`", "A has `y` where B has `x`");
  }

  @Test
  void aLongListOfDifferencesIsCutAndCounted() {
    assertThat(differences("x\n".repeat(25), "y\n".repeat(25)))
        .hasSize(21)
        .endsWith("and 5 more differences");
  }

  @Test
  void randomSchemasHaveADifferenceExactlyWhenTheyDiffer() {
    Random random = new Random(9);
    for (int round = 0; round < 5_000; round++) {
      String a = randomLines(random);
      String b = randomLines(random);

      assertThat(differences(a, b).isEmpty()).as("%s against %s", a, b).isEqualTo(a.equals(b));
    }
  }

  private static String randomLines(Random random) {
    List<String> fields = new ArrayList<>(List.of("a", "b", "c", "d"));
    Collections.shuffle(fields, random);
    return String.join("\n", fields.subList(0, random.nextInt(5)));
  }

  @Test
  void neighbouringRanksOfASideAreJoinedIntoRanges() {
    assertThat(new Side(List.of(0, 2, 3, 4, 7)).has()).isEqualTo("ranks 0, 2-4, 7 have");
    assertThat(new Side(List.of(1)).has()).isEqualTo("rank 1 has");
  }
}
