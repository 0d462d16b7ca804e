package dev.mpirecords.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReferenceCountTest {
  private final ReferenceCount count = new ReferenceCount();

  @Test
  void onlyTheLastUserFreesAndNobodyComesAfter() {
    assertThat(count.retain()).isTrue();
    assertThat(count.release()).isFalse();
    assertThat(count.release()).isTrue();
    assertThat(count.retain()).isFalse();
  }

  @Test
  void aUserThatMustBeAloneChangesNothingWhileOthersAreThere() {
    count.retain();

    assertThat(count.releaseIfOnly()).isEqualTo(2);
    assertThat(count.release()).isFalse();
    assertThat(count.releaseIfOnly()).isOne();
    assertThat(count.releaseIfOnly()).isZero();
  }
}
