package dev.mpirecords.datatype.commit;

/**
 * The datatype under which elements travel.
 *
 * @param bytes what one element adds to a message's size
 * @param gapFree whether elements lie in memory in their gap-free layout instead of their own
 */
public record WireType(long handle, long bytes, boolean gapFree) {}
