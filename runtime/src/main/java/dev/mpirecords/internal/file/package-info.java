/** Writes and reads arrays on all ranks at once. It communicates through the public API. */
package dev.mpirecords.internal.file;
