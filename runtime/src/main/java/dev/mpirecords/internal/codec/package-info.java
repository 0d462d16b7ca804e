/**
 * Types, buffers and ops: how values become bytes, with no MPI. It may use {@code layout} and
 * {@code memory}.
 */
package dev.mpirecords.internal.codec;
