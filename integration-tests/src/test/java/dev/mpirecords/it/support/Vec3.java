package dev.mpirecords.it.support;

import dev.mpirecords.annotation.MpiSerializable;

/** A struct with no gaps. */
@MpiSerializable
public record Vec3(double x, double y, double z) {}
