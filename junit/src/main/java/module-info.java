import org.jspecify.annotations.NullMarked;

/** Runs JUnit 5 test methods on real ranks. Start at {@link dev.mpirecords.junit.MpiTest}. */
@NullMarked
module dev.mpirecords.junit {
  requires transitive dev.mpirecords;
  requires transitive org.junit.jupiter.api;
  requires jdk.management;
  requires static org.jspecify;

  exports dev.mpirecords.junit;

  opens dev.mpirecords.junit to
      org.junit.platform.commons;
}
