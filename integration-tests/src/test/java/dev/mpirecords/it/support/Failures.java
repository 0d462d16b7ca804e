package dev.mpirecords.it.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.mpirecords.Communicator;
import dev.mpirecords.type.MpiType;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Assertions on calls that must end the same way on every rank. */
public final class Failures {
  private Failures() {}

  /** Also checks that all ranks throw the same class with the same message. */
  public static AbstractThrowableAssert<?, Throwable> assertAllFail(
      Communicator ranks, ThrowingCallable call) {
    Throwable thrown = catchThrowable(call);
    assertThat(ranks.allGather(MpiType.STRING, String.valueOf(thrown)))
        .containsOnly(String.valueOf(thrown));
    return assertThat(thrown).isNotNull();
  }
}
