package dev.mpirecords.it.collective;

import dev.mpirecords.Communicator;
import dev.mpirecords.junit.MpiTest;
import java.util.List;
import org.junit.jupiter.api.Tag;

/** Graphs, halos and overlays for each peer, under the settings that change how calls run. */
@Tag("per-library")
class TopologySettingsTest {
  private static void exchangeInEveryWay(Communicator world) {
    GraphCases.exchange(world, List.of(List.of(1, 0, 1), List.of()));
    HaloCases.exchangeLongFaces(world);
    TypedBlockCases.turnRowsIntoColumns(world, Variant.ofGrains(1, false));
    TypedBlockCases.turnRowsIntoColumns(world, Variant.ofGrains(1, true));
  }

  @MpiTest(jvmArgs = "-Dmpirecords.threads=funneled")
  void theyNeedNoBackgroundThread(Communicator world) {
    exchangeInEveryWay(world);
  }

  @MpiTest(jvmArgs = "-Dmpirecords.checked=true")
  void checkedModeAcceptsThem(Communicator world) {
    exchangeInEveryWay(world);
  }
}
