package dev.mpirecords.internal.datatype.signature;

import java.util.Optional;

/** Finds the first primitive in which two signatures differ, by bisection, and names it. */
public final class Differences {
  private Differences() {}

  public static boolean same(Signature a, Signature b) {
    return a.length() == b.length() && a.fingerprint().equals(b.fingerprint());
  }

  /** Describes the first difference in a sentence whose sides read like "the sender has". */
  public static Optional<String> first(Signature a, String sideA, Signature b, String sideB) {
    if (same(a, b)) {
      return Optional.empty();
    }
    long agreeing = 0;
    long most = Math.min(a.length(), b.length());
    while (agreeing < most) {
      long middle = most - (most - agreeing) / 2;
      if (a.prefix(middle).equals(b.prefix(middle))) {
        agreeing = middle;
      } else {
        most = middle - 1;
      }
    }
    return Optional.of(
        "Primitive "
            + agreeing
            + " differs: "
            + sideA
            + " "
            + at(a, agreeing)
            + ", and "
            + sideB
            + " "
            + at(b, agreeing)
            + ".");
  }

  /** Does {@link #first} for two signatures that each repeat without end. */
  public static Optional<String> firstInRepeats(
      Signature a, String sideA, Signature b, String sideB) {
    if (a.fingerprint().repeatsLike(b.fingerprint())) {
      return Optional.empty();
    }
    // Periodic sequences that agree for the sum of their periods agree for ever.
    return first(
        a.repeated(1 + Math.ceilDiv(b.length(), a.length())),
        sideA,
        b.repeated(1 + Math.ceilDiv(a.length(), b.length())),
        sideB);
  }

  private static String at(Signature whole, long index) {
    if (index == whole.length()) {
      return "no more";
    }
    String owner = "";
    StringBuilder path = new StringBuilder();
    Signature node = whole;
    long rest = index;
    boolean inGroup = false;
    while (true) {
      switch (node) {
        case Signature.Atom atom -> {
          String place = owner + path;
          return atom.name
              + (place.isEmpty() ? "" : " at " + place.substring(place.startsWith(".") ? 1 : 0));
        }
        case Signature.Repeat repeat -> {
          path.append('[').append(rest / repeat.each.length()).append(']');
          rest %= repeat.each.length();
          node = repeat.each;
        }
        case Signature.Group group -> {
          owner = inGroup ? owner : group.name;
          inGroup = true;
          int i = 0;
          for (; rest >= group.fields.get(i).signature().length(); i++) {
            rest -= group.fields.get(i).signature().length();
          }
          path.append('.').append(group.fields.get(i).name());
          node = group.fields.get(i).signature();
        }
      }
    }
  }
}
