package dev.mpirecords.it.reduce;

import static dev.mpirecords.annotation.Reduction.LOGICAL_OR;
import static dev.mpirecords.annotation.Reduction.MAX;
import static dev.mpirecords.annotation.Reduction.MIN;
import static dev.mpirecords.annotation.Reduction.SUM;

import dev.mpirecords.annotation.MpiSerializable;
import dev.mpirecords.annotation.Reduce;

/** Has padding inside and at the end. */
@MpiSerializable
record Stats(
    @Reduce(SUM) long count,
    @Reduce(MIN) float least,
    @Reduce(MAX) double most,
    @Reduce(LOGICAL_OR) boolean flagged) {
  Stats merge(Stats other) {
    return new Stats(
        count + other.count,
        Math.min(least, other.least),
        Math.max(most, other.most),
        flagged || other.flagged);
  }
}
