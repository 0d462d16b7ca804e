package dev.mpirecords.benchmarks.suite;

import static dev.mpirecords.benchmarks.rank.PingPong.Way.BUFFER;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.C;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.C_PACKING;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.HAND_LOOPS;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.INTEL;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.JAVA_SERIALIZATION;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.KRYO;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.NUMPY;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.OBJECTS;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.OTHER_TYPES;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.PICKLE;
import static dev.mpirecords.benchmarks.rank.PingPong.Way.RAW_BYTES;

import dev.mpirecords.WireMode;
import dev.mpirecords.benchmarks.Lab;
import dev.mpirecords.benchmarks.Library;
import dev.mpirecords.benchmarks.Results;
import dev.mpirecords.benchmarks.rank.PingPong;
import dev.mpirecords.benchmarks.rank.PingPong.Way;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A record that ping-pong is played with, and the jobs that play it. */
public enum Subject {
  PARTICLE("particle", "Particle"),
  GAP_FREE("gap-free", "Vec3"),
  VARIABLE("variable", "Reading");

  static final int MILLION = 1_000_000;

  private final String suite;
  private final String record;

  Subject(String suite, String record) {
    this.suite = suite;
    this.record = record;
  }

  public String suite() {
    return suite;
  }

  List<Integer> counts(Lab lab) {
    return Stream.of(1, 100, 1000, 10_000, MILLION)
        .filter(count -> count == MILLION ? !lab.quick() : count != 1000 || this == PARTICLE)
        .toList();
  }

  /** The other records are the same bytes in both modes. */
  List<WireMode> modes() {
    return this == PARTICLE ? List.of(WireMode.values()) : List.of(WireMode.DATATYPE);
  }

  boolean suits(Way way) {
    return switch (way) {
      case C_PACKING -> this == PARTICLE;
      case HAND_LOOPS, BUFFER, NUMPY -> this != VARIABLE;
      default -> true;
    };
  }

  Results againstC(Lab lab, Library library, WireMode wire) {
    return lab.runJava(
        library,
        2,
        lab.againstC(library, wire, Lab.RECOMMENDED_FLAGS),
        PingPong.class,
        record,
        wire == WireMode.BYTES
            ? ways(C, RAW_BYTES, HAND_LOOPS, OBJECTS, BUFFER)
            : ways(C, C_PACKING, RAW_BYTES, HAND_LOOPS, OBJECTS, BUFFER),
        commas(counts(lab)));
  }

  Results amongOtherTypes(Lab lab, Library library, WireMode wire) {
    return lab.runJava(
        library,
        2,
        lab.againstC(library, wire, Lab.RECOMMENDED_FLAGS),
        PingPong.class,
        record,
        ways(OTHER_TYPES, HAND_LOOPS, OBJECTS),
        "1,100,10000");
  }

  Results againstSerializers(Lab lab, Library library) {
    return lab.runJava(
        library,
        2,
        lab.againstC(library, WireMode.DATATYPE, Lab.RECOMMENDED_FLAGS),
        PingPong.class,
        record,
        ways(C, OBJECTS, KRYO, JAVA_SERIALIZATION),
        peerCounts(lab, library));
  }

  Results inPython(Lab lab, Library library) {
    return lab.runPython(library, record, ways(C, NUMPY, PICKLE), peerCounts(lab, library));
  }

  Results againstIntel(Lab lab) {
    List<String> flags = new ArrayList<>(Lab.RECOMMENDED_FLAGS);
    flags.add("-Djava.library.path=" + Library.INTEL.prefix().resolve("lib"));
    flags.add("-cp");
    flags.add(
        System.getProperty("java.class.path")
            + File.pathSeparator
            + Library.INTEL.prefix().resolve("share/java/mpi.jar"));
    return lab.runJava(
        Library.INTEL, 2, flags, PingPong.class, record, ways(OBJECTS, INTEL), commas(counts(lab)));
  }

  /** Serializing a million takes seconds, so only one record on one library runs that size. */
  private String peerCounts(Lab lab, Library library) {
    boolean first = this == PARTICLE && library == lab.libraries().getFirst();
    return commas(counts(lab).stream().filter(count -> first || count < MILLION).toList());
  }

  private String ways(Way... ways) {
    return commas(Stream.of(ways).filter(this::suits).toList());
  }

  private static String commas(List<?> items) {
    return items.stream().map(String::valueOf).collect(Collectors.joining(","));
  }
}
