package dev.mpirecords.samples.manual;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.Request;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;
import java.util.List;

/** The code in docs/collectives.md. */
final class Collectives {
  private Collectives() {}

  static List<String> values(Communicator world, String[] args) {
    String input = world.broadcast(MpiType.STRING, world.rank() == 0 ? args[0] : null, 0);
    List<String> hosts = world.allGather(MpiType.STRING, Mpi.processorName());
    return List.of(input, hosts.getFirst());
  }

  static double[] countsPerRank(Communicator world, double[] mine) {
    Blocks blocks = Blocks.of(world.allGather(MpiType.INT, mine.length));
    double[] all = new double[Math.toIntExact(blocks.total())];
    world.allGather(MpiBuffer.of(mine), MpiBuffer.of(all), blocks);
    return all;
  }

  static void overlap(Communicator world, MpiBuffer<Double> field, Runnable otherWork) {
    Request<?> request = world.allGatherInPlaceAsync(field);
    otherWork.run();
    request.await();
  }

  static void rowsToColumns(
      Communicator world,
      List<Datatype> outgoing,
      MpiBuffer<Double> rows,
      List<Datatype> incoming,
      MpiBuffer<Double> columns) {
    List<MpiData> send = outgoing.stream().map(box -> box.over(rows)).toList();
    List<MpiData> receive = incoming.stream().map(box -> box.over(columns)).toList();
    world.allToAll(send, receive);
  }
}
