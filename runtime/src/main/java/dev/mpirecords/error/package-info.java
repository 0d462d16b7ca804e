/** The exceptions, which are all an {@link dev.mpirecords.error.MpiException}. */
package dev.mpirecords.error;
