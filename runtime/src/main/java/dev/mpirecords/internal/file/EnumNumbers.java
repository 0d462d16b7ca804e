package dev.mpirecords.internal.file;

import dev.mpirecords.error.MpiFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compares the enums of two fixed-size types field by field, whatever the enums are called. */
final class EnumNumbers {
  private static final String SEEN_BEFORE = ", as at ";

  private final Tree written;
  private final Tree wanted;
  private final Set<List<String>> compared = new HashSet<>();

  /** A schema's lines by their paths. A step, such as ".x" or "[]", leads to a part. */
  private static final class Tree {
    private final Map<String, String> texts = new HashMap<>();
    private final Map<String, List<String>> steps = new HashMap<>();

    Tree(List<String> schema) {
      for (String line : schema) {
        String[] halves = line.split(": ", 2);
        String path = halves[0];
        int cut = path.endsWith("[]") ? path.length() - 2 : path.lastIndexOf('.');
        if (halves.length == 2 && texts.putIfAbsent(path, halves[1]) == null && cut > 0) {
          steps
              .computeIfAbsent(path.substring(0, cut), _ -> new ArrayList<>())
              .add(path.substring(cut));
        }
      }
    }

    String text(String path) {
      return texts.getOrDefault(path, "");
    }

    List<String> steps(String path) {
      return steps.getOrDefault(path, List.of());
    }

    /** Where the type at this path has its parts listed. */
    String home(String path) {
      int at = text(path).indexOf(SEEN_BEFORE);
      return at < 0 ? path : text(path).substring(at + SEEN_BEFORE.length());
    }
  }

  EnumNumbers(List<String> written, List<String> wanted) {
    this.written = new Tree(written);
    this.wanted = new Tree(wanted);
  }

  /** Refuses a constant that has another number now, and a number that has another constant. */
  void requireKept() {
    compare("value", "value", "value");
  }

  private void compare(String field, String writtenPath, String wantedPath) {
    String then = written.home(writtenPath);
    String now = wanted.home(wantedPath);
    if (!compared.add(List.of(then, now))) {
      return;
    }
    if (written.text(then).startsWith("enum ") && wanted.text(now).startsWith("enum ")) {
      compareConstants(field, then, now);
    } else {
      wanted.steps(now).forEach(step -> compare(field + step, then + step, now + step));
    }
  }

  private void compareConstants(String field, String then, String now) {
    Map<String, String> constants = new HashMap<>();
    wanted.steps(now).forEach(step -> constants.put(wanted.text(now + step), step));
    for (String step : written.steps(then)) {
      String number = written.text(then + step);
      String newNumber = wanted.text(now + step);
      String heir = constants.get(number);
      if (!newNumber.equals(number) && (heir != null || !newNumber.isEmpty())) {
        throw new MpiFileException(
            "in %s, %s%s was written as %s, %s. Give the constants their old names and numbers, as with @MpiValue, or read it with the old type."
                .formatted(
                    field,
                    written.text(then).split(" ", -1)[1],
                    step,
                    number,
                    heir != null && newNumber.isEmpty()
                        ? "which is now " + heir.substring(1)
                        : "but is now " + newNumber));
      }
    }
  }
}
