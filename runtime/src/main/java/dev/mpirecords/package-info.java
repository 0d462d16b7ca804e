/** Starts MPI and communicates. Begin at {@link dev.mpirecords.Mpi}. */
package dev.mpirecords;
