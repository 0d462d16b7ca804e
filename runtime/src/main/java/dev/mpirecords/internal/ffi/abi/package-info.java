/**
 * Loads libmpi, and knows what its mpi.h would say. It may use {@code ffi.platform} and {@code
 * launch}.
 */
package dev.mpirecords.internal.ffi.abi;
