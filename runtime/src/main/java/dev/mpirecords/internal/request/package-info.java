/** Requests, and how threads wait. It may use {@code session} and what lies below it. */
package dev.mpirecords.internal.request;
