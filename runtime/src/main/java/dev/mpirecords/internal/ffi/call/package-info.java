/**
 * MPI's functions, and the lifetime of their handles. It may use {@code ffi.abi}, {@code
 * ffi.platform}, {@code launch} and {@code memory}.
 */
package dev.mpirecords.internal.ffi.call;
