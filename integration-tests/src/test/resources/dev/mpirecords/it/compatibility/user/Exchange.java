package user;

import static org.assertj.core.api.Assertions.*;

import dev.mpirecords.CartesianGrid;
import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.Request;
import dev.mpirecords.Status;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import java.util.*;
import user.Models.*;

/** Calls each family of verbs, and each part of a generated class, on two ranks. */
final class Exchange {
  static void main() {
    Mpi.run(
        world -> {
          assertThat(world.size()).isEqualTo(2);
          for (Specimen<?> specimen : Specimen.all()) {
            swap(world, specimen);
          }
          messages(world);
          collectives(world);
          reductions(world);
          views(world);
          IO.println("rank " + world.rank() + " is done");
        });
  }

  private static <T> void swap(Communicator world, Specimen<T> specimen) {
    MpiType<T> type = specimen.type();
    int other = 1 - world.rank();
    world.verify(type);
    specimen.assertIs(world.sendReceive(type, specimen.value(), other, 0, type, other, 0));
  }

  private static void messages(Communicator world) {
    int other = 1 - world.rank();
    Request<Shape> shape = world.receiveAsync(Models_ShapeMpi.TYPE, Communicator.ANY_SOURCE, 1);
    world.send(new Shape.Circle(world.rank()), other, 1);
    assertThat(shape.await()).isEqualTo(new Shape.Circle(other));

    Body body = Body.of(0, 0);
    Request<?> sent = world.sendAsync(Models_BodyMpi.TYPE, Body.of(5, 6), other, 2);
    Status status = world.receiveInto(Models_BodyMpi.TYPE, body, other, Communicator.ANY_TAG);
    sent.await();
    assertThat(status.tag()).isEqualTo(2);
    assertThat(body).usingRecursiveComparison().isEqualTo(Body.of(5, 6));

    assertThatExceptionOfType(MpiValueException.class)
        .isThrownBy(() -> world.send(new Tree(null, List.of()), other, 3))
        .withMessageContaining("Tree.name");
  }

  private static void collectives(Communicator world) {
    int rank = world.rank();
    assertThat(world.allGather(MpiType.STRING, "rank " + rank)).containsExactly("rank 0", "rank 1");

    int[] numbers = {10 + rank, 20 + rank};
    world.allGatherInPlace(MpiBuffer.of(numbers));
    assertThat(numbers).containsExactly(10, 21);

    long[] shared = {7 + rank};
    world.broadcast(MpiBuffer.of(shared), 1);
    assertThat(shared).containsExactly(8);

    try (CartesianGrid line = world.cartesian(new int[] {2}, new boolean[] {false})) {
      assertThat(line.neighborAllGather(MpiType.INT, rank))
          .containsExactlyInAnyOrder(Optional.empty(), Optional.of(1 - rank));
    }
  }

  private static void reductions(Communicator world) {
    int rank = world.rank();
    Stats mine =
        new Stats(3 + rank, new double[] {rank, -rank}, (byte) (100 + 100 * rank), rank == 0);
    assertThat(world.allReduce(Models_StatsMpi.TYPE, mine, Models_StatsMpi.REDUCE))
        .usingRecursiveComparison()
        .isEqualTo(new Stats(7, new double[] {1, 0}, (byte) 100, false));
    assertThat(world.allReduce(MpiType.STRING, "r" + rank, Op.of(String::concat))).isEqualTo("r0r1");

    double[] sums = {1 + rank};
    world.allReduceInPlace(MpiBuffer.of(sums), Op.sum());
    assertThat(sums).containsExactly(3);
  }

  private static void views(Communicator world) {
    try (MpiBuffer<Bounded> buffer = Models_BoundedMpi.TYPE.allocate(2)) {
      Models_BoundedMpi.View view = Models_BoundedMpi.view(buffer, 1);
      if (world.rank() == 0) {
        view.phase(Phase.LIQUID);
        view.name("inlet");
        view.at().x(1.5);
        view.flags(1, true);
        view.grid(1, 0, 2.5);
        view.ends(1).y(3.5f);
      }
      world.broadcast(buffer, 0);
      assertThat(List.of(view.name(), view.flags(1), view.grid(1, 0)))
          .isEqualTo(List.of("inlet", true, 2.5));
      Bounded whole = buffer.get(1);
      assertThat(whole.at()).isEqualTo(new Point(1.5, 0));
      assertThat(whole.ends()[1]).isEqualTo(new Point(0, 3.5f));
    }
  }
}
