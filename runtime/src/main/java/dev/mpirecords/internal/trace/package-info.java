/** Flight Recorder's event, and the source line of a call. It uses no other internal package. */
package dev.mpirecords.internal.trace;
