package dev.mpirecords.type;

import dev.mpirecords.internal.codec.Overlay;

/**
 * Memory that MPI can send from or receive into: an {@link MpiBuffer}, or a part of one seen
 * through a datatype.
 */
public sealed interface MpiData permits MpiBuffer, Overlay {}
