/** The primitives that a datatype flattens to, with no MPI. It may use {@code layout}. */
package dev.mpirecords.internal.datatype.signature;
