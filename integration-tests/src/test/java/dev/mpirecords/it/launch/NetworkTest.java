package dev.mpirecords.it.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mpirecords.Mpi;
import dev.mpirecords.internal.launch.Launcher;
import dev.mpirecords.it.support.MpiUnderTest;
import dev.mpirecords.it.support.Outcome;
import dev.mpirecords.it.support.Particle;
import dev.mpirecords.it.support.Program;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.window.Window;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Needs root. The two namespaces are wired to each other and to nothing else. */
@Tag("once")
@Tag("debian")
@Tag("conda")
@Tag("all")
class NetworkTest {
  private static final int COUNT = 100_000;
  private static final String DEVICE = "wire0";

  private final List<String> namespaces =
      List.of("a", "b").stream()
          .map(side -> "mpi-records-" + ProcessHandle.current().pid() + side)
          .toList();

  /** Particles have gaps. They go out as a list, come back as a buffer, and then fill a window. */
  static final class Echo {
    static void main() {
      MpiType<Particle> type = MpiType.of(Particle.class);
      List<Particle> particles = IntStream.range(0, COUNT).mapToObj(Particle::numbered).toList();
      Mpi.run(
          world -> {
            assertThat(world.size()).isEqualTo(2);
            try (MpiBuffer<Particle> buffer = type.allocate(COUNT)) {
              if (world.rank() == 0) {
                world.send(type.list(), particles, 1, 0);
                world.receiveAsync(buffer, 1, 0).await();
              } else {
                world.receive(buffer, 0, 0);
                world.send(buffer, 0, 0);
              }
              assertThat(IntStream.range(0, COUNT).mapToObj(buffer::get).toList())
                  .isEqualTo(particles);
              Window<Particle> window = Window.allocate(world, type, COUNT);
              window.put(buffer, 1 - world.rank(), 0);
              window.synchronize();
              assertThat(IntStream.range(0, COUNT).mapToObj(window.local()::get).toList())
                  .isEqualTo(particles);
              window.free();
            }
          });
    }
  }

  private static Outcome ip(String arguments) {
    return Outcome.of(("ip " + arguments).split(" ")).assertSuccess();
  }

  @AfterEach
  void removeNamespaces() {
    namespaces.forEach(namespace -> Outcome.of("ip", "netns", "delete", namespace));
  }

  @Test
  @Timeout(120)
  void recordsWithGapsCrossTcpBetweenTwoNetworkNamespaces() throws InterruptedException {
    namespaces.forEach(namespace -> ip("netns add " + namespace));
    ip(
        "link add %s netns %s type veth peer name %s netns %s"
            .formatted(DEVICE, namespaces.get(0), DEVICE, namespaces.get(1)));
    // Hydra reaches its ranks through inherited descriptors, which work in any namespace.
    ProcessBuilder job =
        Launcher.named(MpiUnderTest.projectRoot().resolve(".tools/mpich5/bin/mpiexec").toString())
            .job();
    for (int rank = 0; rank < 2; rank++) {
      String namespace = namespaces.get(rank);
      ip("-n %s address add 192.0.2.%d/24 dev %s".formatted(namespace, rank + 1, DEVICE));
      ip("-n %s link set %s up".formatted(namespace, DEVICE));
      ip("-n %s link set lo up".formatted(namespace));
      job.command().addAll(rank == 0 ? List.of() : List.of(":"));
      job.command().addAll(List.of("-n", "1", "ip", "netns", "exec", namespace));
      job.command().addAll(Program.java(List.of("-Dmpirecords.abi=mpich"), Echo.class).command());
    }
    job.environment().put("UCX_TLS", "tcp,self");
    job.environment().put("UCX_NET_DEVICES", DEVICE);
    job.environment().put("MPIR_CVAR_NOLOCAL", "1");

    // UCX passes over a device until the kernel has seen its carrier, which can take a second.
    for (String namespace : namespaces) {
      while (!ip("-n %s link show %s".formatted(namespace, DEVICE)).output().contains("state UP")) {
        Thread.sleep(20);
      }
    }

    Outcome.of(job).assertSuccess();

    for (String namespace : namespaces) {
      String received =
          ip("netns exec %s cat /sys/class/net/%s/statistics/rx_bytes".formatted(namespace, DEVICE))
              .output();
      assertThat(Long.parseLong(received.strip())).isGreaterThan(COUNT * 57L);
    }
  }
}
