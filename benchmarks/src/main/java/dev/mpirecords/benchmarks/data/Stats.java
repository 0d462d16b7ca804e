package dev.mpirecords.benchmarks.data;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Reduce;
import dev.mpirecords.annotation.Reduction;

/** The record that the reductions combine. */
@MpiSerializable
public record Stats(
    @Reduce(Reduction.SUM) long count,
    @Reduce(Reduction.SUM) double sum,
    @Reduce(Reduction.MIN) double min,
    @Reduce(Reduction.MAX) double max) {}
