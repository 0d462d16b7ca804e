package dev.mpirecords.samples.dynamics;

import dev.mpirecords.annotation.MpiSerializable;

/** A soft disc of unit mass in a plane. */
@MpiSerializable
record Atom(int id, double x, double y, double vx, double vy) {}
