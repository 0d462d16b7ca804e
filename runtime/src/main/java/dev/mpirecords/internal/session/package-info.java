/**
 * The life of MPI in this process: settings, the gate, resources and their close hooks. It may use
 * {@code ffi}, {@code launch} and {@code codec}.
 */
package dev.mpirecords.internal.session;
