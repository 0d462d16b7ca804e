/** Checked mode and {@code verify}. It may use {@code request} and what lies below it. */
package dev.mpirecords.internal.check;
