package dev.mpirecords.internal.session;

import dev.mpirecords.ThreadLevel;
import dev.mpirecords.WireMode;
import org.jspecify.annotations.Nullable;

/**
 * What a process runs with, once code, properties and the environment have had their say.
 *
 * @param threads the level to ask for; {@link Gate#level} has the one granted
 */
public record Settings(
    WireMode wire,
    ThreadLevel threads,
    boolean checked,
    @Nullable String library,
    @Nullable String abi) {}
