/**
 * Makes communicators, grids, graphs and halos. It may use {@code collective} and what lies below
 * it.
 */
package dev.mpirecords.internal.topology;
