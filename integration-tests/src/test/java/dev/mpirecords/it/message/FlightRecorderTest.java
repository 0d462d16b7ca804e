package dev.mpirecords.it.message;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Communicator;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

@Tag("once")
class FlightRecorderTest {
  @MpiTest
  void eventsNameTheVerbTypePeerAndBytes(Communicator world, @TempDir Path folder)
      throws IOException {
    int other = 1 - world.rank();
    Path file = folder.resolve(world.rank() + ".jfr");
    world.barrier();
    try (Recording recording = new Recording()) {
      recording.enable("dev.mpirecords.Communication");
      recording.start();
      world.send(MpiType.LONG.list(), List.of(1L, 2L, 3L), other, 1);
      world.receiveAsync(MpiBuffer.of(new long[9]), other, 1).await();
      world.broadcast(MpiBuffer.of(new int[5]), 1);
      recording.dump(file);
    }
    assertThat(RecordingFile.readAllEvents(file))
        .allMatch(event -> event.getDuration().isPositive())
        .extracting(
            event ->
                "%s %s %d %d"
                    .formatted(
                        event.getString("verb"),
                        event.getString("type"),
                        event.getInt("peer"),
                        event.getLong("bytes")))
        .containsExactly(
            "send " + MpiType.LONG.list() + " " + other + " 24",
            "receive long " + other + " 24",
            "broadcast int 1 20");
  }
}
