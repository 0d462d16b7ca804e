/** Serves the mailboxes of device code. It may use {@code message} and what lies below it. */
package dev.mpirecords.internal.device;
