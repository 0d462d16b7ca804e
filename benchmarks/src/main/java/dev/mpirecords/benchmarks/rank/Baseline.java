package dev.mpirecords.benchmarks.rank;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;

/** A game of baseline.c. */
final class Baseline implements Contender {
  private static final MethodHandle OPEN =
      NativeCode.function("game_open", FunctionDescriptor.of(ADDRESS, ADDRESS, ADDRESS, JAVA_INT));
  private static final MethodHandle RUN =
      NativeCode.function("game_run", FunctionDescriptor.ofVoid(ADDRESS, JAVA_INT));
  private static final MethodHandle CLOSE = NativeCode.test("game_close", ADDRESS);

  private final MemorySegment game;

  Baseline(String subject, String method, int count) {
    try (Arena arena = Arena.ofConfined()) {
      game =
          (MemorySegment)
              NativeCode.call(OPEN, arena.allocateFrom(subject), arena.allocateFrom(method), count);
    }
  }

  @Override
  public void run(int turns) {
    try {
      RUN.invokeExact(game, turns);
    } catch (Throwable failure) {
      throw new IllegalStateException(failure);
    }
  }

  @Override
  public boolean finish() {
    return NativeCode.passes(CLOSE, game);
  }

  @Override
  public boolean needsWarmingUp() {
    return false;
  }
}
