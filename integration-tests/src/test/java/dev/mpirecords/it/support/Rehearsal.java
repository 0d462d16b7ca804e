package dev.mpirecords.it.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.Request;
import dev.mpirecords.error.MpiException;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.net.StandardProtocolFamily;
import java.nio.channels.SocketChannel;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/**
 * Does what most ranks do, so that {@code ./dev test} can archive the loaded classes and start
 * every other rank from the archive. It runs from a jar that holds no other test class.
 */
final class Rehearsal {
  static void main() {
    Mpi.run(
        world -> {
          SocketChannel.open(StandardProtocolFamily.UNIX).close();
          assertThat(
                  AnnotationSupport.findAnnotatedMethods(
                      Rehearsal.class, BeforeEach.class, HierarchyTraversalMode.TOP_DOWN))
              .isEmpty();
          MpiType<List<String>> words = MpiType.STRING.list();
          Request<?> sent = world.sendAsync(words, List.of("word"), 0, 0);
          assertThat(world.receive(words, 0, 0)).containsExactly("word");
          sent.await();
          assertThat(world.allReduce(MpiType.INT, 1, Op.sum())).isOne();
          assertThat(world.allReduce(MpiType.LONG, 1L, Op.of(Long::sum))).isOne();
          assertThat(world.allGather(MpiType.STRING, "word").getFirst()).contains("word");
          assertThatThrownBy(() -> world.send(MpiType.INT, 0, 1, 0))
              .isInstanceOf(MpiException.class);
          try (Communicator copy = world.duplicate();
              MpiBuffer<Double> buffer = MpiType.DOUBLE.allocate(2)) {
            Thread.ofVirtual().start(() -> copy.broadcast(buffer, 0)).join();
          }
        });
  }
}
