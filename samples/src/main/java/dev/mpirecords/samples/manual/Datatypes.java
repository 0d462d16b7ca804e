package dev.mpirecords.samples.manual;

import dev.mpirecords.Communicator;
import dev.mpirecords.Mpi;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.datatype.Datatype;
import dev.mpirecords.datatype.DatatypeTree;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiData;
import dev.mpirecords.type.MpiType;

/** The examples of docs/datatypes.md. */
public final class Datatypes {
  @MpiSerializable
  record Star(int id, double mass, float heat) {}

  private static final MpiType<Star> STAR = MpiType.of(Star.class);

  private Datatypes() {}

  public static void main(String[] arguments) {
    Mpi.run(
        world -> {
          world.verify(STAR, MpiType.STRING);
          int right = (world.rank() + 1) % world.size();
          int left = (world.rank() + world.size() - 1) % world.size();
          shiftColumn(world, 4, 6, left, right);
          shareMasses(world);
          if (world.rank() == 0) {
            inspect();
          }
        });
  }

  private static void shiftColumn(Communicator world, int rows, int columns, int left, int right) {
    MpiBuffer<Double> matrix = MpiBuffer.of(new double[rows * columns]);
    try (Datatype column = Datatype.of(MpiType.DOUBLE).vector(rows, 1, columns)) {
      MpiData last = column.over(matrix, columns - 1, 1);
      MpiData first = column.over(matrix);
      world.sendReceive(last, right, 0, first, left, 0);
    }
  }

  private static void shareMasses(Communicator world) {
    try (MpiBuffer<Star> stars = STAR.allocate(1000)) {
      world.broadcast(STAR.select("id", "mass").over(stars), 0);
    }
  }

  private static void inspect() {
    DatatypeTree tree = Datatype.of(STAR).decode();
    System.out.println(tree);
    if (tree instanceof DatatypeTree.Resized(_, _, DatatypeTree.Struct(var blocks))) {
      System.out.println(blocks.size() + " fields");
    }
    try (Datatype doubles = Datatype.of(MpiType.DOUBLE).contiguous(3)) {
      Datatype.of(STAR).signatureMismatch(doubles).ifPresent(System.out::println);
    }
  }
}
