package dev.mpirecords.internal.codec;

import java.lang.StackWalker.StackFrame;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Collectors;

/** Remembers, in checked mode, where each buffer was allocated, to report those left open. */
public final class UnclosedBuffers {
  private static final int MOST_PLACES = 10;
  private static final int FRAMES_OF_A_PLACE = 4;

  private record Made(MemorySegment memory, String place) {}

  private static final List<Made> MADE = new ArrayList<>();

  private static volatile boolean tracking;

  /** Closed buffers are dropped whenever the list has doubled, so closing one costs nothing. */
  private static int nextSweep;

  private UnclosedBuffers() {}

  public static void track(boolean on) {
    tracking = on;
  }

  static void note(MemorySegment memory) {
    if (tracking) {
      add(new Made(memory, placeOfCaller()));
    }
  }

  private static String placeOfCaller() {
    return StackWalker.getInstance()
        .walk(
            frames ->
                frames
                    .dropWhile(frame -> !isAllocate(frame))
                    .dropWhile(frame -> isAllocate(frame) || isInternal(frame))
                    .limit(FRAMES_OF_A_PLACE)
                    .map(frame -> "\n\tat " + frame)
                    .collect(Collectors.joining()));
  }

  private static boolean isAllocate(StackFrame frame) {
    return frame.getMethodName().equals("allocate")
        && frame.getClassName().startsWith("dev.mpirecords.");
  }

  /** Reading a file allocates for its caller, many frames down. */
  private static boolean isInternal(StackFrame frame) {
    return frame.getClassName().startsWith("dev.mpirecords.internal.");
  }

  private static synchronized void add(Made buffer) {
    MADE.add(buffer);
    if (MADE.size() > nextSweep) {
      sweep();
    }
  }

  private static void sweep() {
    MADE.removeIf(buffer -> !buffer.memory().scope().isAlive());
    nextSweep = 2 * MADE.size();
  }

  /** Prints the places that hold the most memory, if any buffer is open, and stops tracking. */
  public static synchronized void report(int rank) {
    if (!tracking) {
      return;
    }
    tracking = false;
    sweep();
    if (MADE.isEmpty()) {
      return;
    }
    Map<String, LongSummaryStatistics> places =
        MADE.stream()
            .collect(
                Collectors.groupingBy(
                    Made::place, Collectors.summarizingLong(buffer -> buffer.memory().byteSize())));
    StringBuilder text =
        new StringBuilder(
            "rank %d came to the end with buffers open (%d). Each holds its memory until it is closed, so allocate it in a try-with-resources statement.\n"
                .formatted(rank, MADE.size()));
    places.entrySet().stream()
        .sorted(Comparator.comparingLong(place -> -place.getValue().getSum()))
        .limit(MOST_PLACES)
        .forEach(
            place ->
                text.append(
                    "  %d of them, with %d bytes, allocated%s\n"
                        .formatted(
                            place.getValue().getCount(),
                            place.getValue().getSum(),
                            place.getKey())));
    if (places.size() > MOST_PLACES) {
      text.append("  and others, from ")
          .append(places.size() - MOST_PLACES)
          .append(" more places\n");
    }
    MADE.clear();
    // One write keeps the report whole among those of other ranks.
    System.err.print(text);
  }
}
