package dev.mpirecords.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RankFlagsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          25 | -cp app.jar Main | ''
          26 | -cp app.jar Main -m other | --enable-final-field-mutation=ALL-UNNAMED
          26 | -p lib -m my.app/my.Main x | --enable-final-field-mutation=ALL-UNNAMED,my.app
          27 | -p lib --module=my.app x | --enable-final-field-mutation=ALL-UNNAMED,my.app
          26 | --illegal-final-field-mutation=deny Main | ''
          """)
  void finalFieldsMayBeSetFromJdk26(int jdk, String arguments, String flag) {
    assertThat(String.join(" ", RankFlags.forFinalFields(jdk, List.of(arguments.split(" ")))))
        .isEqualTo(flag);
  }
}
