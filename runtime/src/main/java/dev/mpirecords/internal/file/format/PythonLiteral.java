package dev.mpirecords.internal.file.format;

import dev.mpirecords.error.MpiFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The Python that an array's header is written in: dictionaries, lists, tuples, strings, booleans
 * and integers from 0 up.
 */
final class PythonLiteral {
  /** Python's own parser allows no more. */
  private static final int MAX_DEPTH = 200;

  /** A list is a {@link List}, and NumPy tells the two apart. */
  record Tuple(List<Object> items) {}

  private final String text;
  private int next;

  private PythonLiteral(String text) {
    this.text = text;
  }

  static Object parse(String text) {
    PythonLiteral parser = new PythonLiteral(text);
    Object value = parser.value(0);
    if (!text.substring(parser.next).isBlank()) {
      throw parser.expected("the end");
    }
    return value;
  }

  /** A string in ASCII alone, which every version of the format can hold. */
  static String quote(String value) {
    StringBuilder quoted = new StringBuilder("'");
    for (int point : value.codePoints().toArray()) {
      if (point >= ' ' && point <= '~' && point != '\'' && point != '\\') {
        quoted.append((char) point);
      } else {
        quoted.append((Character.isBmpCodePoint(point) ? "\\u%04x" : "\\U%08x").formatted(point));
      }
    }
    return quoted.append('\'').toString();
  }

  static String tuple(List<Long> numbers) {
    return numbers.stream()
        .map(String::valueOf)
        .collect(Collectors.joining(", ", "(", numbers.size() == 1 ? ",)" : ")"));
  }

  private Object value(int depth) {
    if (depth > MAX_DEPTH) {
      throw expected("less nesting");
    }
    if (take("{")) {
      return dictionary(depth + 1);
    }
    if (take("[")) {
      return items("]", depth + 1);
    }
    if (take("(")) {
      return new Tuple(items(")", depth + 1));
    }
    if (take("'") || take("\"")) {
      return string(text.charAt(next - 1));
    }
    if (take("True")) {
      return true;
    }
    return take("False") ? (Object) false : (Object) number();
  }

  private Map<Object, Object> dictionary(int depth) {
    Map<Object, Object> entries = new HashMap<>();
    for (boolean more = !take("}"); more; more = goesOn("}")) {
      if (!(value(depth) instanceof String key) || !take(":")) {
        throw expected("a string and a colon");
      }
      entries.put(key, value(depth));
    }
    return entries;
  }

  private List<Object> items(String end, int depth) {
    List<Object> items = new ArrayList<>();
    for (boolean more = !take(end); more; more = goesOn(end)) {
      items.add(value(depth));
    }
    return items;
  }

  private boolean goesOn(String end) {
    boolean comma = take(",");
    if (take(end)) {
      return false;
    }
    if (!comma) {
      throw expected("a comma or " + end);
    }
    return true;
  }

  private long number() {
    int start = next;
    while (next < text.length() && text.charAt(next) >= '0' && text.charAt(next) <= '9') {
      next++;
    }
    try {
      long number = Long.parseLong(text, start, next, 10);
      // Python 2 wrote this after some.
      take("L");
      return number;
    } catch (NumberFormatException _) {
      throw expected("a value");
    }
  }

  private String string(char quote) {
    StringBuilder value = new StringBuilder();
    for (char c = character(); c != quote; c = character()) {
      value.appendCodePoint(c == '\\' ? escaped() : c);
    }
    return value.toString();
  }

  private int escaped() {
    char c = character();
    return switch (c) {
      case 'x' -> hexadecimal(2);
      case 'u' -> hexadecimal(4);
      case 'U' -> hexadecimal(8);
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case '\\', '\'', '"' -> c;
      default -> throw expected("an escape");
    };
  }

  private int hexadecimal(int digits) {
    int point = 0;
    for (int i = 0; i < digits; i++) {
      char digit = character();
      if (!HexFormat.isHexDigit(digit)) {
        throw expected("a hexadecimal digit");
      }
      point = point << 4 | HexFormat.fromHexDigit(digit);
    }
    if (!Character.isValidCodePoint(point)) {
      throw expected("a Unicode character");
    }
    return point;
  }

  private char character() {
    if (next == text.length()) {
      throw expected("a closing quote");
    }
    return text.charAt(next++);
  }

  private boolean take(String token) {
    while (next < text.length() && Character.isWhitespace(text.charAt(next))) {
      next++;
    }
    boolean found = text.startsWith(token, next);
    if (found) {
      next += token.length();
    }
    return found;
  }

  private MpiFileException expected(String what) {
    return Damage.found("its header needs %s at character %s".formatted(what, next));
  }
}
