package dev.mpirecords.it.window;

import static dev.mpirecords.it.support.MpiUnderTest.OPTIMIZED;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.mpirecords.Communicator;
import dev.mpirecords.junit.MpiTest;
import dev.mpirecords.type.MpiBuffer;
import dev.mpirecords.type.MpiType;
import dev.mpirecords.type.Op;
import dev.mpirecords.window.Window;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** What the calls allocate, report and can carry. */
@Tag("once")
class WindowCostsTest {
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
  private static final int TURNS = 10_000;

  @MpiTest(jvmArgs = OPTIMIZED)
  void warmBufferCallsAllocateNothing(Communicator world) {
    Window<Double> window = Window.allocate(world, MpiType.DOUBLE, 10);
    int other = 1 - world.rank();
    try (MpiBuffer<Double> offHeap = MpiType.DOUBLE.allocate(10)) {
      for (MpiBuffer<Double> buffer : List.of(offHeap, MpiBuffer.of(new double[10]))) {
        long bytes = 0;
        for (int pass = 0; pass < 3; pass++) {
          long before = THREADS.getCurrentThreadAllocatedBytes();
          for (int turn = 0; turn < TURNS; turn++) {
            window.put(buffer, other, 0);
            window.accumulate(buffer, Op.sum(), other, 0);
            window.accumulate(buffer, Op.max(), other, 0);
            window.get(buffer, other, 0);
          }
          bytes = THREADS.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(bytes / TURNS).isZero();
      }
    }
    window.free();
  }

  @MpiTest
  void flightRecorderHasAnEventForEachCall(Communicator world, @TempDir Path folder)
      throws IOException {
    int other = 1 - world.rank();
    Path file = folder.resolve(world.rank() + ".jfr");
    try (Recording recording = new Recording()) {
      recording.enable("dev.mpirecords.Communication");
      recording.start();
      Window<Short> window = Window.allocate(world, MpiType.SHORT, 5);
      window.put(MpiBuffer.of(new short[3]), other, 0);
      window.putAsync((short) 1, other, 0).await();
      window.get(other, 0);
      window.getAsync(MpiBuffer.of(new short[2]), other, 0).await();
      window.accumulate(MpiBuffer.of(new short[4]), Op.sum(), other, 0);
      window.fetchAndOp((short) 1, Op.max(), other, 0);
      window.compareAndSwap((short) 1, (short) 2, other, 0);
      window.update(other, 0, same -> same);
      window.synchronize();
      window.free();
      recording.dump(file);
    }

    assertThat(RecordingFile.readAllEvents(file))
        .filteredOn(event -> "short".equals(event.getString("type")))
        .extracting(
            event ->
                event.getString("verb")
                    + (event.getInt("peer") == other ? " there " : " ")
                    + event.getLong("bytes"))
        .containsExactly(
            "Window.allocate 10",
            "put there 6",
            "putAsync there 2",
            "get there 2",
            "getAsync there 4",
            "accumulate there 8",
            "fetchAndOp there 2",
            "compareAndSwap there 2",
            "update there 2",
            "synchronize 0",
            "free 0");
  }

  @MpiTest(ranks = 1)
  @Tag("slow")
  void moreThanAGibibyteMovesInOneCallToOffsetsBeyondAnInt(Communicator world) {
    long half = (1L << 27) + 3;
    Window<Long> window = Window.allocate(world, MpiType.LONG, 2 * half);
    MpiBuffer<Long> lower = window.local().slice(0, half);
    List<Long> places = List.of(0L, half - 4, half - 3, half - 1);
    places.forEach(place -> lower.setLong(place, place + 1));
    window.synchronize();

    window.put(lower, 0, half);
    window.accumulate(lower, Op.sum(), 0, half);
    window.get(lower, 0, half);

    assertThat(places).allMatch(place -> lower.getLong(place) == 2 * (place + 1));
    window.free();
  }

  /** Java computes a maximum of doubles, a megabyte at a time. */
  @MpiTest
  void aLongMaximumCoversEveryElement(Communicator world) {
    double[] values = new double[300_000];
    Arrays.setAll(values, i -> i % 2 == world.rank() ? i : -1);
    Window<Double> window = Window.allocate(world, MpiType.DOUBLE, values.length);

    window.accumulate(MpiBuffer.of(values), Op.max(), 0, 0);
    window.synchronize();

    window.get(MpiBuffer.of(values), 0, 0);
    assertThat(values).isEqualTo(IntStream.range(0, values.length).asDoubleStream().toArray());
    window.free();
  }
}
