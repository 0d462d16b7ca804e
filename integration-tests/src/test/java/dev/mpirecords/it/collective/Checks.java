package dev.mpirecords.it.collective;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mpirecords.Communicator;
import dev.mpirecords.error.MpiUsageException;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What the tests of collectives share. */
final class Checks {
  private Checks() {}

  static <T> List<T> listOf(int size, IntFunction<T> element) {
    return IntStream.range(0, size).mapToObj(element).toList();
  }

  /** A number that says which rank made an element, for which, and where in the block it lies. */
  static int label(int from, int to, long index) {
    return 1_000_000 * (from + 1) + 100_000 * to + (int) index;
  }

  /** Not 0 where there is a choice, and on four ranks not the last either. */
  static int rootOf(Communicator world) {
    return world.size() / 2;
  }

  static void assertRefused(ThrowingCallable call, String... parts) {
    assertThatThrownBy(call).isInstanceOf(MpiUsageException.class).hasMessageContainingAll(parts);
  }
}
