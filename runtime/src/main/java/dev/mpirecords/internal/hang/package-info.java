/**
 * Says why a job hangs: the watchdog's report, and strict mode's deadlock detector. It may use
 * every layer below, and none of them knows of it.
 */
package dev.mpirecords.internal.hang;
