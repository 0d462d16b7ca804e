package dev.mpirecords.internal.hang;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a rank tells rank 0: that it stands still, or with nulls, that it no longer does.
 *
 * @param version changes whenever the rank has done anything
 * @param round the last of rank 0's questions after which it has seen that it still stands
 */
record News(
    int rank, long version, int round, @Nullable Standstill standstill, @Nullable WaitReport report)
    implements Serializable {}
