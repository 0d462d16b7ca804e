/**
 * Finds MPI installations, with their launchers and libraries. It uses no other internal package.
 */
package dev.mpirecords.internal.launch;
