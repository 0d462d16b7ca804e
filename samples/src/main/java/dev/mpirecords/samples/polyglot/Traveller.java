package dev.mpirecords.samples.polyglot;

import dev.mpirecords.annotation.Length;
import dev.mpirecords.annotation.MpiSerializable;
import java.util.List;

/** What goes round the ring. The other languages know it only through its exported definitions. */
@MpiSerializable
record Traveller(byte hops, Vec3 position, @Length(4) List<Visit> visits, int id) {
  @MpiSerializable
  record Vec3(double x, double y, double z) {}

  @MpiSerializable
  record Visit(Language language, @Length(10) String greeting) {}

  enum Language {
    JAVA,
    C,
    FORTRAN,
    PYTHON
  }
}
