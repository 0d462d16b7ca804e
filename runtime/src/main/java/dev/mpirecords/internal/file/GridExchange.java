package dev.mpirecords.internal.file;

import dev.mpirecords.Blocks;
import dev.mpirecords.Communicator;
import dev.mpirecords.internal.codec.Buffer;
import dev.mpirecords.internal.file.Box.View;
import dev.mpirecords.internal.file.format.ArrayHeader;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Consumer;

/**
 * Moves a grid between the ranks that own its cells and those that hold even shares of the file, so
 * that each rank writes or reads contiguous bytes. A file view would do the same, but hangs some
 * libraries on a full disk. The shares go a chunk at a time, and to one rank at a time.
 */
final class GridExchange<T> {
  private final Team team;
  private final Tiling<T> tiling;
  private final boolean reading;
  private final int rank;
  private final Blocks shares;
  private final long chunkCells;
  private final Buffer<T> staged;
  private final Buffer<T> outgoing;
  private final Buffer<T> incoming;

  /** This round's cells of this rank's share. */
  private Buffer<T> chunk;

  /** The cells of each share that earlier rounds have moved. */
  private long done;

  private GridExchange(Team team, Tiling<T> tiling, boolean reading, Arena arena) {
    this.team = team;
    this.tiling = tiling;
    this.reading = reading;
    rank = team.ranks.rank();
    shares = Blocks.even(ArrayHeader.product(tiling.shape()), team.ranks.size());
    chunkCells = Chunks.items(tiling.buffer().type().extent(), shares.count(0));
    staged = scratch(arena);
    chunk = staged;
    outgoing = scratch(arena);
    incoming = scratch(arena);
  }

  private Buffer<T> scratch(Arena arena) {
    var type = tiling.buffer().type();
    return Buffer.over(type, arena.allocate(chunkCells * type.extent(), Long.BYTES));
  }

  /** Passes this rank's share of the file to {@code transfer} in order, to fill or to write. */
  static <T> void run(
      Team team, Tiling<T> tiling, boolean reading, Consumer<MemorySegment> transfer) {
    if (tiling.buffer().type().extent() == 0) {
      return;
    }
    try (Arena arena = Arena.ofConfined()) {
      GridExchange<T> exchange = new GridExchange<>(team, tiling, reading, arena);
      Chunks.holding(tiling.buffer(), reading, () -> exchange.rounds(transfer));
    }
  }

  private void rounds(Consumer<MemorySegment> transfer) {
    int size = team.ranks.size();
    for (; done < shares.count(0); done += chunkCells) {
      Buffer<T> inPlace = tiling.nativeRun(rank, first(rank), end(rank));
      chunk = inPlace == null ? staged.slice(0, end(rank) - first(rank)) : inPlace;
      MemorySegment mine = chunk.segment();
      if (reading) {
        transfer.accept(mine);
      }
      team.agree();
      if (inPlace == null) {
        keepOwn();
      }
      for (int shift = 1; shift < size; shift++) {
        trade((rank + shift) % size, (rank - shift + size) % size);
      }
      if (!reading) {
        transfer.accept(mine);
      }
    }
  }

  private long first(int holder) {
    return shares.offset(holder) + Math.min(done, shares.count(holder));
  }

  private long end(int holder) {
    return shares.offset(holder) + Math.min(done + chunkCells, shares.count(holder));
  }

  private void keepOwn() {
    List<Box> boxes = tiling.boxes().get(rank);
    for (int i = 0; i < boxes.size(); i++) {
      Box box = boxes.get(i);
      View<T> held = box.inArrayFrom(first(rank), chunk);
      View<T> owned = tiling.views().get(i);
      box.copy(
          box.before(first(rank)),
          box.before(end(rank)),
          reading ? held : owned,
          reading ? owned : held);
    }
  }

  private void trade(int destination, int source) {
    long sent = pass(destination, true);
    long expected = 0;
    for (Box box : tiling.boxes().get(reading ? rank : source)) {
      int holder = reading ? source : rank;
      expected += box.before(end(holder)) - box.before(first(holder));
    }
    if (sent + expected > 0) {
      team.swap(
          outgoing.slice(0, sent),
          sent > 0 ? destination : Communicator.PROC_NULL,
          incoming.slice(0, expected),
          expected > 0 ? source : Communicator.PROC_NULL);
      var _ = pass(source, false);
    }
  }

  /** Packs the cells that go to a rank, or unpacks those that came from it. Returns how many. */
  private long pass(int peer, boolean sending) {
    boolean holding = reading == sending;
    int holder = holding ? rank : peer;
    List<Box> boxes = tiling.boxes().get(holding ? peer : rank);
    long cells = 0;
    for (int i = 0; i < boxes.size(); i++) {
      Box box = boxes.get(i);
      long from = box.before(first(holder));
      long to = box.before(end(holder));
      if (from < to) {
        View<T> here = holding ? box.inArrayFrom(first(rank), chunk) : tiling.views().get(i);
        View<T> message = box.packedFrom(from - cells, sending ? outgoing : incoming);
        box.copy(from, to, sending ? here : message, sending ? message : here);
        cells += to - from;
      }
    }
    return cells;
  }
}
