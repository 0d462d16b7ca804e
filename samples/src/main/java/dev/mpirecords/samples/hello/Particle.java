package dev.mpirecords.samples.hello;

import dev.mpirecords.annotation.MpiSerializable;

@MpiSerializable
record Particle(int id, Vec3 position, Vec3 velocity, float mass, byte kind) {}
