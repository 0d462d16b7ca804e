/**
 * One-sided communication. A {@link dev.mpirecords.window.Window} lets a rank read and write the
 * memory of others, and a {@link dev.mpirecords.window.SharedBuffer} is one array for all the ranks
 * of a machine.
 */
package dev.mpirecords.window;
