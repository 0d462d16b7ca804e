/** MPI datatypes as values, which can be built, laid over a buffer, decoded and compared. */
package dev.mpirecords.datatype;
