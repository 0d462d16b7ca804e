package dev.mpirecords.samples.hashtable;

import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;

/** A slot of the table. A new window is all zeros, which reads as an account with no name. */
@MpiSerializable
record Account(@Length(24) String name, int payments, long cents) {
  boolean isFree() {
    return name.isEmpty();
  }
}
