package dev.mpirecords.benchmarks.data;

import dev.mpirecords.annotation.MpiSerializable;

/** A mutable class, which can be received into. */
@MpiSerializable
public final class Body {
  public int id;
  public double mass;
}
