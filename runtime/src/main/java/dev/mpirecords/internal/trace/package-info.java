/** Flight Recorder's event. It uses no other internal package. */
package dev.mpirecords.internal.trace;
