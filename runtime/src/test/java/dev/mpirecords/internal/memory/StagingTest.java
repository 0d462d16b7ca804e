package dev.mpirecords.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class StagingTest {
  @Test
  void aBlockHoldsWhatWasAskedAndWastesAtMostAQuarter() {
    new Random(3)
        .longs(300, 1_000, 3_000_000)
        .forEach(
            bytes -> {
              Staging block = Staging.acquire(bytes);
              assertThat(block.memory().byteSize()).isBetween(bytes, bytes + bytes / 4);
              block.release();
            });
  }

  @Test
  void aReleasedBlockIsReusedAndABorrowedOneIsNot() {
    Staging first = Staging.acquire(70_000);
    Staging second = Staging.acquire(70_000);
    assertThat(second).isNotSameAs(first);
    first.release();
    assertThat(Staging.acquire(70_000)).isSameAs(first);
  }

  @Test
  @Timeout(60)
  void aHugeBlockIsFreedOnceItLiesUnusedButNotWhileBorrowed() throws InterruptedException {
    Staging borrowed = Staging.acquire(20 << 20);
    Staging huge = Staging.acquire(20 << 20);
    MemorySegment.Scope scope = huge.memory().scope();
    huge.release();
    while (scope.isAlive()) {
      Thread.sleep(100);
    }
    assertThat(borrowed.memory().scope().isAlive()).isTrue();
    borrowed.release();
  }
}
