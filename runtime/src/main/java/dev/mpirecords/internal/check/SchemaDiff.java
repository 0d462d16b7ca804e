package dev.mpirecords.internal.check;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares the lines of two schemas, in linear time. */
public final class SchemaDiff {
  static final int DIGEST_BYTES = 32;

  private static final int MOST_SHOWN = 20;

  private SchemaDiff() {}

  static byte[] digest(List<String> lines) {
    return digest(String.join("\n", lines).getBytes(StandardCharsets.UTF_8));
  }

  static byte[] digest(byte[] bytes) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(bytes);
    } catch (NoSuchAlgorithmException impossible) {
      throw new AssertionError(impossible);
    }
  }

  /** One indented line for each field that differs, each starting with a line break. */
  public static String describe(List<String> a, String sideA, List<String> b, String sideB) {
    Map<String, Integer> lastInA = lastPlaces(a);
    Map<String, Integer> lastInB = lastPlaces(b);
    List<String> found = new ArrayList<>();
    int i = 0;
    int j = 0;
    while (i < a.size() || j < b.size()) {
      boolean goneFromB = i < a.size() && lastInB.getOrDefault(a.get(i), -1) < j;
      boolean goneFromA = j < b.size() && lastInA.getOrDefault(b.get(j), -1) < i;
      boolean swapped =
          i < a.size()
              && j < b.size()
              && lastInB.containsKey(a.get(i))
              && lastInA.containsKey(b.get(j));
      if (goneFromA == goneFromB || swapped) {
        if (!a.get(i).equals(b.get(j))) {
          found.add(quote(sideA, a.get(i)) + " where " + quote(sideB, b.get(j)));
        }
        i++;
        j++;
      } else {
        found.add("only " + (goneFromB ? quote(sideA, a.get(i++)) : quote(sideB, b.get(j++))));
      }
    }
    StringBuilder text = new StringBuilder();
    for (String line : found.subList(0, Math.min(found.size(), MOST_SHOWN))) {
      text.append("\n  ").append(line);
    }
    if (found.size() > MOST_SHOWN) {
      text.append("\n  and ").append(found.size() - MOST_SHOWN).append(" more differences");
    }
    return text.toString();
  }

  private static String quote(String side, String line) {
    return side + " `" + line.strip() + "`";
  }

  private static Map<String, Integer> lastPlaces(List<String> lines) {
    Map<String, Integer> places = new HashMap<>();
    for (int i = 0; i < lines.size(); i++) {
      places.put(lines.get(i), i);
    }
    return places;
  }
}
