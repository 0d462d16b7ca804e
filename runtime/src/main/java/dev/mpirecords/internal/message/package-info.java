/** Point-to-point communication. It may use {@code check} and what lies below it. */
package dev.mpirecords.internal.message;
