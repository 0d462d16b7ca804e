/**
 * Commits and caches datatypes, and turns data into a call's arguments. It may use its subpackages,
 * {@code ffi}, {@code codec}, {@code layout} and {@code memory}.
 */
package dev.mpirecords.internal.datatype;
