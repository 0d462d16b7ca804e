/**
 * What particle, graph and search programs do again and again, as one call each. Start at {@link
 * dev.mpirecords.pattern.Distributed}. This package is written with the public API alone.
 */
package dev.mpirecords.pattern;
