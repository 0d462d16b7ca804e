package dev.mpirecords.samples.hello;

import dev.mpirecords.annotation.MpiSerializable;

@MpiSerializable
record Vec3(double x, double y, double z) {}
