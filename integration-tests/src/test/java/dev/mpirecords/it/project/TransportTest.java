package dev.mpirecords.it.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Mpi;
import dev.mpirecords.it.support.Job;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A library may ignore a setting in silence, and a row would then test shared memory again. */
@Tag("per-library")
@Tag("transport")
@Tag("debian")
class TransportTest {
  private static final int MESSAGE_BYTES = 4 << 20;
  private static final Pattern RECEIVED = Pattern.compile("bytes_received:(\\d+)");

  static final class SendAndCount {
    static void main() {
      Mpi.run(
          world -> {
            assertThat(world.size()).isEqualTo(2);
            try (MpiBuffer<Byte> message = MpiType.BYTE.allocate(MESSAGE_BYTES)) {
              world.broadcast(message, 0);
            }
            if (world.rank() == 1) {
              System.out.println("over TCP: " + (bytesFromOwnSockets() >= MESSAGE_BYTES));
            }
            world.barrier();
          });
    }

    private static long bytesFromOwnSockets() {
      return Outcome.of("ss", "--tcp", "--info", "--numeric", "--processes", "--oneline")
          .assertSuccess()
          .lines()
          .stream()
          .filter(socket -> socket.contains("pid=" + ProcessHandle.current().pid() + ","))
          .flatMap(socket -> RECEIVED.matcher(socket).results())
          .mapToLong(count -> Long.parseLong(count.group(1)))
          .sum();
    }
  }

  /** What the library says when it is asked to be verbose, and where the message must travel. */
  private static List<String> signsOf(String transport) {
    boolean openMpi = MpiUnderTest.isOpenMpi();
    return switch (transport) {
      case "shm" -> List.of("over TCP: false");
      case "tcp" -> List.of("over TCP: true", openMpi ? "component ob1 selected" : "UCX netmod");
      case "ofi" -> List.of("over TCP: true", openMpi ? "component ofi selected" : "provider: tcp");
      case "ucx" -> List.of("over TCP: false", "component ucx selected");
      case "ucc" -> List.of("over TCP: false", "running ucc bcast");
      default -> throw new AssertionError("There is no transport called " + transport);
    };
  }

  @Test
  void dataTravelsByTheTransportThatWasAskedFor() {
    Outcome outcome =
        Job.of(2, Program.java(SendAndCount.class))
            .environment("OMPI_MCA_pml_base_verbose", "10")
            .environment("OMPI_MCA_mtl_base_verbose", "10")
            .environment("OMPI_MCA_coll_ucc_verbose", "3")
            .environment("MPIR_CVAR_DEBUG_SUMMARY", "1")
            .run();

    assertThat(outcome.assertSuccess().output()).contains(signsOf(MpiUnderTest.transport()));
  }
}
