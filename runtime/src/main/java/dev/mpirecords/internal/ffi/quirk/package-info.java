/**
 * The table of library faults, and the calls that avoid them. It may use {@code ffi.call}, {@code
 * ffi.abi} and {@code memory}.
 */
package dev.mpirecords.internal.ffi.quirk;
