/** Makes communicators and grids. It may use {@code collective} and what lies below it. */
package dev.mpirecords.internal.topology;
