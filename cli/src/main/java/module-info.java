import org.jspecify.annotations.NullMarked;

/** The {@code mpi-records} command. It has no Java API. */
@NullMarked
module dev.mpirecords.cli {
  requires dev.mpirecords;
  requires info.picocli;
  requires java.management;
  requires jdk.compiler;
  requires jdk.management;
  requires static org.jspecify;

  opens dev.mpirecords.cli to
      info.picocli;
  opens dev.mpirecords.cli.types to
      info.picocli;
}
