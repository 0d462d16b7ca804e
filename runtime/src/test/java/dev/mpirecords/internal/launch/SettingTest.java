package dev.mpirecords.internal.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class SettingTest {
  @Test
  void aTimeIsReadAsPeopleWriteIt() {
    for (String text :
        List.of(
            "90s", "90", "90 S", "90sec", "1m30s", "1 min 30 s", "90000ms", "PT1M30S", "90.0s")) {
      assertThat(Setting.duration("watchdog", text)).as(text).isEqualTo(Duration.ofSeconds(90));
    }
    assertThat(Setting.duration("watchdog", "2H")).isEqualTo(Duration.ofHours(2));
    for (String text : List.of("0", "0s", "Off", "false")) {
      assertThat(Setting.duration("watchdog", text)).as(text).isNull();
    }
  }

  @Test
  void anythingElseIsRefusedWithTheSettingAndExamples() {
    for (String text : List.of("true", "-5s", "s", "ms", "30 parsecs", "9".repeat(30))) {
      assertThatThrownBy(() -> Setting.duration("watchdog", text))
          .hasMessageContainingAll("MPIRECORDS_WATCHDOG", text, "30s");
    }
  }
}
