/** One-sided windows and shared memory. It makes them with a communicator's own verbs. */
package dev.mpirecords.internal.window;
