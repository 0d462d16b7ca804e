package dev.mpirecords.cli.types;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** Turns Java names into identifiers of another language, none of them twice. */
final class Scope {
  /**
   * A language's rules for one kind of identifier.
   *
   * @param badStart names that no suffix can mend; they get an {@code x} in front
   * @param reserved names that get an underscore at the end
   */
  record Rules(
      Predicate<String> badStart, Predicate<String> reserved, boolean ignoresCase, int maxLength) {
    Rules(Predicate<String> badStart, Predicate<String> reserved) {
      this(badStart, reserved, false, Integer.MAX_VALUE);
    }
  }

  private final Rules rules;
  private final Set<String> taken = new HashSet<>();

  Scope(Rules rules) {
    this.rules = rules;
  }

  /** Names that are fine as they are choose first, so an escaped name never displaces one. */
  List<String> claimAll(List<String> names) {
    List<String> identifiers = new ArrayList<>(names);
    List<Integer> toEscape = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      if (!(spell(name).equals(name) && take(name))) {
        toEscape.add(i);
      }
    }
    toEscape.forEach(i -> identifiers.set(i, claim(names.get(i), "")));
    return identifiers;
  }

  /** An identifier that ends with {@code ending}, however much of the name must be cut. */
  String claim(String name, String ending) {
    String stem = spell(name);
    for (int attempt = 0; ; attempt++) {
      String suffix = (attempt == 0 ? "" : attempt == 1 ? "_" : "_" + attempt) + ending;
      int room = Math.min(stem.length(), rules.maxLength() - suffix.length());
      String identifier = stem.substring(0, room) + suffix;
      if (attempt == 0 ? take(identifier) : taken.add(key(identifier))) {
        return identifier;
      }
    }
  }

  private boolean take(String identifier) {
    return identifier.length() <= rules.maxLength()
        && !rules.reserved().test(key(identifier))
        && taken.add(key(identifier));
  }

  private String key(String identifier) {
    return rules.ignoresCase() ? identifier.toLowerCase(Locale.ROOT) : identifier;
  }

  private String spell(String name) {
    StringBuilder ascii = new StringBuilder();
    for (int c : name.codePoints().toArray()) {
      if (c >= 128) {
        ascii.append("_u%04x".formatted(c));
      } else if (c != ' ' && c != '>') {
        ascii.append(Character.isLetterOrDigit(c) ? (char) c : '_');
      }
    }
    return (rules.badStart().test(ascii.toString()) ? "x" : "") + ascii;
  }
}
