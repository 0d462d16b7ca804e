package dev.mpirecords.it.window;

import static dev.mpirecords.annotation.Reduction.MAX;
import static dev.mpirecords.annotation.Reduction.SUM;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Reduce;

/** Has padding between its fields. */
@MpiSerializable
record Score(@Reduce(SUM) int count, @Reduce(MAX) double best) {}
