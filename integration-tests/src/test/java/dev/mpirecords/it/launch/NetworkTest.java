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
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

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

  @BeforeEach
  @Timeout(30)
  void wireNamespaces() throws InterruptedException {
    namespaces.forEach(namespace -> ip("netns add " + namespace));
    ip(
        "link add %s netns %s type veth peer name %s netns %s"
            .formatted(DEVICE, namespaces.get(0), DEVICE, namespaces.get(1)));
    for (int rank = 0; rank < 2; rank++) {
      String namespace = namespaces.get(rank);
      ip("-n %s address add 192.0.2.%d/24 dev %s".formatted(namespace, rank + 1, DEVICE));
      ip("-n %s link set %s up".formatted(namespace, DEVICE));
      ip("-n %s link set lo up".formatted(namespace));
    }
    // UCX passes over a device until the kernel has seen its carrier, which can take a second.
    for (String namespace : namespaces) {
      while (!ip("-n %s link show %s".formatted(namespace, DEVICE)).output().contains("state UP")) {
        Thread.sleep(20);
      }
    }
  }

  @AfterEach
  void removeNamespaces() {
    namespaces.forEach(namespace -> Outcome.of("ip", "netns", "delete", namespace));
  }

  @Test
  @Timeout(120)
  void recordsWithGapsCrossTcpBetweenTwoNetworkNamespaces() {
    // Hydra reaches its ranks through inherited descriptors, which work in any namespace.
    ProcessBuilder job =
        Launcher.named(MpiUnderTest.projectRoot().resolve(".tools/mpich5/bin/mpiexec").toString())
            .job();
    for (int rank = 0; rank < 2; rank++) {
      String namespace = namespaces.get(rank);
      job.command().addAll(rank == 0 ? List.of() : List.of(":"));
      job.command().addAll(List.of("-n", "1", "ip", "netns", "exec", namespace));
      job.command().addAll(Program.java(List.of("-Dmpirecords.abi=mpich"), Echo.class).command());
    }
    job.environment().put("UCX_TLS", "tcp,self");
    job.environment().put("UCX_NET_DEVICES", DEVICE);
    job.environment().put("MPIR_CVAR_NOLOCAL", "1");

    Outcome.of(job).assertSuccess();

    for (String namespace : namespaces) {
      String received =
          ip("netns exec %s cat /sys/class/net/%s/statistics/rx_bytes".formatted(namespace, DEVICE))
              .output();
      assertThat(Long.parseLong(received.strip())).isGreaterThan(COUNT * 57L);
    }
  }

  /**
   * Each namespace has a host name and a daemon of its own, which a script starts in ssh's place.
   */
  private Outcome onTwoHosts(String launcher, Path folder, String... options) throws IOException {
    Path agent =
        Files.writeString(
            folder.resolve("agent"),
            """
            #!/bin/bash
            while [[ $1 == -* ]]; do shift; done
            exec ip netns exec %s unshare --uts bash -c "hostname second; ${*:2}"
            """
                .formatted(namespaces.get(1)));
    assertThat(agent.toFile().setExecutable(true)).isTrue();
    ProcessBuilder job = Launcher.named(launcher).job(List.of(options));
    job.command().addAll(0, List.of("ip", "netns", "exec", namespaces.getFirst()));
    job.command().addAll(List.of("--mca", "plm_rsh_agent", agent.toString()));
    job.command().addAll(List.of("--host", "192.0.2.1:2,192.0.2.2:2", "-n", "4"));
    job.command().addAll(Program.java("dev.mpirecords.it.window.RandomAccessesTest").command());
    job.environment().put("OMPI_MCA_btl", "self,vader,tcp");
    job.environment().put("OMPI_MCA_oob_tcp_if_include", DEVICE);
    job.environment().put("UCX_TLS", "tcp,self");
    job.environment().put("UCX_NET_DEVICES", DEVICE);
    return Outcome.of(job);
  }

  @Test
  @Timeout(300)
  void windowsAgreeWithTheirModelOnTwoHostsOfTwoRanks(@TempDir Path folder) throws IOException {
    Path version5 = MpiUnderTest.projectRoot().resolve(".tools/openmpi5/bin/mpiexec");

    onTwoHosts(version5.toString(), folder).assertSuccess();
    onTwoHosts("mpiexec.openmpi", folder, "--mca", "osc", "sm,ucx").assertSuccess();
    assertThat(onTwoHosts("mpiexec.openmpi", folder).output())
        .contains("MpiSetupException", "OMPI_MCA_osc=sm,ucx");
  }
}
