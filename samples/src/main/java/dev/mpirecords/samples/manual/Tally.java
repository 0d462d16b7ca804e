package dev.mpirecords.samples.manual;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Reduce;
import dev.mpirecords.annotation.Reduction;

@MpiSerializable
record Tally(@Reduce(Reduction.SUM) long count, @Reduce(Reduction.MAX) double worst) {}
