package dev.mpirecords.samples.heat;

import dev.mpirecords.Blocks;
import dev.mpirecords.CartesianGrid;
import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.file.Checkpoint;
import dev.mpirecords.file.Region;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** One rank's rectangle of the plate, inside a halo of its neighbours' nearest cells. */
final class Tile {
  /** A tile's own cells, row by row, and where they lie on the plate. */
  @MpiSerializable
  record Patch(int top, int left, int columns, List<Double> cells) {}

  private static final double DIFFUSION = 0.2;

  private final CartesianGrid grid;
  private final int top;
  private final int left;
  private final int rows;
  private final int columns;
  private final Region region;
  private double[] cells;
  private double[] next;
  private int step;

  /** Four edges in the grid's order of neighbours: above, below, left, right. */
  private final Blocks edges;

  private final double[] border;
  private final double[] halo;
  private final MpiBuffer<Double> borderBuffer;
  private final MpiBuffer<Double> haloBuffer;

  Tile(CartesianGrid grid, int plateRows, int plateColumns, IntBinaryOperator temperature) {
    this.grid = grid;
    int[] place = grid.coordinates();
    Blocks bands = Blocks.even(plateRows, grid.dimensions()[0]);
    Blocks strips = Blocks.even(plateColumns, grid.dimensions()[1]);
    top = (int) bands.offset(place[0]);
    left = (int) strips.offset(place[1]);
    rows = (int) bands.count(place[0]);
    columns = (int) strips.count(place[1]);
    long[] plate = {plateRows, plateColumns};
    region = Region.of(plate, new long[] {top, left}, new long[] {rows, columns}).withGhosts(1);

    cells = new double[(rows + 2) * (columns + 2)];
    next = new double[(rows + 2) * (columns + 2)];
    for (int r = 0; r < rows; r++) {
      for (int c = 0; c < columns; c++) {
        cells[at(r + 1, c + 1)] = temperature.applyAsInt(top + r, left + c);
      }
    }

    edges = Blocks.of(columns, columns, rows, rows);
    border = new double[(int) edges.total()];
    halo = new double[border.length];
    borderBuffer = MpiBuffer.of(border);
    haloBuffer = MpiBuffer.of(halo);
  }

  /** The index of a cell, where row 0 and column 0 are the halo. */
  private int at(int row, int column) {
    return row * (columns + 2) + column;
  }

  int step() {
    return step;
  }

  void save(Path path) {
    Checkpoint.write(
        grid.communicator(),
        path,
        out -> {
          out.value("step", MpiType.INT, step);
          out.grid("temperature", MpiBuffer.of(cells), region);
        });
  }

  void restore(Path path) {
    step =
        Checkpoint.read(
            grid.communicator(),
            path,
            in -> {
              in.grid("temperature", MpiBuffer.of(cells), region);
              return in.value("step", MpiType.INT);
            });
  }

  /** Nothing arrives from beyond the plate, so the halo stays 0 there. */
  void exchangeHalo() {
    System.arraycopy(cells, at(1, 1), border, 0, columns);
    System.arraycopy(cells, at(rows, 1), border, columns, columns);
    for (int r = 0; r < rows; r++) {
      border[2 * columns + r] = cells[at(r + 1, 1)];
      border[2 * columns + rows + r] = cells[at(r + 1, columns)];
    }

    grid.neighborAllToAll(borderBuffer, edges, haloBuffer, edges);

    System.arraycopy(halo, 0, cells, at(0, 1), columns);
    System.arraycopy(halo, columns, cells, at(rows + 1, 1), columns);
    for (int r = 0; r < rows; r++) {
      cells[at(r + 1, 0)] = halo[2 * columns + r];
      cells[at(r + 1, columns + 1)] = halo[2 * columns + rows + r];
    }
  }

  void diffuse() {
    for (int r = 1; r <= rows; r++) {
      for (int c = 1; c <= columns; c++) {
        double around =
            cells[at(r - 1, c)] + cells[at(r + 1, c)] + cells[at(r, c - 1)] + cells[at(r, c + 1)];
        next[at(r, c)] = cells[at(r, c)] + DIFFUSION * (around - 4 * cells[at(r, c)]);
      }
    }
    double[] previous = cells;
    cells = next;
    next = previous;
    step++;
  }

  Patch patch() {
    List<Double> own = new ArrayList<>();
    for (int r = 1; r <= rows; r++) {
      Arrays.stream(cells, at(r, 1), at(r, columns + 1)).forEach(own::add);
    }
    return new Patch(top, left, columns, own);
  }
}
