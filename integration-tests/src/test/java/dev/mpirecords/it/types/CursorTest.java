package dev.mpirecords.it.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.error.MpiUsageException;
import dev.mpirecords.error.MpiValueException;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.lang.foreign.ValueLayout;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("once")
class CursorTest {
  @MpiSerializable
  record Point(double x, double y) {}

  /** In C, the fields lie at 0, 8, 24, 56, 68, 80 and 84, in a struct of 88 bytes. */
  @MpiSerializable
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Cell(
      boolean live,
      Point centre,
      @Length(2) Point[] corners,
      @Length(3) float[] flux,
      @Length({2, 3}) short[][] grid,
      @Length(4) String name,
      int id) {}

  private static final MpiType<Cell> TYPE = MpiType.of(Cell.class);

  private final MpiBuffer<Cell> cells = TYPE.allocate(2);
  private final CursorTest_CellMpi.Cursor cell = CursorTest_CellMpi.cursor(cells);

  @AfterEach
  void close() {
    cells.close();
  }

  @Test
  void aStoreWritesWhereCWouldLook() {
    cell.load(1);
    cell.live = true;
    cell.centre.y = 1.5;
    cell.corners[1].x = 2.5;
    cell.flux[2] = 3.5f;
    cell.grid[1][0] = 4;
    cell.name = "é";
    cell.id = 5;
    assertThat(cells.segment().toArray(ValueLayout.JAVA_BYTE)).containsOnly(0);
    cell.store();
    assertThat(TYPE.extent()).isEqualTo(88);
    var second = cells.segment().asSlice(88);
    assertThat(second.get(ValueLayout.JAVA_BYTE, 0)).isEqualTo((byte) 1);
    assertThat(second.get(ValueLayout.JAVA_DOUBLE, 8 + 8)).isEqualTo(1.5);
    assertThat(second.get(ValueLayout.JAVA_DOUBLE, 24 + 16)).isEqualTo(2.5);
    assertThat(second.get(ValueLayout.JAVA_FLOAT, 56 + 8)).isEqualTo(3.5f);
    assertThat(second.get(ValueLayout.JAVA_SHORT, 68 + 6)).isEqualTo((short) 4);
    assertThat(second.getString(80)).isEqualTo("é");
    assertThat(second.get(ValueLayout.JAVA_INT, 84)).isEqualTo(5);
    assertThat(cells.segment().asSlice(0, 88).toArray(ValueLayout.JAVA_BYTE)).containsOnly(0);
  }

  @Test
  void assigningOneRowOrPartToAnotherChangesOnlyThatElement() {
    Point[] corners = {new Point(1, 2), new Point(3, 4)};
    short[][] grid = {{5, 6, 7}, {8, 9, 10}};
    Cell original = new Cell(true, corners[0], corners, new float[3], grid, "", 0);
    cells.set(0, original);
    cells.set(1, original);
    cell.load(0);
    cell.corners[0] = cell.corners[1];
    cell.grid[0] = cell.grid[1];
    cell.store();
    cell.load(1);
    cell.store();
    assertThat(cells.get(0).corners()).containsExactly(corners[1], corners[1]);
    assertThat(cells.get(0).grid()).isDeepEqualTo(new short[][] {grid[1], grid[1]});
    assertThat(cells.get(1).corners()).containsExactly(corners);
    assertThat(cells.get(1).grid()).isDeepEqualTo(grid);
  }

  @Test
  void aBadFieldIsNamedAndCanBeMended() {
    cell.load(0);
    cell.name = "old";
    cell.store();
    cell.name = "too long";
    cell.id = 7;
    assertThatThrownBy(cell::store)
        .isInstanceOf(MpiValueException.class)
        .hasMessageStartingWith("Cell.name takes 8 bytes");
    assertThat(cells.get(0).name()).isEqualTo("old");
    cell.name = "new";
    cell.store();
    assertThat(cells.get(0)).extracting(Cell::name, Cell::id).containsExactly("new", 7);
  }

  @Test
  void nothingIsStoredBeforeALoadOrAfterOneThatFailed() {
    assertThatThrownBy(cell::store).hasMessageContaining("Call load first");
    cell.load(0);
    cells.segment().set(ValueLayout.JAVA_BYTE, 88, (byte) 2);
    assertThatThrownBy(() -> cell.load(1)).hasMessageStartingWith("Cell.live holds 2");
    assertThatThrownBy(cell::store).isInstanceOf(MpiUsageException.class);
    assertThatThrownBy(() -> cell.load(2)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> cell.store(-1)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> cell.centre.load(0)).hasMessageContaining("that it is a field of");
  }

  @Test
  void aClosedOrReadOnlyBufferIsNamed() {
    var reader = CursorTest_CellMpi.cursor(TYPE.wrap(cells.segment().asReadOnly()));
    reader.load(0);
    assertThatThrownBy(reader::store).hasMessageContaining("read-only");
    cell.load(0);
    cells.close();
    assertThatThrownBy(cell::store).hasMessageContaining("is closed");
    assertThatThrownBy(() -> cell.load(0)).hasMessageContaining("is closed");
  }

  @Test
  void loadingAndStoringNumbersAllocatesNothing() {
    try (MpiBuffer<Point> points = MpiType.of(Point.class).allocate(1)) {
      var point = CursorTest_PointMpi.cursor(points);
      Runnable step =
          () -> {
            point.load(0);
            point.x++;
            point.store();
          };
      assertThat(Allocations.whenWarm(step)).isZero();
      assertThat(points.get(0).x()).isPositive();
    }
  }
}
