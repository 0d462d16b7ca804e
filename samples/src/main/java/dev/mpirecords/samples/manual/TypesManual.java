package dev.mpirecords.samples.manual;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.MpiValue;
import dev.mpirecords.annotation.Nullable;
import dev.mpirecords.annotation.Via;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Pair;
import dev.mpirecords.type.PairMpi;
import java.nio.charset.Charset;
import java.util.List;

/** The code that docs/types.md quotes. */
final class TypesManual {
  private TypesManual() {}

  enum Phase {
    SOLID(10),
    LIQUID(20);

    @MpiValue final byte code;

    Phase(int code) {
      this.code = (byte) code;
    }
  }

  @MpiSerializable
  record Encoding(String name) {
    Encoding(Charset charset) {
      this(charset.name());
    }

    Charset toCharset() {
      return Charset.forName(name);
    }
  }

  @MpiSerializable
  record Sample(Phase phase, @Via(Encoding.class) Charset charset) {}

  @MpiSerializable
  record Tree(String name, List<Tree> children, @Nullable Sample sample) {}

  static final MpiType<Charset> CHARSET = MpiType.STRING.map(Charset::forName, Charset::name);

  static final MpiType<List<Pair<Integer, Cell>>> RANKED =
      PairMpi.type(MpiType.INT, CellMpi.TYPE).list();

  static Cell buffers() {
    try (MpiBuffer<Cell> cells = CellMpi.TYPE.allocate(1_000)) {
      cells.set(0, new Cell(7, "inlet", new double[2][3]));
      CellMpi.View cell = CellMpi.view(cells, 0);
      cell.id(cell.id() + 1);
      cell.flux(1, 2, 0.5);
      return cells.get(0);
    }
  }

  static void cursors(MpiBuffer<Cell> cells) {
    CellMpi.Cursor cell = CellMpi.cursor(cells);
    for (long i = 0; i < cells.count(); i++) {
      cell.load(i);
      cell.id++;
      cell.flux[1][2] *= 0.5;
      cell.store();
    }
  }

  static Cell withoutMpi(Cell cell) {
    byte[] bytes = CellMpi.TYPE.encode(cell);
    Cell copy = CellMpi.TYPE.decode(bytes);
    return copy;
  }
}
