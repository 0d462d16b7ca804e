/** The annotations that mark a class for MPI. */
module dev.mpirecords.annotation {
  exports dev.mpirecords.annotation;
}
