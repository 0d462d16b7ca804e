package dev.mpirecords.internal.session;

import dev.mpirecords.ThreadLevel;
import dev.mpirecords.WireMode;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a process runs with, once code, properties and the environment have had their say.
 *
 * @param threads the level to ask for; {@link Gate#level} has the one granted
 * @param checked true in strict mode too
 * @param watchdog how long a wait lasts before it is reported, or null for no reports
 */
public record Settings(
    WireMode wire,
    ThreadLevel threads,
    boolean checked,
    boolean strict,
    @Nullable Duration watchdog,
    @Nullable String library,
    @Nullable String abi) {}
