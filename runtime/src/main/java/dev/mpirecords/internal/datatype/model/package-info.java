/**
 * What a datatype is made of and which bytes it covers, with no MPI. It may use {@code
 * datatype.signature} and {@code codec}.
 */
package dev.mpirecords.internal.datatype.model;
