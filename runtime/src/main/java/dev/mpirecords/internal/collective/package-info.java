/**
 * The steps of every collective, and those that move data. It may use {@code check} and what lies
 * below it.
 */
package dev.mpirecords.internal.collective;
