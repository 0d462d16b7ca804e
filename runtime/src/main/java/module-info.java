import org.jspecify.annotations.NullMarked;

/** Sends annotated records over the machine's own MPI. Start at {@link dev.mpirecords.Mpi}. */
@NullMarked
@SuppressWarnings("module") // The qualified exports name modules that are built after this one.
module dev.mpirecords {
  requires transitive dev.mpirecords.annotation;
  requires java.logging;
  // Only strict mode needs it, so a trimmed JDK may leave it out.
  requires static java.management;
  requires jdk.jfr;
  // Not transitive, so that users need no JSpecify. Public types that use it suppress "exports".
  requires static org.jspecify;

  exports dev.mpirecords;
  exports dev.mpirecords.datatype;
  exports dev.mpirecords.error;
  exports dev.mpirecords.file;
  exports dev.mpirecords.pattern;
  exports dev.mpirecords.type;
  exports dev.mpirecords.type.spi;
  exports dev.mpirecords.window;
  exports dev.mpirecords.internal.launch to
      dev.mpirecords.junit,
      dev.mpirecords.cli;
  exports dev.mpirecords.internal.codec to
      dev.mpirecords.cli;
  exports dev.mpirecords.internal.file.format to
      dev.mpirecords.cli;
  exports dev.mpirecords.internal.layout to
      dev.mpirecords.processor,
      dev.mpirecords.cli;
}
