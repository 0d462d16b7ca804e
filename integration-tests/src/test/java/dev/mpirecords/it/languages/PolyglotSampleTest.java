package dev.mpirecords.it.languages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Outcome;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
@Tag("debian")
class PolyglotSampleTest {
  @Test
  void recordsGoRoundARingOfFourLanguagesAndEachChangesThem() {
    ProcessBuilder script = SystemOpenMpi.job();
    script.command(MpiUnderTest.projectRoot().resolve("samples/polyglot.sh").toString());
    script.environment().put("JAVA_HOME", System.getProperty("java.home"));
    script.environment().put("POLYGLOT_CLASSPATH", System.getProperty("java.class.path"));

    String visits =
        """
          JAVA said hello
          C said ciao
          FORTRAN said bonjour
          PYTHON said hola
        """;
    assertThat(Outcome.of(script).assertSuccess().output())
        .contains("1 is at Vec3[x=11.0, y=2.0, z=-1.0] after 4 hops\n" + visits)
        .contains("2 is at Vec3[x=12.0, y=4.0, z=-2.0] after 4 hops\n" + visits)
        .contains("3 is at Vec3[x=13.0, y=6.0, z=-3.0] after 4 hops\n" + visits);
  }
}
