package dev.mpirecords.samples.gpu;

import dev.mpirecords.annotation.MpiSerializable;

/** Exported to body.h, so that the kernel has the same struct. */
@MpiSerializable
record Body(int id, double mass) {}
