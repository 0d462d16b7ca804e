/**
 * Files that all ranks write and read together, through MPI-IO, and that NumPy opens.
 *
 * <p>Every call is collective, needs Java on every rank, and ends the same way on all of them. It
 * throws a {@link dev.mpirecords.error.MpiFileException}, or for a bad argument a {@link
 * dev.mpirecords.error.MpiUsageException}. A write replaces the old file only once the new one is
 * whole and flushed. Parts are joined in rank order, and read back in the shares of {@link
 * dev.mpirecords.Blocks#even}, on any number of ranks.
 */
package dev.mpirecords.file;
