/** Reductions. It may use {@code collective}, {@code message} and what lies below them. */
package dev.mpirecords.internal.reduce;
