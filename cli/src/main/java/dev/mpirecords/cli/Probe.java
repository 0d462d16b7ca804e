package dev.mpirecords.cli;

import dev.mpirecords.annotation.MpiSerializable;

/** What the self-test sends: a struct with a gap inside and at its end. */
@MpiSerializable
record Probe(int hops, double value, byte mark) {}
