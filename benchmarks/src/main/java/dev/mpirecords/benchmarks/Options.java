package dev.mpirecords.benchmarks;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;

/** The command line. With no suite, library, flag or {@code --quick}, it rewrites the docs. */
record Options(
    List<String> suites,
    List<Library> libraries,
    List<String> jvmFlags,
    boolean quick,
    boolean write) {
  static Options parse(List<String> known, String... arguments) {
    List<String> suites = new ArrayList<>();
    List<Library> libraries = new ArrayList<>();
    List<String> jvmFlags = new ArrayList<>();
    boolean quick = false;
    boolean write = arguments.length == 0;
    for (Deque<String> rest = new ArrayDeque<>(List.of(arguments)); !rest.isEmpty(); ) {
      String word = rest.pop();
      if (known.contains(word)) {
        suites.add(word);
      } else if (word.equals("--quick")) {
        quick = true;
      } else if (word.equals("--write")) {
        write = true;
      } else if (word.equals("--mpi") && !rest.isEmpty()) {
        libraries.add(library(rest.pop()));
      } else if (word.equals("--jvm") && !rest.isEmpty()) {
        jvmFlags.add(rest.pop());
      } else {
        throw new IllegalArgumentException("\"" + word + "\" is no suite or complete option.");
      }
    }
    if (write && (quick || !libraries.isEmpty() || !jvmFlags.isEmpty())) {
      throw new IllegalArgumentException("--write takes only suites: the docs hold full runs.");
    }
    return new Options(
        suites.isEmpty() ? known : suites,
        libraries.isEmpty() ? List.of(Library.values()) : libraries,
        jvmFlags,
        quick,
        write);
  }

  private static Library library(String name) {
    try {
      return Library.valueOf(name.toUpperCase(Locale.ROOT));
    } catch (IllegalArgumentException unknown) {
      throw new IllegalArgumentException("\"" + name + "\" is not a measured MPI.", unknown);
    }
  }
}
