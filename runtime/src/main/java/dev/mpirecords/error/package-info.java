/**
 * The exceptions. Those that the library throws are all an {@link
 * dev.mpirecords.error.MpiException}; a {@link dev.mpirecords.error.RemoteFailure} is one that
 * another rank sent.
 */
package dev.mpirecords.error;
